package hclscan

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/repeat"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Provider is the configuration of a provider that a resource uses.
type Provider struct {
	module *instance
	// address is that of the provider block, which need not exist.
	address string
	// key is that of the instance, if the block has for_each.
	key string
}

// Provider follows aliases and the providers argument of module calls. Two
// resources have the same configuration if the results are equal.
func (r *Resource) Provider() Provider {
	choice := r.module.call.ProviderOf(r.block)
	m, keyScope := r.module, r.scope
	for ; m.call != choice.Owner; m = m.parent {
		if m.call == choice.KeyIn {
			keyScope = m.arguments
		}
	}
	p := Provider{module: m, address: choice.Address}
	if choice.Key != nil {
		// The key is remembered among the arguments, under a name that none of them can have.
		key := r.remember(&r.arguments, "provider[]", func() symbolic.Value {
			key := r.e.values.ToString(r.e.eval(choice.Key, keyScope))
			if key.Kind != symbolic.KindString && key.Kind != symbolic.KindUnknown {
				return r.e.symbols.Unknown("the provider of " + r.Block() + " is not known")
			}
			return key
		})
		p.key = symbolic.ScalarText(key)
	}
	return p
}

// HasProviderBefore reports whether required_providers, in the resource's module or
// one that calls it, admits only versions of its provider that are older than version.
func (r *Resource) HasProviderBefore(version string) bool {
	name, _, _ := strings.Cut(r.Type(), "_")
	return r.module.call.HoldsProviderBelow(name, version)
}

// IsDefault reports whether p is the root's configuration without an alias.
func (p Provider) IsDefault() bool {
	return p.module.parent == nil && strings.Count(p.address, ".") == 1
}

// ProviderArgument is the value of an argument of a provider block, or null.
func (e *Evaluation) ProviderArgument(p Provider, name string) Value {
	return Value{e.providerArgument(p, name)}
}

func (e *Evaluation) providerArgument(p Provider, name string) symbolic.Value {
	b := p.module.call.Module.Named[p.address]
	switch {
	case b == nil && strings.Count(p.address, ".") != 1:
		return e.symbols.Unknown(p.address + " is configured by the module's caller")
	case b == nil || b.Argument(name) == nil:
		return e.values.Null()
	case b.Argument("for_each") == nil:
		return e.bounded(b.Argument(name), &p.module.scope)
	}
	for _, r := range e.repetitions(b.Argument("for_each"), p.module, repeat.ForEach) {
		if r.Key == p.key {
			return e.bounded(b.Argument(name), r.scope)
		}
	}
	return e.symbols.Unknown("it is not known which instance of " + p.address + " is used")
}
