package hclscan

import (
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Resource is one instance of a resource or a data source. Under an unknown
// count or for_each, one Resource stands for all. The methods that only name or
// place it may be called after the evaluation has ended.
type Resource struct {
	e      *Evaluation
	block  *configs.Block
	module *instance
	scope  *scope
	placement

	node       symbolic.Node
	attributes map[string]*symbolic.Lazy
	arguments  map[string]*symbolic.Lazy
	rest       *symbolic.Symbol
}

func (e *Evaluation) resourceValue(b *configs.Block, m *instance) symbolic.Value {
	return e.expand(b, m, func(each repetition) symbolic.Value {
		e.meter.Spend(resourceSteps)
		r := &Resource{e: e, block: b, module: m, scope: each.scope, placement: m.inner(b, each, e)}
		r.node = symbolic.Node{Kind: symbolic.KindMap, Provided: true, Opaque: (*resourceObject)(r)}
		if m.resources == nil {
			m.resources = map[*configs.Block][]*Resource{}
		}
		m.resources[b] = append(m.resources[b], r)
		return symbolic.Value{Node: &r.node}
	})
}

// Resources yields every instance that may exist of the types that wanted
// accepts. It expands only the modules that lead to one.
func (e *Evaluation) Resources(wanted func(typ string, data bool) bool) iter.Seq[*Resource] {
	isWanted := func(b *configs.Block) bool { return wanted(b.Type, b.Kind == "data") }
	return e.resourcesIn(
		func(n *configs.Call) bool {
			return n.Module != nil && slices.ContainsFunc(n.Module.Resources, isWanted)
		},
		func(_ *configs.Call, b *configs.Block) bool { return isWanted(b) },
	)
}

func (e *Evaluation) resourcesIn(hasWanted func(*configs.Call) bool, isWanted func(*configs.Call, *configs.Block) bool) iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		for m := range e.instances(hasWanted) {
			for _, b := range m.call.Module.Resources {
				if !isWanted(m.call, b) {
					continue
				}
				e.named(configs.Reference{Block: b}, m)
				for _, r := range m.resources[b] {
					if r.when != logic.Never && !yield(r) {
						return
					}
				}
			}
		}
	}
}

// Type is the resource type, such as ibm_kms_key.
func (r *Resource) Type() string { return r.block.Type }

// IsData reports whether this is a data source.
func (r *Resource) IsData() bool { return r.block.Kind == "data" }

// Address is the instance's address as in a state. It may hold secrets, so show Label instead.
func (r *Resource) Address() string { return r.address }

// HasPlainAddress reports whether a state could have the instance only at Address:
// its keys are known, its source was read, and nothing on the way moves or imports.
func (r *Resource) HasPlainAddress() bool {
	for m := r.module; m != nil; m = m.parent {
		if m.call.Described || m.call.Module.HasMoves {
			return false
		}
	}
	return !r.many && !strings.Contains(r.address, `\xff`)
}

// Label is the instance's address with unknown and secret keys left out.
func (r *Resource) Label() string { return r.label }

// Block is the address without any instance keys.
func (r *Resource) Block() string { return r.module.call.Prefix + r.block.Address }

// Call is the address of the module call that holds the resource, or empty in the root.
func (r *Resource) Call() string { return strings.TrimSuffix(r.module.call.Prefix, ".") }

// ExternalCall is the address of the user's call that leads into installed or
// described code, or empty if the resource is the user's own.
func (r *Resource) ExternalCall() string {
	if !r.module.call.External {
		return ""
	}
	return strings.TrimSuffix(r.module.call.Visible().Prefix, ".")
}

// DescribedCall is the outermost call that a Description answered on the way to
// the resource, by address and by instance. Both are empty if source was read.
func (r *Resource) DescribedCall() (block, label string) {
	for m := r.module; m.call.Described; m = m.parent {
		block, label = strings.TrimSuffix(m.call.Prefix, "."), m.label
	}
	return block, label
}

// Exists holds where the instance is part of the configuration.
func (r *Resource) Exists() Condition { return r.e.condition(r.when) }

// IsMany reports whether r stands for an unknown number of instances.
func (r *Resource) IsMany() bool { return r.many }

// Header is the block's first line or, outside the user's code, that of the call that leads to it.
func (r *Resource) Header() finding.Range { return configs.RangeOf(r.module.call.Header(r.block)) }

// Ignores reports whether the block's lifecycle ignores changes to an argument.
func (r *Resource) Ignores(argument string) bool {
	for _, b := range r.block.Body.Blocks {
		if list := b.Body.Attributes["ignore_changes"]; b.Type == "lifecycle" && list != nil {
			names, _ := list.Expr.(*hclsyntax.TupleConsExpr)
			return names == nil || slices.ContainsFunc(names.Exprs, func(expr hclsyntax.Expression) bool {
				return configs.StepName(configs.WrittenReference(expr), 0) == argument
			})
		}
	}
	return false
}

// Prerequisites lists the instances of the managed resources that r's block names itself.
func (r *Resource) Prerequisites() []*Resource {
	var all []*Resource
	seen := map[*configs.Block]bool{}
	for _, v := range r.module.call.ReferredToIn(r.block.Body, nil) {
		if v.Block == nil || v.Block.Kind != "resource" || seen[v.Block] {
			continue
		}
		seen[v.Block] = true
		r.e.named(v.Reference, r.module)
		r.e.meter.Spend(len(r.module.resources[v.Block]))
		all = append(all, r.module.resources[v.Block]...)
	}
	return all
}

// Argument is the value written for a top-level argument, or null.
func (r *Resource) Argument(name string) Value { return Value{r.argument(name)} }

func (r *Resource) argument(name string) symbolic.Value {
	expr := r.block.Argument(name)
	if expr == nil {
		return r.e.values.Null()
	}
	return r.remember(&r.arguments, name, func() symbolic.Value { return r.e.bounded(expr, r.scope) })
}

// remember computes the entry of r.attributes or r.arguments for a name, at most once.
func (r *Resource) remember(cache *map[string]*symbolic.Lazy, name string, compute func() symbolic.Value) symbolic.Value {
	lazy := (*cache)[name]
	if lazy == nil {
		if *cache == nil {
			*cache = map[string]*symbolic.Lazy{}
		}
		lazy = symbolic.Later(func() symbolic.Value { return r.e.withoutAbandoning(compute) })
		(*cache)[name] = lazy
	}
	return r.e.values.Force(lazy)
}
