package hclscan

import (
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Resource is one instance of a resource or a data source. Under an unknown
// count or for_each, one Resource stands for all. The methods that only name or
// place it may be called after the evaluation has ended.
type Resource struct {
	e      *Evaluation
	block  *block
	module *instance
	scope  *scope
	placement

	node       node
	attributes map[string]*cell
	arguments  map[string]*cell
	rest       *symbol
}

func (e *Evaluation) resourceValue(b *block, m *instance) Value {
	return e.expand(b, m, func(repeat repetition) Value {
		e.spend(resourceSteps)
		r := &Resource{e: e, block: b, module: m, scope: repeat.scope, placement: m.inner(b, repeat, e)}
		r.node = node{kind: kindMap, provided: true, resource: r}
		if m.resources == nil {
			m.resources = map[*block][]*Resource{}
		}
		m.resources[b] = append(m.resources[b], r)
		return Value{node: &r.node}
	})
}

// Resources yields every instance that may exist of the types that wanted
// accepts. It expands only the modules that lead to one.
func (e *Evaluation) Resources(wanted func(typ string, data bool) bool) iter.Seq[*Resource] {
	isWanted := func(b *block) bool { return wanted(b.typ, b.kind == "data") }
	return func(yield func(*Resource) bool) {
		for m := range e.instances(func(n *callNode) bool { return n.module != nil && slices.ContainsFunc(n.module.resources, isWanted) }) {
			for _, b := range m.call.module.resources {
				if !isWanted(b) {
					continue
				}
				e.named(reference{block: b}, m)
				for _, r := range m.resources[b] {
					if r.when != never && !yield(r) {
						return
					}
				}
			}
		}
	}
}

// instances yields the module instances that may exist of the calls that wanted accepts.
func (e *Evaluation) instances(wanted func(*callNode) bool) iter.Seq[*instance] {
	type relevance struct{ itself, below bool }
	relevant := map[*callNode]relevance{}
	var mark func(n *callNode) bool
	mark = func(n *callNode) bool {
		r := relevance{itself: wanted(n)}
		for _, child := range n.children {
			r.below = mark(child) || r.below
		}
		if r.itself || r.below {
			relevant[n] = r
		}
		return r.itself || r.below
	}
	mark(e.root.tree)
	var visit func(m *instance, yield func(*instance) bool) bool
	visit = func(m *instance, yield func(*instance) bool) bool {
		if m.when == never {
			return true
		}
		if relevant[m.call].itself && !yield(m) {
			return false
		}
		if !relevant[m.call].below {
			return true
		}
		for _, b := range m.call.module.calls {
			if _, ok := relevant[m.call.children[b]]; ok {
				e.named(reference{block: b}, m)
				for _, child := range m.children[b] {
					if !visit(child, yield) {
						return false
					}
				}
			}
		}
		return true
	}
	return func(yield func(*instance) bool) { visit(e.top, yield) }
}

// Type is the resource type, such as ibm_kms_key.
func (r *Resource) Type() string { return r.block.typ }

// IsData reports whether this is a data source.
func (r *Resource) IsData() bool { return r.block.kind == "data" }

// Address is the instance's address as in a state. It may hold secrets, so show Label instead.
func (r *Resource) Address() string { return r.address }

// HasPlainAddress reports whether a state could have the instance only at Address:
// its keys are known, its source was read, and nothing on the way moves or imports.
func (r *Resource) HasPlainAddress() bool {
	for m := r.module; m != nil; m = m.parent {
		if m.call.described || m.call.module.hasMoves {
			return false
		}
	}
	return !r.many && !strings.Contains(r.address, `\xff`)
}

// Label is the instance's address with unknown and secret keys left out.
func (r *Resource) Label() string { return r.label }

// Block is the address without any instance keys.
func (r *Resource) Block() string { return r.module.call.prefix + r.block.address }

// Call is the address of the module call that holds the resource, or empty in the root.
func (r *Resource) Call() string { return strings.TrimSuffix(r.module.call.prefix, ".") }

// ExternalCall is the address of the user's call that leads into installed or
// described code, or empty if the resource is the user's own.
func (r *Resource) ExternalCall() string {
	if !r.module.call.external {
		return ""
	}
	return strings.TrimSuffix(r.module.call.visible().prefix, ".")
}

// DescribedCall is the outermost call that a Description answered on the way to
// the resource, by address and by instance. Both are empty if source was read.
func (r *Resource) DescribedCall() (block, label string) {
	for m := r.module; m.call.described; m = m.parent {
		block, label = strings.TrimSuffix(m.call.prefix, "."), m.label
	}
	return block, label
}

// Exists holds where the instance is part of the configuration.
func (r *Resource) Exists() Condition { return r.e.condition(r.when) }

// IsMany reports whether r stands for an unknown number of instances.
func (r *Resource) IsMany() bool { return r.many }

// Header is the block's first line or, outside the user's code, that of the call that leads to it.
func (r *Resource) Header() finding.Range { return rangeOf(r.module.call.header(r.block)) }

// Ignores reports whether the block's lifecycle ignores changes to an argument.
func (r *Resource) Ignores(argument string) bool {
	for _, b := range r.block.body.Blocks {
		if list := b.Body.Attributes["ignore_changes"]; b.Type == "lifecycle" && list != nil {
			names, _ := list.Expr.(*hclsyntax.TupleConsExpr)
			return names == nil || slices.ContainsFunc(names.Exprs, func(expr hclsyntax.Expression) bool {
				return stepName(written(expr), 0) == argument
			})
		}
	}
	return false
}

// Prerequisites lists the instances of the managed resources that r's block names itself.
func (r *Resource) Prerequisites() []*Resource {
	var all []*Resource
	seen := map[*block]bool{}
	for _, v := range r.module.call.referredToIn(r.block.body, nil) {
		if v.block == nil || v.block.kind != "resource" || seen[v.block] {
			continue
		}
		seen[v.block] = true
		r.e.named(v.reference, r.module)
		r.e.spend(len(r.module.resources[v.block]))
		all = append(all, r.module.resources[v.block]...)
	}
	return all
}

// Argument is the value written for a top-level argument, or null.
func (r *Resource) Argument(name string) Value {
	expr := r.block.argument(name)
	if expr == nil {
		return r.e.Null()
	}
	return r.remember(&r.arguments, name, func() Value { return r.e.bounded(expr, r.scope) })
}

func (r *Resource) remember(cells *map[string]*cell, name string, compute func() Value) Value {
	c := (*cells)[name]
	if c == nil {
		if *cells == nil {
			*cells = map[string]*cell{}
		}
		c = &cell{compute: func() Value { return r.e.toTheEnd(compute) }}
		(*cells)[name] = c
	}
	return r.e.force(c)
}

// everything is the unknown that stands for all that is not known of the resource.
func (r *Resource) everything() Value {
	if r.rest == nil {
		r.rest = r.e.newSymbol("the attributes of " + r.Block() + " are known only after apply")
		r.rest.solid, r.rest.notNull, r.rest.notEmpty, r.rest.summary = true, true, true, r.many
	}
	return r.rest.value()
}

// describes reports whether the resource certainly has an attribute.
func (r *Resource) describes(name string) bool {
	return r.attribute(name).kind != kindUnknown || r.block.argument(name) != nil
}

func (r *Resource) attribute(name string) Value {
	e := r.e
	return r.remember(&r.attributes, name, func() Value {
		var v Value
		known := false
		if e.options.Host != nil && IsLiteral(name) {
			v, known = e.options.Host.Attribute(r, name)
		}
		if !known {
			// The provider may fill in an argument that is left out.
			v = e.orDefault(r.Argument(name), func() Value { return r.unknownAttribute(name) })
		}
		return v.then(trail{hop: hopResource, from: &r.node, name: name})
	})
}

func (r *Resource) unknownAttribute(name string) Value {
	when := "only after apply"
	if r.IsData() {
		when = "only once Terraform has read it (pass --plan or --state)"
	}
	// A name that is not written out was computed, perhaps from a secret.
	subject := "an attribute of " + r.Block()
	if e := r.e; e.at != nil && strings.Contains(e.root.workspace.text(rangeOf(e.at.Range())), name) {
		subject = r.Block() + "." + name
	}
	s := r.e.newSymbol(subject + " is known " + when)
	s.summary = r.many
	return s.value()
}
