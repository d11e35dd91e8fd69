package hclscan

func (c *call) lookupKey() Value {
	return c.eachOf([]Value{c.args[0], c.toString(c.args[1])}, func(args []Value) Value {
		from, key := args[0], args[1]
		if (from.kind != kindMap && from.kind != kindUnknown) || key.kind == kindNull {
			return c.invalid("needs a map and a key")
		}
		hop := picked(c.hop(hopIndex), from, key.text)
		if len(c.args) == 2 {
			return c.attribute(from, scalarText(key)).then(hop)
		}
		f := c.newFaults()
		f.unlessNull(option{always, from})
		f.sound(always, c.args[2])
		if !c.strict {
			// The default is Terraform's concern only if it is used.
			f = c.newFaults()
		}
		value, has := c.lookup(from, scalarText(key))
		if has != never {
			value = value.then(hop)
		}
		return f.or(c.either(has, value, c.args[2].marked(defaultMark(from.trail, nil))))
	})
}

func (c *call) merge() Value {
	f := c.newFaults()
	args := make([]item, len(c.args))
	for i, arg := range c.args {
		args[i].cell = ready(arg)
	}
	return f.or(f.merged(args))
}

func (f *faults) merged(args []item) Value {
	e := f.e
	b := mapBuilder{e: e}
	for _, arg := range f.spread(args) {
		switch v := arg.cell.value; {
		case v.kind == kindMap && v.resource == nil:
			// The order of entries decides between keys that may coincide.
			for _, it := range e.carried(arg.when, v.items, v.trail) {
				it.many = it.many || (arg.many && !IsLiteral(it.key))
				b.add(it)
			}
		case v.kind == kindMap || v.kind == kindUnknown:
			b.add(e.itemsOf(always, v)[0].under(e, arg.when))
		case v.kind != kindNull:
			f.add(arg.when, e.fail("merge() needs maps"))
		}
	}
	return b.value(structural)
}

func (it item) under(e *Evaluation, when formula) item {
	it.when = e.logic.And(it.when, when)
	return it
}

// entries lists the items of every alternative of a map.
func (c *call) entries(f *faults) []item {
	var items []item
	for _, o := range f.sound(always, c.args[0]) {
		if o.value.kind != kindMap && o.value.kind != kindUnknown {
			f.add(o.when, c.invalid("needs a map"))
			continue
		}
		f.unlessNull(o)
		items = append(items, c.itemsOf(o.when, o.value)...)
	}
	return items
}

func (c *call) keys() Value {
	f := c.newFaults()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = item{when: it.when, many: it.many, loose: it.loose, cell: ready(c.String(it.key).with(it.keyTrail))}
	}
	return f.or(c.list(structural, items))
}

func (c *call) values() Value {
	f := c.newFaults()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = it.keyless()
	}
	return f.or(c.list(structural, items))
}

func (c *call) zipMap(args []Value) Value {
	for _, arg := range args {
		if arg.kind != kindList && arg.kind != kindUnknown {
			return c.invalid("needs two lists")
		}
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
	b := mapBuilder{e: c.Evaluation}
	for i, key := range keys {
		for _, it := range f.keys(key.when, c.valueOf(key)) {
			it.many, it.cell, it.via = key.many, values[i].cell, values[i].via
			b.add(it)
		}
	}
	return f.or(b.value(structural))
}
