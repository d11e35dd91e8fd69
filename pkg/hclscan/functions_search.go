package hclscan

// isBlank holds where a value that is no choice is null or the empty string.
func (e *Evaluation) isBlank(v Value) formula {
	if v.kind == kindString || v.kind == kindUnknown {
		return e.logic.Or(e.isNull(v), e.sameText(scalarText(v), ""))
	}
	return e.isNull(v)
}

func (c *call) coalesce() Value {
	f := c.newFaults()
	args := make([]item, len(c.args))
	for i, arg := range c.args {
		args[i].cell = ready(arg)
	}
	for i, it := range f.ofOneType(args) {
		c.args[i] = c.unsettle(c.valueOf(it))
	}
	return f.or(c.firstThat("gets only null or empty values", func(v Value) formula { return c.logic.Not(c.isBlank(v)) }))
}

func (c *call) coalesceList() Value {
	f := c.newFaults()
	if c.strict {
		for _, arg := range c.args {
			f.inOrder(c.orDefault(arg, func() Value { return c.List() }))
		}
	}
	return f.or(c.firstThat("gets only empty lists", func(v Value) formula {
		some := never
		if v.kind == kindList || v.kind == kindUnknown {
			for _, it := range c.itemsOf(always, v) {
				some = c.logic.Or(some, c.presence(it))
			}
		}
		return some
	}))
}

// firstThat is the first argument that passes a test.
func (c *call) firstThat(otherwise string, passes func(Value) formula) Value {
	f := c.newFaults()
	result := chooser{e: c.Evaluation}
	open := always
	var skipped *trail
	for _, arg := range c.args {
		for _, o := range f.sound(always, arg) {
			if o.when = c.logic.And(open, o.when); o.when == never {
				continue
			}
			here := c.logic.And(o.when, passes(o.value))
			result.add(here, o.value)
			open, skipped = c.logic.Without(open, here), defaultMark(skipped, o.value.trail)
		}
	}
	if open != never {
		result.add(open, c.invalid(otherwise).marked(skipped))
	}
	return f.or(result.value())
}

func (c *call) allTrue() Value { return c.quantify(false) }
func (c *call) anyTrue() Value { return c.quantify(true) }

// quantify looks for an element that is true, or for one that is not.
func (c *call) quantify(sought bool) Value {
	f := c.newFaults()
	found := never
	for _, it := range f.elements(c.args[0]) {
		for _, o := range f.sound(it.when, c.toBool(c.valueOf(it))) {
			hit := c.equal(o.value, c.bool(true))
			if !sought {
				hit = c.logic.Not(hit)
			}
			found = c.logic.Or(found, c.presence(item{when: c.logic.And(o.when, hit), many: it.many}))
		}
	}
	if !sought {
		found = c.logic.Not(found)
	}
	return f.or(c.holds(found))
}

// among holds where v equals one of items.
func (e *Evaluation) among(items []item, v Value, same func(a, b Value) formula) formula {
	found := never
	for _, it := range items {
		if found == always {
			break
		}
		here := never
		for _, o := range e.branches(e.force(it.cell)) {
			here = e.logic.Or(here, e.logic.And(o.when, same(o.value, v)))
		}
		it.when = e.logic.And(it.when, here)
		found = e.logic.Or(found, e.presence(it))
	}
	return found
}

func (c *call) contains() Value {
	f := c.newFaults()
	items := f.elements(c.args[0])
	found := c.each(c.args[1], func(v Value) Value { return c.holds(c.among(items, v, c.identical)) })
	if c.strict {
		// Whether null may be sought depends on Terraform's version.
		f.add(c.logic.And(c.equal(c.args[1], c.Null()), c.atom("contains rejects null")), c.invalid("gets null"))
	}
	return f.or(found)
}

func (c *call) indexOf() Value {
	return c.eachOf(c.args, func(args []Value) Value {
		list := args[0]
		if list.kind != kindUnknown && (list.kind != kindList || list.flavor == set) {
			return c.invalid("needs a list")
		}
		if !list.listable() {
			return c.unknown(args...)
		}
		result := chooser{e: c.Evaluation}
		open := always
		for i := 0; i < len(list.items) && open != never && !result.full; i++ {
			here := c.logic.And(open, c.among(list.items[i:i+1], args[1], c.identical))
			result.add(here, c.int(i))
			open = c.logic.Without(open, here)
		}
		if open != never {
			result.add(open, c.invalid("does not find the value"))
		}
		return result.value()
	})
}
