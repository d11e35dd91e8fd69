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
		case kindUnknown:
			return e.convertUnknown(v, &typeSpec{kind: typeString})
		}
		return v
	})
}

func (e *Evaluation) toNumber(v Value) Value {
	return e.each(v, func(v Value) Value {
		switch v.kind {
		case kindNumber, kindNull:
			return v
		case kindUnknown:
			return e.convertUnknown(v, &typeSpec{kind: typeNumber})
		case kindString:
			if !IsLiteral(v.text) || len(v.text) > source.MaxDigits {
				return e.textAsNumber(v)
			}
			if n, err := cty.ParseNumberVal(v.text); err == nil {
				return e.fromCty(n).with(v.trail)
			}
		}
		return e.fail("a number is needed here").marked(v.trail)
	})
}

// textAsNumber is not its operand, since several texts spell one number.
func (e *Evaluation) textAsNumber(v Value) Value {
	return e.mayFail(e.opaque("tonumber", v).ofType(typeNumber))
}

// ofType declares that a newly derived unknown is not null, and has a primitive type.
func (v Value) ofType(kind typeKind) Value {
	if v.symbol.notNull = true; v.symbol.typ == nil {
		v.symbol.typ = &typeSpec{kind: kind}
	}
	return v
}

func (e *Evaluation) toBool(v Value) Value {
	if v.kind == kindChoice && !slices.ContainsFunc(v.options, func(o option) bool { return o.value.kind != kindBool }) {
		return v
	}
	return e.each(v, func(v Value) Value {
		switch v.kind {
		case kindBool, kindNull:
			return v
		case kindUnknown:
			return e.convertUnknown(v, &typeSpec{kind: typeBool})
		case kindString:
			return e.textAsBool(v.text).with(v.trail)
		}
		return e.fail("true or false is needed here").marked(v.trail)
	})
}

func (e *Evaluation) textAsBool(text string) Value {
	yes := e.logic.Or(e.sameText(text, "true"), e.sameText(text, "1"))
	if yes == always {
		return e.bool(true)
	}
	no := e.logic.Or(e.sameText(text, "false"), e.sameText(text, "0"))
	return e.either(e.logic.Or(yes, no), e.holds(yes), e.fail("true or false is needed here"))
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
		wantsMap := t.kind.isMapping()
		switch {
		case v.kind == kindUnknown:
			return e.convertUnknown(v, t)
		case v.kind == kindNull:
			return nullOf(t).with(v.trail)
		case v.resource != nil && t.kind == typeMap:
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

// nullOf keeps as much of a null's type as a splat observes.
func nullOf(t *typeSpec) Value {
	null := &node{kind: kindNull}
	if t.kind.isSequence() {
		null.flavor = uniform
	}
	return Value{node: null}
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
	f := e.newFaults()
	items := make([]item, len(v.items))
	for i, it := range v.items {
		items[i] = e.converted(it, t.element, s)
	}
	if t.kind == typeSet {
		return f.or(e.set(f.unified(items))).through(v.trail)
	}
	if t.element.kind == typeAny {
		items = f.ofOneType(items)
	}
	n := *v.node
	n.flavor, n.contents = uniform, &contents{items: items, index: v.index}
	return f.or(e.settled(Value{node: &n})).with(v.trail)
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
