package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// providerChoice is the provider block that a resource block uses.
type providerChoice struct {
	owner *callNode
	// address is that of the provider block in owner, which need not exist.
	address string
	// key picks an instance of a provider with for_each, or is nil. It stands in
	// the call keyIn or, if that is nil, in the resource.
	key   hclsyntax.Expression
	keyIn *callNode
}

// providerOf follows aliases and the providers argument of module calls.
func (n *callNode) providerOf(b *block) providerChoice {
	var choice providerChoice
	name, _, _ := strings.Cut(b.typ, "_")
	if expr := b.argument("provider"); expr != nil {
		name, choice.key = providerName(expr)
	}
	for ; n.parent != nil && !isConfigured(n.module.named["provider."+name]); n = n.parent {
		if passed, ok := n.block.argument("providers").(*hclsyntax.ObjectConsExpr); ok {
			for _, entry := range passed.Items {
				if inner, _ := providerName(entry.KeyExpr); inner == name {
					name, choice.key = providerName(entry.ValueExpr)
					choice.keyIn = n
					break
				}
			}
		}
	}
	choice.owner, choice.address = n, "provider."+name
	return choice
}

// providerName reads NAME, NAME.ALIAS or NAME.ALIAS[KEY].
func providerName(expr hclsyntax.Expression) (name string, key hclsyntax.Expression) {
	expr = unquoted(expr)
	if index, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr, key = index.Collection, index.Key
	}
	t := written(expr)
	if len(t) > 2 {
		if index, ok := t[2].(hcl.TraverseIndex); ok {
			key = &hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
		}
	}
	return strings.TrimSuffix(stepName(t, 0)+"."+stepName(t, 1), "."), key
}

// isConfigured tells a real provider block from an old placeholder for one that is passed in.
func isConfigured(b *block) bool {
	if b == nil {
		return false
	}
	for name := range b.body.Attributes {
		if name != "alias" && name != "version" {
			return true
		}
	}
	return false
}
