package hclscan

import (
	"math/big"
	"slices"
)

func (c *call) concat() Value {
	f := c.newFaults()
	var items []item
	for _, arg := range c.args {
		items = append(items, f.elements(arg)...)
	}
	return f.or(c.list(structural, items))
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
		return f.or(f.merged(args))
	}
	var items []item
	for _, arg := range args {
		items = append(items, c.inside(arg, f.elements(c.valueOf(arg)))...)
	}
	return f.or(c.list(structural, items))
}

// inside makes items as doubtful as the item that holds them.
func (e *Evaluation) inside(outer item, items []item) []item {
	items = e.carried(outer.when, items, nil)
	for i := range items {
		items[i].many = items[i].many || outer.many
		items[i].loose = items[i].loose || outer.loose
	}
	return items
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
	return s.typ == nil || slices.Contains([]typeKind{typeAny, typeList, typeSet, typeTuple}, s.typ.kind)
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
	return f.or(c.list(structural, items))
}

func (c *call) distinct() Value {
	f := c.newFaults()
	return f.or(c.list(uniform, c.withoutRepeats(f.unified(f.elements(c.args[0])))))
}

// unified spreads items and gives them one type, as a conversion to a list does.
func (f *faults) unified(items []item) []item {
	if items = f.spread(items); mixesStrings(items) {
		return f.texts(items)
	}
	return items
}

// texts spreads items as strings, nulls and unknowns.
func (f *faults) texts(items []item) []item {
	t := &typeSpec{kind: typeString}
	for i, it := range items {
		items[i] = f.e.converted(it, t, nil)
	}
	return f.spread(items)
}

// isBlank holds where a value that is no choice is null or the empty string.
func (e *Evaluation) isBlank(v Value) formula {
	if v.kind == kindString || v.kind == kindUnknown {
		return e.logic.Or(e.isNull(v), e.sameText(scalarText(v), ""))
	}
	return e.isNull(v)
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
	}
	return f.or(c.list(uniform, c.sortByText(items)))
}

func (c *call) coalesce() Value {
	if slices.ContainsFunc(c.args, func(v Value) bool { return v.kind == kindString }) {
		for i, arg := range c.args {
			c.args[i] = c.toString(arg)
		}
	}
	return c.firstThat("gets only null or empty values", func(v Value) formula { return c.logic.Not(c.isBlank(v)) })
}

func (c *call) coalesceList() Value {
	return c.firstThat("gets only empty lists", func(v Value) formula {
		some := never
		if v.kind == kindList || v.kind == kindUnknown {
			for _, it := range c.itemsOf(always, v) {
				some = c.logic.Or(some, it.when)
			}
		}
		return some
	})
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
			found = c.logic.Or(found, c.logic.And(o.when, hit))
		}
	}
	if !sought {
		found = c.logic.Not(found)
	}
	return f.or(c.holds(found))
}

// among holds where v equals one of items.
func (e *Evaluation) among(items []item, v Value) formula {
	found := never
	for _, it := range items {
		if found == always {
			break
		}
		element := e.force(it.cell)
		same := e.equal(element, v)
		if it.many && same != never && same != always {
			// One element stands for many, and may equal several values at once.
			same = e.undecided("among", element, v)
		}
		found = e.logic.Or(found, e.logic.And(it.when, same))
	}
	return found
}

func (c *call) contains() Value {
	f := c.newFaults()
	items := f.elements(c.args[0])
	return f.or(c.each(c.args[1], func(v Value) Value { return c.holds(c.among(items, v)) }))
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
			here := c.logic.And(open, c.equal(c.force(list.items[i].cell), args[1]))
			result.add(here, c.int(i))
			open = c.logic.Without(open, here)
		}
		if open != never {
			result.add(open, c.invalid("does not find the value"))
		}
		return result.value()
	})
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
			return c.anyElement(list, c.opaque("%", v...))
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
	result := chooser{e: c.Evaluation}
	seen := never
	for _, it := range c.itemsOf(always, list) {
		if twice := c.logic.And(seen, it.when); twice != never {
			f.add(twice, c.invalid("gets more than one element"))
		}
		value := c.valueOf(it)
		if it.many && c.strict {
			value = c.either(c.undecided("several", list), c.invalid("gets more than one element"), value)
		}
		result.add(c.logic.Without(it.when, seen), value)
		seen = c.logic.Or(seen, it.when)
	}
	result.add(c.logic.Not(seen), c.Null())
	return f.or(result.value()).then(c.hop(hopIndex))
}

func (c *call) slice(args []Value) Value {
	list, from, to := args[0], c.toNumber(args[1]), c.toNumber(args[2])
	if list.kind != kindUnknown && (list.kind != kindList || list.flavor == set) {
		return c.invalid("needs a list")
	}
	start, startKnown := from.wholeNumber()
	end, endKnown := to.wholeNumber()
	switch {
	case list.kind == kindUnknown:
		return c.unknown(args...)
	case list.exact && startKnown && endKnown:
		if start < 0 || start > end || end > len(list.items) {
			return c.invalid("gets an index out of range")
		}
		return c.list(list.flavor, list.items[start:end]).through(list.trail)
	}
	// Any of the elements may be in the slice.
	items := c.itemsOf(always, list)
	for i := range items {
		items[i].when = c.logic.And(items[i].when, c.undecided("slice", list, from, to, c.int(i)))
	}
	return c.each(c.mayFail(c.opaque("slice", args...)), func(Value) Value { return c.list(list.flavor, c.carried(always, items, nil)) })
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
		return f.or(length.value())
	}
	return c.invalid("needs a string or a collection")
}

func (c *call) joinLists() Value {
	separator, list := c.args[0], c.args[1]
	if len(c.args) > 2 {
		c.args = c.args[1:]
		list = c.concat()
	}
	return c.each(c.toString(separator), func(separator Value) Value {
		if separator.kind == kindNull {
			return c.invalid("gets null")
		}
		return c.join(scalarText(separator), list, c.hop(hopCut)).marked(separator.trail)
	})
}
