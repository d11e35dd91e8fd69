package hclscan

import "github.com/zclconf/go-cty/cty"

// fromCty converts a known value, or what is known of one.
func (e *Evaluation) fromCty(v cty.Value) Value {
	switch t := v.Type(); {
	case !v.IsKnown():
		return e.Unknown("the value is known only after apply")
	case v.IsNull():
		return e.Null()
	case t == cty.String:
		return e.String(outside(v.AsString()))
	case t == cty.Number:
		return e.number(v.AsBigFloat())
	case t == cty.Bool:
		return e.bool(v.True())
	case t.IsObjectType() || t.IsMapType():
		b := mapBuilder{e: e}
		for key, element := range v.Elements() {
			b.add(item{key: outside(key.AsString()), cell: e.delay(func() Value { return e.fromCty(element) })})
		}
		return b.value(flavorOf(t))
	default:
		var items []item
		for _, element := range v.Elements() {
			items = append(items, item{cell: e.delay(func() Value { return e.fromCty(element) })})
		}
		return e.list(flavorOf(t), items)
	}
}

// Known converts a value from a plan or a state, and marks it secret.
func (e *Evaluation) Known(v cty.Value) Value { return e.fromCty(v).Secret() }

func flavorOf(t cty.Type) flavor {
	switch {
	case t.IsSetType():
		return set
	case t.IsListType() || t.IsMapType():
		return uniform
	}
	return structural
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
