package hclscan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
)

func (e *Evaluation) toString(v Value) Value {
	return e.each(v, func(v Value) Value {
		switch v.kind {
		case kindBool, kindNumber:
			return e.String(scalarText(v)).with(v.trail)
		case kindList, kindMap:
			return e.fail("a string is needed here, not a collection").with(v.trail)
		}
		return v
	})
}

func (e *Evaluation) toNumber(v Value) Value {
	return e.each(v, func(v Value) Value {
		switch v.kind {
		case kindNumber, kindNull, kindUnknown:
			return v
		case kindString:
			if !IsLiteral(v.text) || len(v.text) > source.MaxDigits {
				return e.mayFail(e.opaque("tonumber", v))
			}
			if n, err := cty.ParseNumberVal(v.text); err == nil {
				return e.fromCty(n).with(v.trail)
			}
		}
		return e.fail("a number is needed here").marked(v.trail)
	})
}

func (e *Evaluation) toBool(v Value) Value {
	if v.kind == kindChoice && !slices.ContainsFunc(v.options, func(o option) bool { return o.value.kind != kindBool }) {
		return v
	}
	return e.each(v, func(v Value) Value {
		switch {
		case v.kind == kindBool || v.kind == kindNull || v.kind == kindUnknown:
			return v
		case v.kind == kindString && (v.text == "true" || v.text == "1"):
			return e.bool(true).with(v.trail)
		case v.kind == kindString && (v.text == "false" || v.text == "0"):
			return e.bool(false).with(v.trail)
		case v.kind == kindString && (!e.Differ(v.text, "true") || !e.Differ(v.text, "false")):
			return e.mayFail(e.opaque("tobool", v))
		}
		return e.fail("true or false is needed here").marked(v.trail)
	})
}

// convert gives v a type, as far as anything reads it. s is where the type's
// defaults were written.
func (e *Evaluation) convert(v Value, t *typeSpec, s *scope) Value {
	switch t.kind {
	case typeAny:
		return v
	case typeString:
		return e.toString(v)
	case typeNumber:
		return e.toNumber(v)
	case typeBool:
		return e.toBool(v)
	}
	return e.each(v, func(v Value) Value {
		wantsMap := t.kind == typeMap || t.kind == typeObject
		switch {
		case v.kind == kindUnknown && t.kind == typeSet:
			return e.unknownSet(v)
		case v.kind == kindNull || v.kind == kindUnknown || (v.resource != nil && t.kind == typeMap):
			return v
		case v.kind == kindMap && t.kind == typeObject:
			return e.settled(e.toObject(v, t, s)).with(v.trail)
		case v.kind == kindList && t.kind == typeTuple:
			return e.toTuple(v, t, s)
		case (v.kind == kindMap && wantsMap) || (v.kind == kindList && !wantsMap):
			return e.toCollection(v, t, s)
		}
		return e.fail("a value does not have its variable's type").marked(v.trail)
	})
}

// unknownSet is the set of an unknown collection's elements.
func (e *Evaluation) unknownSet(v Value) Value {
	if v.symbol.typ != nil && v.symbol.typ.kind == typeSet {
		return v
	}
	elements := e.list(set, []item{e.representative(v).keyless()})
	return e.either(e.isNull(v), e.Null().with(v.trail), elements)
}

func (e *Evaluation) converted(it item, t *typeSpec, s *scope) item {
	if t.kind != typeAny {
		from := it
		it.cell, it.via = e.delay(func() Value { return e.convert(e.valueOf(from), t, s) }), nil
	}
	return it
}

func (e *Evaluation) toCollection(v Value, t *typeSpec, s *scope) Value {
	e.spend(len(v.items))
	element := t.element
	if element.kind == typeAny && mixesStrings(v.items) {
		element = &typeSpec{kind: typeString}
	}
	items := make([]item, len(v.items))
	for i, it := range v.items {
		items[i] = e.converted(it, element, s)
	}
	if t.kind == typeSet {
		f := e.newFaults()
		items = f.spread(items)
		if t.element.kind == typeAny && mixesStrings(items) {
			for i := range items {
				items[i].cell = ready(e.toString(items[i].cell.value))
			}
		}
		return f.or(e.set(items)).through(v.trail)
	}
	n := *v.node
	n.flavor, n.contents = uniform, &contents{items: items, index: v.index}
	return e.settled(Value{node: &n}).with(v.trail)
}

// mixesStrings reports whether Terraform would turn the items into strings to
// give them one type. It looks only at those already computed.
func mixesStrings(items []item) bool {
	strings, others := false, false
	for _, it := range items {
		if v := it.cell.value; v.node != nil {
			strings = strings || v.kind == kindString
			others = others || v.kind == kindNumber || v.kind == kindBool
		}
	}
	return strings && others
}

func (e *Evaluation) toTuple(v Value, t *typeSpec, s *scope) Value {
	if !v.exact {
		return v
	}
	if len(v.items) != len(t.elements) {
		return e.fail("a tuple has the wrong length").marked(v.trail)
	}
	items := make([]item, len(v.items))
	for i, it := range v.items {
		items[i] = e.converted(it, t.elements[i], s)
	}
	return e.settled(e.list(structural, items)).with(v.trail)
}

func (e *Evaluation) toObject(v Value, t *typeSpec, s *scope) Value {
	b := mapBuilder{e: e}
	b.contents.items = make([]item, 0, len(t.attributes))
	for i := range t.attributes {
		attribute := &t.attributes[i]
		b.add(item{key: attribute.name, cell: e.delay(func() Value {
			value, has := e.lookup(v.with(nil), attribute.name)
			if has != always && attribute.optional {
				value = e.either(has, value, e.Null())
			} else if has != always {
				value = e.either(has, value, e.fail("the required attribute "+attribute.name+" is missing"))
			}
			if attribute.fallback != nil {
				value = e.orDefault(value, func() Value { return e.eval(attribute.fallback, s) })
			}
			return e.convert(value, attribute.typ, s)
		})})
	}
	object := b.value(structural)
	if object.kind == kindMap {
		object.provided = v.provided
	}
	return object
}

// orDefault puts a default in the place of null.
func (e *Evaluation) orDefault(v Value, fallback func() Value) Value {
	return e.each(v, func(v Value) Value {
		if null := e.isNull(v); null != never {
			return e.either(null, fallback(), v)
		}
		return v
	})
}

// toCty converts a value if all of it is known and literal.
func (e *Evaluation) toCty(v Value) (cty.Value, bool) {
	e.descend()
	defer func() { e.depth-- }()
	switch v.kind {
	case kindNull:
		return cty.NullVal(cty.DynamicPseudoType), true
	case kindBool:
		return cty.BoolVal(v.truth), true
	case kindNumber:
		return cty.NumberVal(v.number), true
	case kindString:
		e.spend(len(v.text) / bytesPerStep)
		if !IsLiteral(v.text) {
			return cty.NilVal, false
		}
		return cty.StringVal(v.text), true
	}
	if !v.listable() {
		return cty.NilVal, false
	}
	elements := make([]cty.Value, len(v.items))
	for i, it := range v.items {
		var ok bool
		if elements[i], ok = e.toCty(e.force(it.cell)); !ok {
			return cty.NilVal, false
		}
	}
	if v.kind == kindList {
		return cty.TupleVal(elements), true
	}
	attributes := make(map[string]cty.Value, len(elements))
	for i, it := range v.items {
		attributes[it.key] = elements[i]
	}
	return cty.ObjectVal(attributes), true
}
