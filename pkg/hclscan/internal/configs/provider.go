package configs

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// ProviderChoice is the provider block that a resource block uses.
type ProviderChoice struct {
	Owner *Call
	// Address is that of the provider block in Owner, which need not exist.
	Address string
	// Key picks an instance of a provider with for_each, or is nil. It stands in
	// the call KeyIn or, if that is nil, in the resource.
	Key   hclsyntax.Expression
	KeyIn *Call
}

// ProviderOf follows aliases and the providers argument of module calls.
func (n *Call) ProviderOf(b *Block) ProviderChoice {
	var choice ProviderChoice
	name, _, _ := strings.Cut(b.Type, "_")
	if expr := b.Argument("provider"); expr != nil {
		name, choice.Key = providerName(expr)
	}
	for ; n.Parent != nil && !isConfigured(n.Module.Named["provider."+name]); n = n.Parent {
		if passed, ok := n.Block.Argument("providers").(*hclsyntax.ObjectConsExpr); ok {
			for _, entry := range passed.Items {
				if inner, _ := providerName(entry.KeyExpr); inner == name {
					name, choice.Key = providerName(entry.ValueExpr)
					choice.KeyIn = n
					break
				}
			}
		}
	}
	choice.Owner, choice.Address = n, "provider."+name
	return choice
}

// providerName reads NAME, NAME.ALIAS or NAME.ALIAS[KEY].
func providerName(expr hclsyntax.Expression) (name string, key hclsyntax.Expression) {
	expr = unquoted(expr)
	if index, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr, key = index.Collection, index.Key
	}
	t := WrittenReference(expr)
	if len(t) > 2 {
		if index, ok := t[2].(hcl.TraverseIndex); ok {
			key = &hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
		}
	}
	return strings.TrimSuffix(StepName(t, 0)+"."+StepName(t, 1), "."), key
}

// isConfigured tells a real provider block from an old placeholder for one that is passed in.
func isConfigured(b *Block) bool {
	if b == nil {
		return false
	}
	for name := range b.Body.Attributes {
		if name != "alias" && name != "version" {
			return true
		}
	}
	return false
}
