package symbolic

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// FromCty converts a known value, or what is known of one.
func (cx *Context) FromCty(v cty.Value) Value {
	switch t := v.Type(); {
	case !v.IsKnown():
		return cx.Symbols.Unknown("the value is known only after apply")
	case v.IsNull():
		return cx.Null()
	case t == cty.String:
		return cx.String(configs.SanitizeUTF8(v.AsString()))
	case t == cty.Number:
		return cx.Number(v.AsBigFloat())
	case t == cty.Bool:
		return cx.Bool(v.True())
	case t.IsObjectType() || t.IsMapType():
		b := NewMapBuilder(cx)
		for key, element := range v.Elements() {
			b.Add(Item{Key: configs.SanitizeUTF8(key.AsString()), Lazy: cx.Delay(func() Value { return cx.FromCty(element) })})
		}
		return b.Value(flavorOf(t))
	default:
		var items []Item
		for _, element := range v.Elements() {
			items = append(items, Item{Lazy: cx.Delay(func() Value { return cx.FromCty(element) })})
		}
		return cx.List(flavorOf(t), items)
	}
}

func flavorOf(t cty.Type) Flavor {
	switch {
	case t.IsSetType():
		return FlavorSet
	case t.IsListType() || t.IsMapType():
		return FlavorUniform
	}
	return FlavorStructural
}

// ToCty converts a value if all of it is known and literal.
func (cx *Context) ToCty(v Value) (cty.Value, bool) {
	cx.Descend()
	defer func() { cx.Ascend() }()
	switch v.Kind {
	case KindNull:
		return cty.NullVal(cty.DynamicPseudoType), true
	case KindBool:
		return cty.BoolVal(v.Truth), true
	case KindNumber:
		return cty.NumberVal(v.Number), true
	case KindString:
		cx.Spend(len(v.Text) / budget.BytesPerStep)
		if !shapematch.IsLiteral(v.Text) {
			return cty.NilVal, false
		}
		return cty.StringVal(v.Text), true
	}
	if !v.Listable() {
		return cty.NilVal, false
	}
	elements := make([]cty.Value, len(v.Items))
	for i, it := range v.Items {
		var ok bool
		if elements[i], ok = cx.ToCty(cx.Force(it.Lazy)); !ok {
			return cty.NilVal, false
		}
	}
	if v.Kind == KindList {
		return cty.TupleVal(elements), true
	}
	attributes := make(map[string]cty.Value, len(elements))
	for i, it := range v.Items {
		attributes[it.Key] = elements[i]
	}
	return cty.ObjectVal(attributes), true
}
