package hclscan

import "github.com/hashicorp/hcl/v2/hclsyntax"

// splatElement is the name that a splat binds. No identifier is empty.
const splatElement = ""

// turn is one pass of a loop.
type turn struct {
	item
	key, value *cell
}

// turns lists the passes of a loop over every alternative of a collection.
func (f *faults) turns(collection Value) []turn {
	e := f.e
	var turns []turn
	for _, o := range f.sound(always, collection) {
		v := o.value
		if v.kind != kindList && v.kind != kindMap && v.kind != kindUnknown {
			f.add(o.when, e.fail("a loop runs over null or a value that is no collection").marked(v.trail))
			continue
		}
		f.unlessNull(o)
		counted := true
		for position, it := range e.itemsOf(o.when, v) {
			t := turn{item: it, value: &cell{compute: func() Value { return e.valueOf(it) }}}
			counted = counted && !it.many && !it.loose
			switch {
			case v.kind != kindList:
				t.key = ready(e.String(it.key).with(it.keyTrail))
			case v.flavor == set:
				t.key = t.value
			case counted:
				t.key = &cell{compute: func() Value { return e.int(position) }}
			default:
				t.key = ready(e.someIndex(e.opaque("index", v, e.int(position)).symbol, it.many))
			}
			counted = counted && it.when == o.when
			turns = append(turns, t)
		}
	}
	return turns
}

func (e *Evaluation) someIndex(s *symbol, many bool) Value {
	s.natural, s.notNull, s.summary = true, true, s.summary || many
	return s.value()
}

func (e *Evaluation) comprehension(x *hclsyntax.ForExpr, s *scope) Value {
	f := e.newFaults()
	var items []item
	for _, t := range f.turns(e.eval(x.CollExpr, s)) {
		inner := s.bind(x.ValVar, t.value)
		if x.KeyVar != "" {
			inner = inner.bind(x.KeyVar, t.key)
		}
		when := t.when
		if x.CondExpr != nil {
			when = f.test(when, e.eval(x.CondExpr, inner)).yes
		}
		if when == never {
			continue
		}
		value := e.later(x.ValExpr, inner)
		if x.KeyExpr == nil {
			items = append(items, item{when: when, many: t.many, loose: t.loose, cell: value})
			continue
		}
		for _, it := range f.keys(when, e.eval(x.KeyExpr, inner)) {
			it.many, it.loose, it.cell = t.many, t.loose, value
			items = append(items, it)
		}
	}
	switch {
	case x.KeyExpr == nil:
		return f.or(e.settled(e.list(structural, items)))
	case x.Group:
		return f.or(e.settled(e.grouped(items)))
	}
	b := mapBuilder{e: e}
	for _, it := range items {
		it.many = it.many && !IsLiteral(it.key)
		b.add(it)
	}
	for _, when := range b.repeated {
		if when != never {
			f.add(when, e.fail("a for expression gives the same key twice"))
		}
	}
	result := b.value(structural)
	if result.kind == kindMap {
		result.distinct = true
	}
	return f.or(e.settled(result))
}

// grouped gathers the values of equal keys into lists.
func (e *Evaluation) grouped(items []item) Value {
	var entries []item
	groups := map[string][]item{}
	for _, it := range items {
		if _, seen := groups[it.key]; !seen {
			entries = append(entries, it)
		}
		groups[it.key] = append(groups[it.key], it.keyless())
	}
	b := mapBuilder{e: e}
	for _, entry := range entries {
		for _, it := range groups[entry.key] {
			entry.when = e.logic.Or(entry.when, it.when)
		}
		entry.many = entry.many && !IsLiteral(entry.key)
		entry.cell = ready(e.settled(e.list(structural, groups[entry.key])))
		b.add(entry)
	}
	result := b.value(structural)
	if result.kind == kindMap && result.symbolic && e.keysMayCoincide(result) {
		return e.opaque("group", result)
	}
	return result
}

func (e *Evaluation) splat(x *hclsyntax.SplatExpr, s *scope) Value {
	return e.each(e.eval(x.Source, s), func(source Value) Value {
		var items []item
		result := structural
		switch source.kind {
		case kindNull:
		case kindList:
			items, result = e.itemsOf(always, source), min(source.flavor, uniform)
		case kindUnknown:
			items = []item{e.splatOfUnknown(source)}
		default:
			items = []item{{cell: ready(source)}}
		}
		for i, it := range items {
			element := &cell{compute: func() Value { return e.valueOf(it) }}
			items[i] = item{when: it.when, many: it.many, loose: it.loose, cell: e.later(x.Each, s.bind(splatElement, element))}
		}
		return e.settled(e.list(result, items))
	})
}

// splatOfUnknown allows for an unknown that is no list, which a splat wraps in one.
func (e *Evaluation) splatOfUnknown(v Value) item {
	s, it := v.symbol, e.representative(v)
	switch {
	case s.typ == nil || s.typ.kind == typeAny:
		it.when = e.logic.Or(it.when, e.logic.Without(e.atom("single"+s.token, s), e.isNullSymbol(s)))
	case s.typ.kind != typeList && s.typ.kind != typeSet && s.typ.kind != typeTuple:
		it = item{when: e.logic.Not(e.isNullSymbol(s)), cell: ready(v)}
	}
	return it
}
