package hclscan

import (
	"maps"
	"slices"
	"strings"
)

func (e *Evaluation) list(f flavor, items []item) Value {
	e.spend(len(items))
	if len(items) > maxElements {
		return e.tooManyElements()
	}
	exact := !slices.ContainsFunc(items, item.uncertain)
	return Value{node: &node{kind: kindList, flavor: f, exact: exact, contents: &contents{items: items}}}
}

func (it item) uncertain() bool { return it.when != always || it.many || it.loose }

// List makes a list of values.
func (e *Evaluation) List(values ...Value) Value {
	items := make([]item, len(values))
	for i, v := range values {
		items[i].cell = ready(v)
	}
	return e.list(uniform, items)
}

// Several makes a list of unknown length, each of whose elements is like v.
func (e *Evaluation) Several(v Value) Value {
	return e.list(uniform, []item{{when: e.atom(""), many: true, cell: ready(v)}})
}

// Object makes an object that has these attributes among others. Those that
// are not listed are unknown, for the given reason.
func (e *Evaluation) Object(attributes map[string]Value, reason string) Value {
	b := mapBuilder{e: e}
	b.addUnknownRest(reason)
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		b.add(item{key: name, cell: ready(attributes[name])})
	}
	object := b.value(structural)
	object.provided = true
	return object
}

// settled lets try and can see the failures inside a collection that was just built.
func (e *Evaluation) settled(v Value) Value {
	if !e.strict || v.contents == nil {
		return v
	}
	f := e.newFaults()
	for _, it := range v.items {
		if it.cell.compute == nil {
			f.sound(it.when, it.cell.value)
		}
	}
	return f.or(v)
}

// mapBuilder gathers entries. A later entry wins over an earlier one.
type mapBuilder struct {
	e        *Evaluation
	contents contents
	replaced bool
	// repeated holds where a key was added twice.
	repeated []formula
}

// indexFrom is the size at which an index beats a search.
const indexFrom = 12

func (c *contents) find(key string) (int, bool) {
	if c.index != nil {
		i, ok := c.index[key]
		return i, ok
	}
	for i := len(c.items) - 1; i >= 0; i-- {
		if c.items[i].key == key {
			return i, true
		}
	}
	return 0, false
}

func (c *contents) reindex() {
	c.index = nil
	if len(c.items) >= indexFrom {
		c.index = make(map[string]int, cap(c.items))
		for i, it := range c.items {
			c.index[it.key] = i
		}
	}
}

func (b *mapBuilder) add(it item) {
	e, c := b.e, &b.contents
	if it.when == never {
		return
	}
	e.spend(1 + len(it.key)/bytesPerStep)
	it.loose = false
	if i, ok := c.find(it.key); ok {
		old, newer := c.items[i], it
		c.items[i].when, b.replaced = never, true
		if !it.many {
			b.repeated = append(b.repeated, e.logic.And(old.when, it.when))
		}
		if only := e.logic.Without(old.when, it.when); only != never {
			it.when, it.via, it.keyTrail = e.logic.Or(old.when, it.when), nil, blend(it.keyTrail, old.keyTrail)
			it.cell = e.delay(func() Value {
				both := chooser{e: e}
				both.add(newer.when, e.valueOf(newer))
				both.add(only, e.valueOf(old))
				return both.value()
			})
		}
	}
	c.items = append(c.items, it)
	if c.index != nil {
		c.index[it.key] = len(c.items) - 1
	} else {
		c.reindex()
	}
}

// addUnknownRest gives the map every key. Entries added later win.
func (b *mapBuilder) addUnknownRest(reason string) {
	rest := b.e.newSymbol(reason)
	rest.solid, rest.notNull, rest.notEmpty = true, true, true
	b.add(b.e.representative(rest.value()))
}

func (b *mapBuilder) value(f flavor) Value {
	c := b.contents
	if b.replaced {
		c.items = slices.DeleteFunc(c.items, func(it item) bool { return it.when == never })
		c.reindex()
	}
	if len(c.items) > maxElements {
		return b.e.tooManyElements()
	}
	n := &node{kind: kindMap, flavor: f, contents: &c}
	n.symbolic = slices.ContainsFunc(c.items, func(it item) bool { return !IsLiteral(it.key) })
	n.exact = !n.symbolic && !slices.ContainsFunc(c.items, item.uncertain)
	return Value{node: n}
}

// ordered lists a collection's items as Terraform iterates over them.
func (e *Evaluation) ordered(v Value) []item {
	if v.kind == kindList {
		return v.items
	}
	if v.sorted == nil {
		v.sorted = e.sortByKey(slices.Clone(v.items))
	}
	return v.sorted
}

func (e *Evaluation) sortByKey(items []item) []item {
	e.spend(len(items))
	slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(a.key, b.key) })
	for i := 1; i < len(items); i++ {
		// Entries that exclude each other have no order to get wrong.
		if !orderIsKnown(items[i-1].key, items[i].key) && (len(items) > 2 || e.logic.And(items[0].when, items[1].when) != never) {
			loosen(items)
			break
		}
	}
	return items
}

func loosen(items []item) {
	for i := range items {
		items[i].loose = true
	}
}

// itemsOf lists the items of a collection, a resource or an unknown, as they
// stand under when and with the collection's history.
func (e *Evaluation) itemsOf(when formula, v Value) []item {
	var items []item
	switch {
	case v.kind == kindUnknown:
		items = []item{e.representative(v.with(nil))}
	case v.resource != nil:
		it := e.representative(v.resource.everything())
		it.rest = v.node
		items = []item{it}
	default:
		items = e.ordered(v)
	}
	return e.carried(when, items, v.trail)
}

func (e *Evaluation) carried(when formula, items []item, history *trail) []item {
	e.spend(len(items))
	kept := make([]item, 0, len(items))
	for _, it := range items {
		if it.when = e.logic.And(when, it.when); it.when != never {
			it.via = carry(it.via, history)
			if it.key != "" {
				it.keyTrail = carry(it.keyTrail, history)
			}
			kept = append(kept, it)
		}
	}
	return kept
}

// elements lists the items of every alternative of a list or set. Since the
// alternatives exclude each other, the result is one list again.
func (f *faults) elements(v Value) []item {
	var items []item
	for _, o := range f.sound(always, v) {
		if o.value.kind != kindList && o.value.kind != kindUnknown {
			f.add(o.when, f.e.fail("a list is needed here").marked(o.value.trail))
			continue
		}
		f.unlessNull(o)
		for _, it := range f.e.itemsOf(o.when, o.value) {
			items = append(items, it.keyless())
		}
	}
	return items
}

func (it item) keyless() item {
	it.key, it.keyTrail, it.rest = "", nil, nil
	return it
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
		for _, o := range f.sound(it.when, f.e.valueOf(it)) {
			out = append(out, item{when: o.when, many: it.many, loose: it.loose, cell: ready(o.value)})
		}
	}
	return out
}

// withoutRepeats keeps the first of each run of equal items, which must be spread.
func (e *Evaluation) withoutRepeats(items []item) []item {
	var kept, others []item
	// Literal scalars are found by their text; only the rest need comparing in pairs.
	seen := map[string]formula{}
	for _, it := range items {
		v := it.cell.value
		literal := v.isScalar() && IsLiteral(v.text)
		rivals := kept
		if literal {
			rivals = others
			id := e.identity(v)
			before, ok := seen[id]
			if !ok {
				before = never
			}
			seen[id] = e.logic.Or(before, it.when)
			it.when = e.logic.Without(it.when, before)
		}
		for _, rival := range rivals {
			if both := e.logic.And(it.when, rival.when); both != never && !it.many && !rival.many {
				it.when = e.logic.Without(it.when, e.logic.And(both, e.equal(v, rival.cell.value)))
			}
		}
		if it.when != never {
			kept = append(kept, it)
			if !literal {
				others = append(others, it)
			}
		}
	}
	return kept
}

// set makes a set of items, which must be spread, in Terraform's order.
func (e *Evaluation) set(items []item) Value {
	items = e.withoutRepeats(items)
	numeric := !slices.ContainsFunc(items, func(it item) bool { return it.cell.value.kind != kindNumber })
	switch {
	case numeric:
		slices.SortStableFunc(items, func(a, b item) int { return a.cell.value.number.Cmp(b.cell.value.number) })
	case slices.ContainsFunc(items, func(it item) bool { return !it.cell.value.isScalar() && it.cell.value.kind != kindUnknown }):
		if len(items) > 1 {
			loosen(items)
		}
	default:
		items = e.sortByText(items)
	}
	return e.list(set, items)
}

// sortByText sorts spread scalars and unknowns.
func (e *Evaluation) sortByText(items []item) []item {
	for i := range items {
		items[i].key, items[i].loose = scalarText(items[i].cell.value), false
	}
	items = e.sortByKey(items)
	for i := range items {
		items[i].key = ""
	}
	return items
}

// length counts a collection's items.
func (e *Evaluation) length(v Value) Value {
	if v.exact {
		return e.int(len(v.items))
	}
	some := e.opaque("length", v).symbol
	some.natural, some.notNull, some.notEmpty = true, true, true
	if v.resource != nil {
		return some.value()
	}
	// exactly[n] holds where n of the doubtful items seen so far are there.
	exactly, certain, open := []formula{always}, 0, never
	for _, it := range v.items {
		switch {
		case it.many || (it.when != always && len(exactly) > maxCountedItems):
			open = e.logic.Or(open, it.when)
		case it.when == always:
			certain++
		default:
			exactly = append(exactly, never)
			for n := len(exactly) - 1; n > 0; n-- {
				exactly[n] = e.logic.Or(e.logic.Without(exactly[n], it.when), e.logic.And(exactly[n-1], it.when))
			}
			exactly[0] = e.logic.Without(exactly[0], it.when)
		}
	}
	c := chooser{e: e}
	c.add(open, some.value())
	for n, when := range exactly {
		size := e.int(certain + n)
		if v.symbolic && !v.distinct && certain+n > 1 && e.keysMayCoincide(v) {
			size = some.value()
		}
		c.add(e.logic.Without(when, open), size)
	}
	return c.value()
}

// maxCountedItems bounds the doubtful items that are counted one by one.
const maxCountedItems = 12

func (e *Evaluation) keysMayCoincide(v Value) bool {
	if len(v.items) > 4*maxCountedItems {
		return true
	}
	for i, a := range v.items {
		for _, b := range v.items[:i] {
			if e.logic.And(a.when, b.when) != never && !e.Differ(a.key, b.key) {
				return true
			}
		}
	}
	return false
}
