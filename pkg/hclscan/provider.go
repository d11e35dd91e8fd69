package hclscan

import "strings"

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
	choice := r.module.call.providerOf(r.block)
	m, keyScope := r.module, r.scope
	for ; m.call != choice.owner; m = m.parent {
		if m.call == choice.keyIn {
			keyScope = m.arguments
		}
	}
	p := Provider{module: m, address: choice.address}
	if choice.key != nil {
		// No argument can have this name.
		key := r.remember(&r.arguments, "provider[]", func() Value {
			key := r.e.toString(r.e.eval(choice.key, keyScope))
			if key.kind != kindString && key.kind != kindUnknown {
				return r.e.Unknown("the provider of " + r.Block() + " is not known")
			}
			return key
		})
		p.key = scalarText(key)
	}
	return p
}

// IsDefault reports whether p is the root's configuration without an alias.
func (p Provider) IsDefault() bool {
	return p.module.parent == nil && strings.Count(p.address, ".") == 1
}

// ProviderArgument is the value of an argument of a provider block, or null.
func (e *Evaluation) ProviderArgument(p Provider, name string) Value {
	b := p.module.call.module.named[p.address]
	switch {
	case b == nil && strings.Count(p.address, ".") != 1:
		return e.Unknown(p.address + " is configured by the module's caller")
	case b == nil || b.argument(name) == nil:
		return e.Null()
	case b.argument("for_each") == nil:
		return e.bounded(b.argument(name), &p.module.scope)
	}
	for _, r := range e.repetitions(b.argument("for_each"), p.module, e.keyed) {
		if r.key == p.key {
			return e.bounded(b.argument(name), r.scope)
		}
	}
	return e.Unknown("it is not known which instance of " + p.address + " is used")
}
