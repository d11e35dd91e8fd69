package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Provider is the configuration of a provider that a resource uses.
type Provider struct {
	module *instance
	// address is that of the provider block, which need not exist.
	address string
}

// Provider follows aliases and the providers argument of module calls. Two
// resources have the same configuration if the results are equal.
func (r *Resource) Provider() Provider {
	name, _, _ := strings.Cut(r.block.typ, "_")
	if expr := r.block.argument("provider"); expr != nil {
		name = providerName(expr)
	}
	m := r.module
	for m.parent != nil && !isConfigured(m.call.module.named["provider."+name]) {
		if passed, ok := m.call.block.argument("providers").(*hclsyntax.ObjectConsExpr); ok {
			for _, entry := range passed.Items {
				if providerName(entry.KeyExpr) == name {
					name = providerName(entry.ValueExpr)
					break
				}
			}
		}
		m = m.parent
	}
	return Provider{m, "provider." + name}
}

// IsDefault reports whether p is the root's configuration without an alias.
func (p Provider) IsDefault() bool {
	return p.module.parent == nil && strings.Count(p.address, ".") == 1
}

func providerName(expr hclsyntax.Expression) string {
	if instance, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr = instance.Collection
	}
	t := written(expr)
	return strings.TrimSuffix(stepName(t, 0)+"."+stepName(t, 1), ".")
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

// ProviderArgument is the value of an argument of a provider block, or null.
func (e *Evaluation) ProviderArgument(p Provider, name string) Value {
	b := p.module.call.module.named[p.address]
	switch {
	case b == nil && strings.Count(p.address, ".") != 1:
		return e.Unknown(p.address + " is configured by the module's caller")
	case b == nil || b.argument(name) == nil:
		return e.Null()
	case b.argument("for_each") != nil:
		return e.Unknown(p.address + " has several instances")
	}
	return e.eval(b.argument(name), &p.module.scope)
}
