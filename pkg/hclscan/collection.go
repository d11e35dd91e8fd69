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
			f.several = f.several || it.many
			f.sound(it.when, it.cell.value)
		}
	}
	return f.or(v)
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
	case v.symbolic && !v.distinct:
		items = e.sortByKey(e.unshadowed(v))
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

func (it item) keyless() item {
	it.key, it.keyTrail, it.rest = "", nil, nil
	return it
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
	for _, it := range e.unshadowed(v) {
		switch {
		case it.many || (it.when != always && len(exactly) > maxCountedItems):
			open = e.logic.Or(open, e.presence(it))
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
		c.add(e.logic.Without(when, open), e.int(certain+n))
	}
	return c.value()
}

// maxCountedItems bounds the doubtful items that are counted one by one.
const maxCountedItems = 12
