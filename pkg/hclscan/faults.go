package hclscan

// faults gathers the conditions under which building a value fails.
type faults struct {
	e     *Evaluation
	when  formula
	first Value
	// several is set once a many item is read, any of whose elements may fail.
	several bool
}

func (e *Evaluation) newFaults() faults { return faults{e: e, when: never} }

func (f *faults) add(when formula, failure Value) {
	if when == never {
		return
	}
	if f.first.node == nil || (failure.catchable && !f.first.catchable) {
		f.first = failure
	}
	f.when = f.e.logic.Or(f.when, when)
}

// sound lists the alternatives of v that can occur under when, and notes those
// that fail.
func (f *faults) sound(when formula, v Value) []option {
	options := f.e.branches(v)
	kept := options[:0]
	for _, o := range options {
		if o.when = f.e.logic.And(when, o.when); o.value.kind == kindFailure {
			f.add(o.when, o.value)
		} else if o.when != never {
			kept = append(kept, o)
		}
	}
	return kept
}

// or is v unless building it failed. A failure under some conditions matters
// only to try and can: elsewhere Terraform stops, and any value will do.
func (f *faults) or(v Value) Value {
	switch {
	case f.e.strict && f.several:
		return f.e.either(f.e.some(f.when), f.first, v)
	case f.e.strict || f.when == always:
		return f.e.either(f.when, f.first, v)
	}
	return v
}

// verdict is a value read as a condition.
type verdict struct {
	yes, no formula
	marks   *trail
}

// test reads v as a condition, under when.
func (f *faults) test(when formula, v Value) verdict {
	e := f.e
	result := verdict{yes: never, no: never}
	for _, o := range f.sound(when, e.toBool(v)) {
		yes, no := never, never
		switch {
		case o.value.kind == kindNull:
			f.add(o.when, e.fail("a condition is null").marked(o.value.trail))
		case o.value.kind == kindUnknown:
			yes, no = e.isTrue(o.value.symbol), e.isFalse(o.value.symbol)
			if e.strict {
				f.add(e.logic.And(o.when, e.isNullSymbol(o.value.symbol)), e.fail("a condition is null"))
			}
		case o.value.truth:
			yes = always
		default:
			no = always
		}
		result.yes = e.logic.Or(result.yes, e.logic.And(o.when, yes))
		result.no = e.logic.Or(result.no, e.logic.And(o.when, no))
		result.marks = defaultMark(result.marks, o.value.trail)
	}
	return result
}

// decide is the boolean value of a verdict, or the failure that left it open.
func (f *faults) decide(v verdict) Value {
	e := f.e
	c := chooser{e: e}
	c.add(v.yes, e.bool(true))
	c.add(v.no, e.bool(false))
	if e.strict || len(c.options) == 0 {
		c.add(e.logic.Without(f.when, e.logic.Or(v.yes, v.no)), f.first)
	}
	return c.value().marked(v.marks)
}

// elements lists the items of every alternative of a list or set. Since the
// alternatives exclude each other, the result is one list again.
func (f *faults) elements(v Value) []item {
	var items []item
	for _, o := range f.sound(always, v) {
		if !f.expect(o, typeList) {
			continue
		}
		for _, it := range f.e.itemsOf(o.when, o.value) {
			f.several = f.several || it.many
			items = append(items, it.keyless())
		}
	}
	return items
}

// expect notes where an operand is null or does not convert to a kind of
// collection, and reports whether it may be one.
func (f *faults) expect(o option, kind typeKind) bool {
	if o.value.kind == kindNull || !o.value.typeKind().convertsTo(kind) {
		f.add(o.when, f.e.fail("a "+kind.name()+" is needed here").marked(o.value.trail))
		return false
	}
	if f.e.strict && o.value.kind == kindUnknown {
		f.unlessNull(o)
		f.add(f.e.logic.And(o.when, f.e.misfit(o.value.symbol, kind)), f.e.fail("a "+kind.name()+" is needed here"))
	}
	return true
}

// mayFail notes that an operation which cannot be followed may be rejected.
func (f *faults) mayFail(operation string, operands ...Value) {
	if f.e.strict {
		f.add(f.e.undecided("fails "+operation, operands...), f.e.fail("an operation on an unknown value fails"))
	}
}

// unlessNull notes that an unknown operand fails if it turns out null.
func (f *faults) unlessNull(o option) {
	if f.e.strict && o.value.kind == kindUnknown {
		f.add(f.e.logic.And(o.when, f.e.isNull(o.value)), f.e.fail("a value is null"))
	}
}

// spread computes the items, and gives each alternative an item of its own.
func (f *faults) spread(items []item) []item {
	var out []item
	for _, it := range items {
		f.several = f.several || it.many
		for _, o := range f.sound(it.when, f.e.valueOf(it)) {
			out = append(out, item{when: o.when, many: it.many, loose: it.loose, cell: ready(o.value)})
		}
	}
	return out
}
