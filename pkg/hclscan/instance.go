package hclscan

import (
	"iter"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// instance is one instance of a module call, or the root module.
type instance struct {
	e      *Evaluation
	call   *configs.Call
	parent *instance
	// frame is what trails record of the instance.
	frame symbolic.Frame
	scope scope
	// arguments is where the caller's arguments are evaluated.
	arguments *scope
	placement
	// beforeInit is set while module sources are computed, when only variables and locals have values.
	beforeInit bool

	values    map[configs.Reference]*symbolic.Lazy
	resources map[*configs.Block][]*Resource
	children  map[*configs.Block][]*instance
}

// placement says where and when an instance of a block exists.
type placement struct {
	when logic.Formula
	// many is set if it stands for several, or lies in a module that does.
	many bool
	// address is as Terraform writes it; label is safe to show.
	address, label string
}

// inner places one repetition of a block inside the module instance at p.
func (p placement) inner(b *configs.Block, r repetition, e *Evaluation) placement {
	dot := "."
	if p.address == "" {
		dot = ""
	}
	return placement{
		when: e.logic.And(p.when, r.When), many: p.many || r.Many,
		address: p.address + dot + b.Address + r.suffix, label: p.label + dot + b.Address + r.label,
	}
}

func (e *Evaluation) newInstance(call *configs.Call, parent *instance, r repetition) *instance {
	m := &instance{e: e, frame: symbolic.Frame{Call: call}, call: call, parent: parent, arguments: r.scope, values: map[configs.Reference]*symbolic.Lazy{}}
	m.scope.module = m
	if parent != nil {
		m.frame.Parent = &parent.frame
	}
	return m
}

// moduleValue is what a reference to a module call sees.
func (e *Evaluation) moduleValue(b *configs.Block, m *instance) symbolic.Value {
	call := m.call.Children[b]
	return e.expand(b, m, func(r repetition) symbolic.Value {
		e.meter.Spend(moduleSteps)
		child := e.newInstance(call, m, r)
		child.placement = m.inner(b, r, e)
		if m.children == nil {
			m.children = map[*configs.Block][]*instance{}
		}
		m.children[b] = append(m.children[b], child)
		return e.outputsOf(child)
	})
}

func (e *Evaluation) outputsOf(m *instance) symbolic.Value {
	outputs := symbolic.NewMapBuilder(e.values)
	switch {
	case m.call.Module == nil:
		outputs.AddUnknownRest(m.call.Unread)
	case m.call.Described:
		outputs.AddUnknownRest("this output of " + m.call.Visible().Block.Address + " is not in the catalog: run terraform init, or terraform get, which needs no credentials, to have it read")
	}
	if m.call.Module != nil {
		for _, b := range m.call.Module.Outputs {
			outputs.Add(symbolic.Item{Key: b.Name, Lazy: symbolic.Later(func() symbolic.Value { return e.output(b, m) })})
		}
	}
	object := outputs.Value(symbolic.FlavorStructural)
	object.Provided = true
	return object
}

func (e *Evaluation) output(b *configs.Block, m *instance) symbolic.Value {
	expr := b.Argument("value")
	if expr == nil {
		return e.values.Fail(b.Address + " has no value")
	}
	v := e.bounded(expr, &m.scope)
	if configs.MayBeTrue(b.Argument("sensitive")) {
		return v.Secret()
	}
	return v
}

// instances yields the module instances that may exist of the calls that wanted accepts.
func (e *Evaluation) instances(wanted func(*configs.Call) bool) iter.Seq[*instance] {
	type relevance struct{ itself, below bool }
	relevant := map[*configs.Call]relevance{}
	var mark func(n *configs.Call) bool
	mark = func(n *configs.Call) bool {
		r := relevance{itself: wanted(n)}
		for _, child := range n.Children {
			r.below = mark(child) || r.below
		}
		if r.itself || r.below {
			relevant[n] = r
		}
		return r.itself || r.below
	}
	mark(e.root.Tree)
	var visit func(m *instance, yield func(*instance) bool) bool
	visit = func(m *instance, yield func(*instance) bool) bool {
		if m.when == logic.Never {
			return true
		}
		if relevant[m.call].itself && !yield(m) {
			return false
		}
		if !relevant[m.call].below {
			return true
		}
		for _, b := range m.call.Module.Calls {
			if _, ok := relevant[m.call.Children[b]]; ok {
				e.named(configs.Reference{Block: b}, m)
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

// opened lists m and the instances below it that have been made so far, and that may exist.
func (m *instance) opened() []*instance {
	modules := []*instance{m}
	for i := 0; i < len(modules); i++ {
		for _, b := range modules[i].call.Module.Calls {
			for _, child := range modules[i].children[b] {
				if child.call.Module != nil && child.when != logic.Never {
					modules = append(modules, child)
				}
			}
		}
	}
	return modules
}
