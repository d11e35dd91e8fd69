package hclscan

// instance is one instance of a module call, or the root module.
type instance struct {
	call   *callNode
	parent *instance
	scope  scope
	// arguments is where the caller's arguments are evaluated.
	arguments *scope
	placement
	// beforeInit is set while module sources are computed, when only variables and locals have values.
	beforeInit bool

	values    map[reference]*cell
	resources map[*block][]*Resource
	children  map[*block][]*instance
}

// placement says where and when an instance of a block exists.
type placement struct {
	when formula
	// many is set if it stands for several, or lies in a module that does.
	many bool
	// address is as Terraform writes it; label is safe to show.
	address, label string
}

func (p placement) inner(b *block, r repetition, e *Evaluation) placement {
	dot := "."
	if p.address == "" {
		dot = ""
	}
	return placement{
		when: e.logic.And(p.when, r.when), many: p.many || r.many,
		address: p.address + dot + b.address + r.suffix, label: p.label + dot + b.address + r.label,
	}
}

func newInstance(call *callNode, parent *instance, r repetition) *instance {
	m := &instance{call: call, parent: parent, arguments: r.scope, values: map[reference]*cell{}}
	m.scope.module = m
	return m
}

// isWithin reports whether m is outer or is called from it.
func (m *instance) isWithin(outer *instance) bool {
	for m != nil && m != outer {
		m = m.parent
	}
	return m != nil
}

// moduleValue is what a reference to a module call sees.
func (e *Evaluation) moduleValue(b *block, m *instance) Value {
	call := m.call.children[b]
	return e.expand(b, m, func(r repetition) Value {
		e.spend(moduleSteps)
		child := newInstance(call, m, r)
		child.placement = m.inner(b, r, e)
		if m.children == nil {
			m.children = map[*block][]*instance{}
		}
		m.children[b] = append(m.children[b], child)
		return e.outputsOf(child)
	})
}

func (e *Evaluation) outputsOf(m *instance) Value {
	outputs := mapBuilder{e: e}
	switch {
	case m.call.module == nil:
		outputs.addUnknownRest(m.call.unread)
	case m.call.described:
		outputs.addUnknownRest("this output of " + m.call.visible().block.address + " is not in the catalog: run terraform init to have it read")
	}
	if m.call.module != nil {
		for _, b := range m.call.module.outputs {
			outputs.add(item{key: b.name, cell: &cell{compute: func() Value { return e.output(b, m) }}})
		}
	}
	object := outputs.value(structural)
	object.provided = true
	return object
}

func (e *Evaluation) output(b *block, m *instance) Value {
	expr := b.argument("value")
	if expr == nil {
		return e.fail(b.address + " has no value")
	}
	v := e.bounded(expr, &m.scope)
	if mayBeTrue(b.argument("sensitive")) {
		return v.Secret()
	}
	return v
}
