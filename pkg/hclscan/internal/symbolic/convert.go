package symbolic

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// ToString converts as Terraform does where it needs a string. Null stays null.
func (cx *Context) ToString(v Value) Value {
	return cx.Map(v, func(v Value) Value {
		switch v.Kind {
		case KindBool, KindNumber:
			return cx.String(ScalarText(v)).WithTrail(v.Trail)
		case KindList, KindMap:
			return cx.Fail("a string is needed here, not a collection").WithTrail(v.Trail)
		case KindUnknown:
			return cx.convertUnknown(v, &configs.Type{Kind: configs.TypeString})
		}
		return v
	})
}

// ToNumber converts as Terraform does where it needs a number. Null stays null.
func (cx *Context) ToNumber(v Value) Value {
	return cx.Map(v, func(v Value) Value {
		switch v.Kind {
		case KindNumber, KindNull:
			return v
		case KindUnknown:
			return cx.convertUnknown(v, &configs.Type{Kind: configs.TypeNumber})
		case KindString:
			if !shapematch.IsLiteral(v.Text) || len(v.Text) > source.MaxDigits {
				return cx.textAsNumber(v)
			}
			if n, err := cty.ParseNumberVal(v.Text); err == nil {
				return cx.FromCty(n).WithTrail(v.Trail)
			}
		}
		return cx.Fail("a number is needed here").WithMarks(v.Trail)
	})
}

// textAsNumber makes a new unknown, unrelated to the text in comparisons: "1" and "01" differ, but their
// numbers do not.
func (cx *Context) textAsNumber(v Value) Value {
	return cx.MayFail(cx.Symbols.UnknownResult("tonumber", v).OfType(configs.TypeNumber))
}

// ToBool converts as Terraform does where it needs true or false. Null stays null.
func (cx *Context) ToBool(v Value) Value {
	if v.Kind == KindChoice && !slices.ContainsFunc(v.Options, func(o Option) bool { return o.Value.Kind != KindBool }) {
		return v
	}
	return cx.Map(v, func(v Value) Value {
		switch v.Kind {
		case KindBool, KindNull:
			return v
		case KindUnknown:
			return cx.convertUnknown(v, &configs.Type{Kind: configs.TypeBool})
		case KindString:
			return cx.textAsBool(v.Text).WithTrail(v.Trail)
		}
		return cx.Fail("true or false is needed here").WithMarks(v.Trail)
	})
}

func (cx *Context) textAsBool(text string) Value {
	yes := cx.Logic.Or(cx.Symbols.SameText(text, "true"), cx.Symbols.SameText(text, "1"))
	if yes == logic.Always {
		return cx.Bool(true)
	}
	no := cx.Logic.Or(cx.Symbols.SameText(text, "false"), cx.Symbols.SameText(text, "0"))
	return cx.Either(cx.Logic.Or(yes, no), cx.BoolWhere(yes), cx.Fail("true or false is needed here"))
}

// Convert gives v a type, as far as anything reads it. s is where the type's
// defaults were written.
func (cx *Context) Convert(v Value, t *configs.Type, s Scope) Value {
	switch t.Kind {
	case configs.TypeAny:
		return v
	case configs.TypeString:
		return cx.ToString(v)
	case configs.TypeNumber:
		return cx.ToNumber(v)
	case configs.TypeBool:
		return cx.ToBool(v)
	}
	return cx.Map(v, func(v Value) Value {
		wantsMap := t.Kind.IsMapping()
		switch {
		case v.Kind == KindUnknown:
			return cx.convertUnknown(v, t)
		case v.Kind == KindNull:
			return nullOf(t).WithTrail(v.Trail)
		case v.Opaque != nil && t.Kind == configs.TypeMap:
			return v
		case v.Kind == KindMap && t.Kind == configs.TypeObject:
			return cx.WithFailures(cx.toObject(v, t, s)).WithTrail(v.Trail)
		case v.Kind == KindList && t.Kind == configs.TypeTuple:
			return cx.toTuple(v, t, s)
		case (v.Kind == KindMap && wantsMap) || (v.Kind == KindList && !wantsMap):
			return cx.ToCollection(v, t, s)
		}
		return cx.Fail("a value does not have its variable's type").WithMarks(v.Trail)
	})
}

// nullOf is null with a type. It records only whether that is a sequence, since a splat fails on a null
// list and gives no elements for any other null.
func nullOf(t *configs.Type) Value {
	null := &Node{Kind: KindNull}
	if t.Kind.IsSequence() {
		null.Flavor = FlavorUniform
	}
	return Value{Node: null}
}

// converted is the item with its value converted to t when that is first read.
func (cx *Context) converted(it Item, t *configs.Type, s Scope) Item {
	if t.Kind != configs.TypeAny {
		from := it
		it.Lazy, it.Via = cx.Delay(func() Value { return cx.Convert(cx.ValueOf(from), t, s) }), nil
	}
	return it
}

// ToCollection converts a list or a map to the list, set or map type t.
func (cx *Context) ToCollection(v Value, t *configs.Type, s Scope) Value {
	cx.Spend(len(v.Items))
	f := cx.NewFailureSet()
	items := make([]Item, len(v.Items))
	for i, it := range v.Items {
		items[i] = cx.converted(it, t.Element, s)
	}
	if t.Kind == configs.TypeSet {
		return f.OrValue(cx.Set(f.Unified(items))).Through(v.Trail)
	}
	if t.Element.Kind == configs.TypeAny {
		items = f.OfOneType(items)
	}
	n := *v.Node
	n.Flavor, n.Contents = FlavorUniform, &Contents{Items: items, Index: v.Index}
	return f.OrValue(cx.WithFailures(Value{Node: &n})).WithTrail(v.Trail)
}

func (cx *Context) toTuple(v Value, t *configs.Type, s Scope) Value {
	if !v.Exact {
		return v
	}
	if len(v.Items) != len(t.Elements) {
		return cx.Fail("a tuple has the wrong length").WithMarks(v.Trail)
	}
	items := make([]Item, len(v.Items))
	for i, it := range v.Items {
		items[i] = cx.converted(it, t.Elements[i], s)
	}
	return cx.WithFailures(cx.List(FlavorStructural, items)).WithTrail(v.Trail)
}

func (cx *Context) toObject(v Value, t *configs.Type, s Scope) Value {
	b := NewMapBuilder(cx)
	b.Expect(len(t.Attributes))
	for i := range t.Attributes {
		attribute := &t.Attributes[i]
		b.Add(Item{Key: attribute.Name, Lazy: cx.Delay(func() Value {
			value, has := cx.Lookup(v.WithTrail(nil), attribute.Name)
			if has != logic.Always && attribute.Optional {
				value = cx.Either(has, value, cx.Null())
			} else if has != logic.Always {
				value = cx.Either(has, value, cx.Fail("the required attribute "+attribute.Name+" is missing"))
			}
			if attribute.Default != nil {
				value = cx.OrDefault(value, func() Value { return s.Eval(attribute.Default) })
			}
			return cx.Convert(value, attribute.Type, s)
		})})
	}
	object := b.Value(FlavorStructural)
	if object.Kind == KindMap {
		object.Provided = v.Provided
	}
	return object
}

// OrDefault puts a default in the place of null.
func (cx *Context) OrDefault(v Value, fallback func() Value) Value {
	return cx.Map(v, func(v Value) Value {
		if null := cx.Symbols.IsNull(v); null != logic.Never {
			return cx.Either(null, fallback(), v)
		}
		return v
	})
}

// convertUnknown gives an unknown a type.
func (cx *Context) convertUnknown(v Value, t *configs.Type) Value {
	s := v.Symbol
	from := s.Kind()
	fromText := from == configs.TypeString && s.Origin().Kind() != t.Kind
	var result Value
	switch {
	case from == t.Kind && t.IsPrimitive():
		return v
	case !from.ConvertsTo(t.Kind):
		result = cx.Fail("a value has the wrong type").WithTrail(v.Trail)
	case fromText && t.Kind == configs.TypeBool:
		result = cx.textAsBool(s.Token).WithMarks(v.Trail)
	case fromText && t.Kind == configs.TypeNumber:
		result = cx.textAsNumber(v)
	case t.Kind == configs.TypeSet && from != configs.TypeSet:
		result = cx.unlessMisfit(v, t.Kind, cx.List(FlavorSet, []Item{cx.converted(cx.Symbols.Representative(v).Keyless(), t.Element, nil)}))
	default:
		return cx.unlessMisfit(v, t.Kind, cx.Symbols.View(s, t).ValueLike(v))
	}
	return cx.Either(cx.Symbols.IsNull(v), nullOf(t).WithTrail(v.Trail), result)
}

// unlessMisfit returns result. Inside try and can it adds a failure for where the unknown v does not
// convert to kind.
func (cx *Context) unlessMisfit(v Value, kind configs.TypeKind, result Value) Value {
	if !cx.InTry {
		return result
	}
	return cx.Either(cx.Symbols.Misfit(v.Symbol, kind), cx.Fail("a value has the wrong type"), result)
}
