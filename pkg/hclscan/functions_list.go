package hclscan

import (
	"math/big"
	"slices"
)

func (c *call) concat() Value {
	f := c.newFaults()
	var items []item
	allLists := true
	for _, arg := range c.args {
		items = append(items, f.inOrder(arg)...)
		allLists = allLists && arg.kind == kindList && arg.flavor == uniform
	}
	if allLists {
		return f.or(c.list(uniform, f.ofOneType(items)))
	}
	return f.or(c.list(flavorFrom(c.args...), items))
}

// inOrder lists the elements of an operand that may not be a set.
func (f *faults) inOrder(v Value) []item {
	if f.e.strict {
		for _, o := range f.e.branches(v) {
			if o.value.typeKind() == typeSet {
				f.add(o.when, f.e.fail("a list is needed here, not a set"))
			}
		}
	}
	return f.elements(v)
}

// expandDoubtful calls a function with "list...", where the list's length is
// not known. Only merge and concat keep what is known of it.
func (c *call) expandDoubtful(name string, list Value) Value {
	if name != "merge" && name != "concat" {
		return c.unknown(append(c.args, list)...)
	}
	f := c.newFaults()
	var args []item
	for _, arg := range c.args {
		args = append(args, item{cell: ready(arg)})
	}
	args = append(args, f.elements(list)...)
	if name == "merge" {
		return f.or(f.merged(args, unsettled))
	}
	var items []item
	none := always
	for _, arg := range f.spread(args) {
		none = c.logic.Without(none, c.presence(arg))
		if f.expect(option{arg.when, arg.cell.value}, typeList) {
			items = append(items, c.inside(arg, f.elements(arg.cell.value))...)
		}
	}
	f.add(none, c.invalid("gets no arguments"))
	return f.or(c.list(unsettled, items))
}

func (c *call) flatten() Value {
	f := c.newFaults()
	var flat []item
	var add func(items []item)
	add = func(items []item) {
		c.descend()
		for _, it := range f.spread(items) {
			switch v := it.cell.value; {
			case len(flat) > maxElements:
			case v.kind == kindList:
				add(c.inside(it, c.itemsOf(always, v)))
			case v.kind == kindUnknown && v.symbol.mayBeList():
				flat = append(flat, c.inside(it, []item{c.flattenedUnknown(v)})...)
			default:
				flat = append(flat, it)
			}
		}
		c.depth--
	}
	add(f.elements(c.args[0]))
	return f.or(c.list(structural, flat))
}

func (s *symbol) mayBeList() bool {
	return s.kind().convertsTo(typeList)
}

// flattenedUnknown stands for whatever an unknown, list or not, adds to a flat list.
func (e *Evaluation) flattenedUnknown(v Value) item {
	it := e.representative(v).keyless()
	if t := v.symbol.typ; t != nil && t.element != nil && !it.cell.value.symbol.mayBeList() {
		it.when = e.logic.Not(e.isEmpty(v.symbol))
		return it
	}
	leaf := e.derive("flat"+v.symbol.token, v.symbol)
	leaf.summary = true
	it.when, it.cell = e.atom("flat"+v.symbol.token, v.symbol), ready(leaf.value())
	return it
}

func (c *call) reverse() Value {
	f := c.newFaults()
	items := f.elements(c.args[0])
	slices.Reverse(items)
	return f.or(c.list(flavorFrom(c.args[0]), items))
}

func (c *call) distinct() Value {
	f := c.newFaults()
	return f.or(c.list(uniform, c.withoutRepeats(f.unified(f.elements(c.args[0])))))
}

func (c *call) compact() Value {
	f := c.newFaults()
	items := f.texts(f.elements(c.args[0]))
	for i, it := range items {
		items[i].when = c.logic.Without(it.when, c.isBlank(it.cell.value))
	}
	return f.or(c.list(uniform, c.carried(always, items, nil)))
}

func (c *call) sort() Value {
	f := c.newFaults()
	items := f.texts(f.elements(c.args[0]))
	for _, it := range items {
		if it.cell.value.kind == kindNull {
			f.add(it.when, c.invalid("gets a null element"))
		}
		f.unlessNull(option{it.when, it.cell.value})
	}
	return f.or(c.list(uniform, c.sortByText(items)))
}

func (c *call) wrappedElement(args []Value) Value {
	list := args[0]
	if list.kind == kindUnknown {
		return c.unknown(args...)
	}
	if list.kind != kindList || list.flavor == set {
		return c.invalid("needs a list")
	}
	return c.eachOf([]Value{c.length(list), c.toNumber(args[1])}, func(v []Value) Value {
		length, counted := v[0].wholeNumber()
		position, whole := v[1].wholeNumber()
		switch {
		case counted && length == 0:
			return c.invalid("gets an empty list")
		case !whole && v[1].kind != kindUnknown:
			return c.invalid("needs a whole number")
		case whole && position == 0:
			return c.element(list, 0)
		case !counted || !whole:
			return c.anyElement(list, c.opaque("wrapped position", list, v[1]))
		}
		return c.element(list, (position%length+length)%length)
	}).then(c.hop(hopIndex))
}

func (c *call) one(args []Value) Value {
	list := args[0]
	if list.kind == kindUnknown {
		return c.unknown(list)
	}
	if list.kind != kindList {
		return c.invalid("needs a list")
	}
	f := c.newFaults()
	several := slices.ContainsFunc(list.items, func(it item) bool { return it.many })
	if several {
		f.mayFail("one", list)
	}
	result := chooser{e: c.Evaluation}
	seen := never
	for _, it := range c.itemsOf(always, list) {
		it = c.selected(it, list, c.int(0))
		// The elements that a many item stands for may all be repeats, and gone.
		if twice := c.logic.And(seen, it.when); twice != never && !several {
			f.add(twice, c.invalid("gets more than one element"))
		}
		result.add(c.logic.Without(it.when, seen), c.valueOf(it))
		seen = c.logic.Or(seen, it.when)
	}
	result.add(c.logic.Not(seen), c.Null())
	return f.or(result.value()).then(c.hop(hopIndex))
}

func (c *call) slice(args []Value) Value {
	list := args[0]
	if list.kind == kindUnknown {
		return c.unknown(args...)
	}
	if list.kind != kindList || list.flavor == set {
		return c.invalid("needs a list")
	}
	return c.eachOf([]Value{c.toNumber(args[1]), c.toNumber(args[2])}, func(bounds []Value) Value {
		start, startKnown := bounds[0].wholeNumber()
		end, endKnown := bounds[1].wholeNumber()
		switch {
		case (!startKnown && bounds[0].kind != kindUnknown) || (!endKnown && bounds[1].kind != kindUnknown):
			return c.invalid("needs whole numbers")
		case list.exact && startKnown && endKnown:
			if start < 0 || start > end || end > len(list.items) {
				return c.invalid("gets an index out of range")
			}
			return c.list(list.flavor, list.items[start:end]).through(list.trail)
		}
		// Any of the elements may be in the slice.
		items := c.itemsOf(always, list)
		for i := range items {
			items[i].when = c.logic.And(items[i].when, c.undecided("slice", list, bounds[0], bounds[1], c.int(i)))
		}
		f := c.newFaults()
		f.mayFail("slice", args...)
		return f.or(c.list(list.flavor, c.carried(always, items, nil)))
	})
}

func (c *call) sum(args []Value) Value {
	list := args[0]
	if list.kind != kindList && list.kind != kindUnknown {
		return c.invalid("needs a list")
	}
	if !list.listable() {
		return c.unknown(list)
	}
	if len(list.items) == 0 {
		return c.invalid("gets an empty list")
	}
	total := c.int(0)
	for _, it := range c.itemsOf(always, list) {
		total = c.eachOf([]Value{total, c.toNumber(c.valueOf(it))}, func(v []Value) Value {
			switch {
			case v[1].kind == kindNull:
				return c.invalid("gets a null element")
			case v[0].kind == kindUnknown || v[1].kind == kindUnknown:
				return c.unknown(v...)
			}
			return c.number(new(big.Float).Add(v[0].number, v[1].number)).marked(v[0].trail).marked(v[1].trail)
		})
	}
	return total
}

func (c *call) lengthOf(args []Value) Value {
	switch v := args[0]; v.kind {
	case kindList, kindMap:
		return c.length(v).marked(defaultMark(v.trail, nil))
	case kindString:
		return c.textLength(v).marked(defaultMark(v.trail, nil))
	case kindUnknown:
		length := c.opaque("length", v).symbol
		length.natural, length.notNull, length.lengthOf = true, true, v.symbol
		f := c.newFaults()
		f.unlessNull(option{always, v})
		if kind := v.symbol.kind(); kind == typeAny || kind == typeNumber || kind == typeBool {
			f.mayFail("length", v)
		}
		return f.or(length.value())
	}
	return c.invalid("needs a string or a collection")
}

func (c *call) joinLists() Value {
	f := c.newFaults()
	list := c.args[1]
	if len(c.args) > 2 {
		var items []item
		for _, arg := range c.args[1:] {
			items = append(items, f.elements(arg)...)
		}
		list = c.list(structural, items)
	}
	joined := c.each(c.toString(c.args[0]), func(separator Value) Value {
		if separator.kind == kindNull {
			return c.invalid("gets null")
		}
		f := c.newFaults()
		f.unlessNull(option{always, separator})
		return f.or(c.join(scalarText(separator), list, c.hop(hopCut)).marked(separator.trail))
	})
	return f.or(joined)
}
