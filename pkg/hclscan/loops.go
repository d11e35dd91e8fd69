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
		if v.kind == kindNull || v.typeKind().isPrimitive() {
			f.add(o.when, e.fail("a loop runs over null or a value that is no collection").marked(v.trail))
			continue
		}
		if f.unlessNull(o); v.typeKind() == typeAny {
			f.mayFail("loop", v)
		}
		counted := true
		for position, it := range e.itemsOf(o.when, v) {
			t := turn{item: it, value: &cell{compute: func() Value { return e.valueOf(it) }}}
			counted = counted && !it.many && !it.loose
			f.several = f.several || it.many
			switch kind := v.typeKind(); {
			case kind == typeSet:
				t.key = t.value
			case kind.isMapping():
				t.key = ready(e.text(it.key).with(it.keyTrail))
			case v.kind == kindUnknown:
				key := e.symbolAt(it.key)
				if kind != typeAny {
					key = e.view(key, &typeSpec{kind: typeNumber})
				}
				t.key = ready(key.value().with(it.keyTrail))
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
	collection := e.eval(x.CollExpr, s)
	turns := f.turns(collection)
	var pass renaming
	if f.several {
		pass = e.anotherElement()
	}
	var items []item
	for _, t := range turns {
		if t.many && s.many {
			// An outer loop may run over the same elements.
			t.when, t.key, t.value = pass.formula(t.when), pass.cell(t.key), pass.cell(t.value)
		}
		inner := s.bind(x.ValVar, t.value)
		inner.many = inner.many || t.many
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
	return f.or(e.settled(f.uniquelyKeyed(items, pass)))
}

// uniquelyKeyed makes an object of items, and fails if two have one key.
func (f *faults) uniquelyKeyed(items []item, pass renaming) Value {
	e := f.e
	b := mapBuilder{e: e}
	for _, it := range items {
		b.addRepeated(it, pass)
	}
	for _, when := range b.repeated {
		if when != never {
			f.add(when, e.fail("a for expression gives the same key twice"))
		}
	}
	result := b.value(structural)
	if result.kind != kindMap {
		return result
	}
	if e.strict && (f.several || (result.symbolic && e.keysMayCoincide(result.items))) {
		f.mayFail("keys", result)
	}
	result.distinct = true
	return result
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
		literal := IsLiteral(entry.key)
		for _, it := range groups[entry.key] {
			if literal {
				it.when = e.presence(it)
			}
			entry.when, entry.many = e.logic.Or(entry.when, it.when), !literal && (entry.many || it.many)
		}
		entry.cell = ready(e.settled(e.list(structural, groups[entry.key])))
		b.add(entry)
	}
	result := b.value(structural)
	if result.kind == kindMap && result.symbolic && e.keysMayCoincide(result.items) {
		return e.mayFail(e.opaque("group", result))
	}
	return result
}

func (e *Evaluation) splat(x *hclsyntax.SplatExpr, s *scope) Value {
	return e.each(e.eval(x.Source, s), func(source Value) Value {
		var items []item
		f, result := e.newFaults(), structural
		if e.strict && (source.typeKind().isSequence() || (source.kind == kindNull && source.flavor == uniform)) {
			// Any other null gives no elements.
			f.add(e.isNull(source), e.fail("a splat runs over a null list"))
		}
		switch source.kind {
		case kindNull:
		case kindList:
			items, result = e.itemsOf(always, source), flavorFrom(source)
		case kindUnknown:
			items, result = []item{e.splatOfUnknown(source)}, unsettled
		default:
			items = []item{{cell: ready(source)}}
		}
		for i, it := range items {
			element := &cell{compute: func() Value { return e.valueOf(it) }}
			items[i] = item{when: it.when, many: it.many, loose: it.loose, cell: e.later(x.Each, s.bind(splatElement, element))}
		}
		return f.or(e.settled(e.list(result, items)))
	})
}

// splatOfUnknown allows for an unknown that is no list, which a splat wraps in one.
func (e *Evaluation) splatOfUnknown(v Value) item {
	s, it := v.symbol, e.representative(v)
	switch {
	case s.kind() == typeAny:
		it.when = e.logic.Or(it.when, e.logic.Without(e.atom("single"+s.token, s), e.isNullSymbol(s)))
	case !s.kind().isSequence():
		it = item{when: e.logic.Not(e.isNullSymbol(s)), cell: ready(v)}
	}
	return it
}
