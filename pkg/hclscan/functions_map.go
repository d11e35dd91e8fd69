package hclscan

func (c *call) lookupKey() Value {
	return c.eachOf([]Value{c.args[0], c.toString(c.args[1])}, func(args []Value) Value {
		from, key := args[0], args[1]
		f := c.newFaults()
		if !f.expect(option{always, from}, typeMap) || key.kind == kindNull {
			return c.invalid("needs a map and a key")
		}
		hop := picked(c.hop(hopIndex), from, key.text)
		if len(c.args) == 2 {
			return c.attribute(from, scalarText(key)).then(hop)
		}
		f.unlessNull(option{always, key})
		fallback := c.args[2]
		if c.strict {
			// Elsewhere a default that fails matters only if it is used.
			f.sound(always, fallback)
		}
		value, has := c.lookup(from, scalarText(key))
		if has != never {
			value = value.then(hop)
		}
		if has == always && !c.strict {
			return value
		}
		if t := c.elementType(from); t != nil {
			if fallback = c.convert(fallback, t, nil); c.strict {
				f.sound(always, fallback)
			}
		}
		return f.or(c.either(has, value, fallback.marked(defaultMark(from.trail, nil))))
	})
}

// elementType is the primitive type of a map's elements, or nil.
func (e *Evaluation) elementType(v Value) *typeSpec {
	kind := typeAny
	switch {
	case v.kind == kindUnknown && v.symbol.kind() == typeMap:
		kind = v.symbol.typ.element.kind
	case v.contents != nil && v.flavor == uniform && len(v.items) > 0:
		kind = e.force(v.items[0].cell).typeKind()
	}
	if !kind.isPrimitive() {
		return nil
	}
	return &typeSpec{kind: kind}
}

func (c *call) merge() Value {
	f := c.newFaults()
	args := make([]item, len(c.args))
	for i, arg := range c.args {
		args[i].cell = ready(arg)
	}
	return f.or(f.merged(args, flavorFrom(c.args...)))
}

func (f *faults) merged(args []item, result flavor) Value {
	e := f.e
	b := mapBuilder{e: e}
	args = f.spread(args)
	var pass renaming
	if f.several {
		pass = e.anotherElement()
	}
	var unordered []item
	for _, arg := range args {
		v := arg.cell.value
		var entries []item
		switch {
		case v.kind == kindNull:
		case !v.typeKind().convertsTo(typeMap):
			f.add(e.logic.Without(arg.when, e.isNull(v)), e.fail("merge() needs maps"))
		case v.contents != nil:
			// The order of entries decides between keys that may coincide.
			entries = e.carried(always, v.items, v.trail)
		default:
			if entries = e.itemsOf(always, v); e.strict && v.kind == kindUnknown {
				f.add(e.logic.And(arg.when, e.misfit(v.symbol, typeMap)), e.fail("merge() needs maps"))
			}
		}
		for _, it := range e.inside(arg, entries) {
			if b.addRepeated(it, pass); arg.loose {
				unordered = append(unordered, it)
			}
		}
	}
	if len(unordered) > 1 && (b.replaced || (b.symbolic && e.keysMayCoincide(b.contents.items))) {
		// Any of these may have come last.
		for _, it := range unordered {
			it.when = e.logic.And(it.when, e.atom(""))
			b.addRepeated(it, pass)
		}
	}
	return b.value(result)
}

// entries lists the items of every alternative of a map.
func (c *call) entries(f *faults) []item {
	var items []item
	for _, o := range f.sound(always, c.args[0]) {
		if f.expect(o, typeMap) {
			items = append(items, c.itemsOf(o.when, o.value)...)
		}
	}
	return items
}

func (c *call) keys() Value {
	f := c.newFaults()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = item{when: it.when, many: it.many, loose: it.loose, cell: ready(c.text(it.key).with(it.keyTrail))}
	}
	return f.or(c.list(flavorFrom(c.args[0]), items))
}

func (c *call) values() Value {
	f := c.newFaults()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = it.keyless()
	}
	return f.or(c.list(flavorFrom(c.args[0]), items))
}

func (c *call) zipMap(args []Value) Value {
	for _, arg := range args {
		if arg.kind != kindList && arg.kind != kindUnknown {
			return c.invalid("needs two lists")
		}
	}
	if args[1].typeKind() == typeSet {
		return c.invalid("needs its values in a list")
	}
	f := c.newFaults()
	keys, values := f.elements(args[0]), f.elements(args[1])
	if args[0].exact && args[1].exact && len(keys) != len(values) {
		return c.invalid("gets lists of different lengths")
	}
	// Lists with the same doubts in the same places still pair up.
	paired := len(keys) == len(values)
	for i := 0; paired && i < len(keys); i++ {
		paired = keys[i].when == values[i].when && keys[i].many == values[i].many && !keys[i].loose && !values[i].loose
	}
	if !paired {
		return c.unknown(args...)
	}
	var pass renaming
	if f.several {
		// Nothing says that the two lists are as long, or in the same order.
		f.mayFail("zipmap", args...)
		pass = c.anotherElement()
	}
	b := mapBuilder{e: c.Evaluation}
	for i, key := range keys {
		if key.many {
			values[i].cell = pass.cell(values[i].cell)
		}
		for _, it := range f.keys(key.when, c.valueOf(key)) {
			it.many, it.cell, it.via = key.many, values[i].cell, values[i].via
			b.addRepeated(it, pass)
		}
	}
	return f.or(b.value(flavorFrom(args[1])))
}
