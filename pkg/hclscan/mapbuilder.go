package hclscan

import "slices"

// mapBuilder gathers entries. A later entry wins over an earlier one.
type mapBuilder struct {
	e        *Evaluation
	contents contents
	replaced bool
	// symbolic is set once a key is not literal.
	symbolic bool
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
	it.loose, b.symbolic = false, b.symbolic || !IsLiteral(it.key)
	if i, ok := c.find(it.key); ok {
		old, newer := c.items[i], it
		c.items[i].when, b.replaced = never, true
		if !it.many {
			b.repeated = append(b.repeated, e.logic.And(old.when, it.when))
		}
		if only := e.logic.Without(old.when, it.when); only != never {
			it.when, it.via, it.keyTrail = e.logic.Or(old.when, it.when), nil, blend(it.keyTrail, old.keyTrail)
			// The entry moves to the end, so it takes in those between that may have its key.
			rivals := []item{old}
			if b.symbolic {
				e.spend(len(c.items) - i)
				rivals = append(rivals, c.items[i+1:]...)
			}
			it.cell = e.delay(func() Value {
				both := chooser{e: e}
				both.add(newer.when, e.valueOf(newer))
				e.gather(&both, rivals, old.key, only)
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

// addRepeated adds an entry that a loop may make many times. Of those with one
// literal key, only one stays: that of the element which pass names.
func (b *mapBuilder) addRepeated(it item, pass renaming) {
	if it.many && IsLiteral(it.key) {
		it = renaming{b.e, pass.tag + it.key}.item(it)
		it.many = false
	}
	b.add(it)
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

// maxKeyComparisons bounds the pairs of a map's keys that are tested for equality.
const maxKeyComparisons = 1 << 14

// unshadowed lists a collection's items, each only where no later one has its key.
func (e *Evaluation) unshadowed(v Value) []item {
	if !v.symbolic || v.distinct {
		return v.items
	}
	items := slices.Clone(v.items)
	var symbolic []item
	comparisons := 0
	for i := len(items) - 1; i >= 0; i-- {
		it, later := v.items[i], symbolic
		if !IsLiteral(it.key) {
			later, symbolic = v.items[i+1:], append(symbolic, it)
		}
		if it.many {
			continue
		}
		if comparisons += len(later); comparisons > maxKeyComparisons {
			items[i].when = e.logic.And(it.when, e.undecided("unshadowed", v, e.int(i)))
			continue
		}
		for _, rival := range later {
			_, here := e.entry(rival, it.key, items[i].when)
			items[i].when = e.logic.Without(items[i].when, here)
		}
	}
	return items
}

func (e *Evaluation) keysMayCoincide(items []item) bool {
	if len(items) > 4*maxCountedItems {
		return true
	}
	for i, a := range items {
		for _, b := range items[:i] {
			if e.logic.And(a.when, b.when) != never && !e.differ(a.key, b.key) {
				return true
			}
		}
	}
	return false
}
