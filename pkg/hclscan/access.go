package hclscan

import "strconv"

// lookup finds key in a map, a resource or an unknown. It returns the value,
// and the condition under which there is one.
func (e *Evaluation) lookup(v Value, key string) (Value, formula) {
	switch {
	case v.kind == kindUnknown:
		return e.member(v.symbol, key).value().through(v.trail), e.hasMember(v.symbol, key)
	case v.resource != nil:
		// The provider's schema is not at hand, so every attribute exists.
		return v.resource.attribute(key).through(v.trail), always
	}
	i, ok := v.find(key)
	onlyCandidate := (!v.symbolic && IsLiteral(key)) || (ok && v.distinct && v.items[i].when == always)
	if onlyCandidate {
		if !ok {
			return Value{}, never
		}
		return e.valueOf(v.items[i]).through(v.trail), v.items[i].when
	}
	c := chooser{e: e}
	missing := e.gather(&c, v.items, key, always)
	switch {
	case c.full:
		return c.value().through(v.trail), e.undecided("has", v, e.String(key))
	case missing == always:
		return Value{}, never
	}
	return c.value().through(v.trail), e.logic.Not(missing)
}

// gather adds to c what the last of items with a key holds, within the condition
// open. It returns where none has the key.
func (e *Evaluation) gather(c *chooser, items []item, key string, open formula) formula {
	for i := len(items) - 1; i >= 0 && open != never && !c.full; i-- {
		if it, here := e.entry(items[i], key, open); here != never {
			c.add(here, e.valueOf(it))
			open = e.logic.Without(open, here)
		}
	}
	return open
}

// entry says where, within the condition open, an item has key, and what it then is.
func (e *Evaluation) entry(it item, key string, open formula) (item, formula) {
	e.spend(1)
	switch {
	case it.when == never || it.key == key:
		return it, e.logic.And(open, it.when)
	case !it.many:
		if open = e.logic.And(open, it.when); open == never {
			return it, never
		}
		return it, e.logic.And(open, e.sameText(it.key, key))
	case it.rest == nil && e.differ(it.key, key):
		return it, never
	case it.rest == nil:
		has := e.atom("has"+it.key+"\x00"+key, e.symbolsIn(it.key+key)...)
		it = e.elementAt(e.String(it.key), e.String(key)).item(it)
		return it, e.logic.And(open, e.logic.And(it.when, has))
	}
	if open = e.logic.And(open, it.when); open == never {
		return it, never
	}
	value, has := e.lookup(Value{node: it.rest}, key)
	if r := it.rest.resource; r != nil && !r.describes(key) {
		has = e.undecided("has", Value{node: it.rest}, e.String(key))
	}
	it.cell = ready(value)
	return it, e.logic.And(open, has)
}

// attribute is v.name, for a value that is no choice.
func (e *Evaluation) attribute(v Value, name string) Value {
	switch v.kind {
	case kindMap, kindUnknown:
		value, has := e.lookup(v, name)
		if has == always || (v.kind == kindUnknown && !e.strict) {
			return value
		}
		return e.either(has, value, e.fail("an attribute or key is not there").with(v.trail))
	case kindNull:
		return e.fail("an attribute or element of null is read").with(v.trail)
	}
	return e.fail("an attribute is read from a value that has none").with(v.trail)
}

// index is v[key], for values that are no choices.
func (e *Evaluation) index(v, key Value) Value {
	switch {
	case !key.isScalar() && key.kind != kindUnknown:
		return e.fail("an index is null or no string or number").marked(key.trail)
	case v.kind != kindList:
		return e.attribute(v, scalarText(key))
	case v.flavor == set:
		return e.fail("a set has no index")
	}
	return e.each(e.toNumber(key), func(key Value) Value {
		if key.kind == kindUnknown {
			return e.anyElement(v, key)
		}
		position, ok := key.wholeNumber()
		if !ok || position < 0 {
			return e.fail("an index is no whole number from 0 up")
		}
		return e.element(v, position)
	})
}

// selected is an item as the element at a position. A many item still stands
// for its elements that come before and after.
func (e *Evaluation) selected(it item, list, position Value) item {
	if it.many {
		// If only some elements are there, any may come first.
		it.loose = it.loose || e.logic.Varies(it.when)
		it.when, it.cell = e.some(it.when), e.elementAt(list, position).cell(it.cell)
	}
	return it
}

func (e *Evaluation) outOfRange(list Value) Value {
	return e.fail("an index is past the end of a list").with(list.trail)
}

func (e *Evaluation) element(list Value, position int) Value {
	if position >= len(list.items) && list.exact {
		return e.outOfRange(list)
	}
	if list.exact {
		return e.valueOf(list.items[position]).through(list.trail)
	}
	if position > 4*maxCountedItems {
		return e.anyElement(list, e.int(position))
	}
	// after[n] holds where exactly n items came before. Past a many or a loose
	// item the count is lost, and any later item may be the one.
	after := make([]formula, position+1)
	for n := range position {
		after[n+1] = never
	}
	lost := never
	c := chooser{e: e}
	for i, it := range list.items {
		if c.full {
			break
		}
		e.spend(1 + position)
		it = e.selected(it, list, e.int(position))
		here := e.logic.And(after[position], it.when)
		if it.loose || it.many {
			if it.loose {
				here = never
			}
			for n := range after {
				lost = e.logic.Or(lost, e.logic.Without(e.logic.And(after[n], it.when), here))
				after[n] = e.logic.Without(after[n], it.when)
			}
		} else {
			for n := position; n > 0; n-- {
				after[n] = e.logic.Or(e.logic.Without(after[n], it.when), e.logic.And(after[n-1], it.when))
			}
			after[0] = e.logic.Without(after[0], it.when)
		}
		if maybe := e.logic.And(lost, it.when); maybe != never {
			maybe = e.logic.And(maybe, e.isAt(list, e.int(position), i))
			here, lost = e.logic.Or(here, maybe), e.logic.Without(lost, maybe)
		}
		if here != never {
			c.add(here, e.valueOf(it).through(list.trail))
		}
	}
	for _, when := range after {
		lost = e.logic.Or(lost, when)
	}
	c.add(lost, e.outOfRange(list))
	return c.value()
}

// isAt holds where an item is the one at a position that cannot be counted to. The
// items exclude each other: independent guesses would double a diagram with each item.
func (e *Evaluation) isAt(list, position Value, item int) formula {
	return e.isLiteral(e.opaque("item at", list, position).symbol, strconv.Itoa(item))
}

// anyElement is the element of list at an unknown position.
func (e *Evaluation) anyElement(list, position Value) Value {
	c := chooser{e: e}
	open := always
	for i, it := range list.items {
		if c.full {
			break
		}
		it = e.selected(it, list, position)
		var picked formula
		if list.exact {
			picked = e.equal(position, e.int(i))
		} else {
			picked = e.isAt(list, position, i)
		}
		if here := e.logic.And(open, e.logic.And(it.when, picked)); here != never {
			c.add(here, e.valueOf(it).through(list.trail))
			open = e.logic.Without(open, here)
		}
	}
	c.add(open, e.outOfRange(list))
	return c.value()
}
