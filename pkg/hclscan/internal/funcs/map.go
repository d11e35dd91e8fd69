package funcs

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func lookupKey(c *call) symbolic.Value {
	return c.MapCombinations([]symbolic.Value{c.args[0], c.ToString(c.args[1])}, func(args []symbolic.Value) symbolic.Value {
		from, key := args[0], args[1]
		f := c.NewFailureSet()
		if !f.Expect(symbolic.Option{When: logic.Always, Value: from}, configs.TypeMap) || key.Kind == symbolic.KindNull {
			return c.invalid("needs a map and a key")
		}
		hop := symbolic.Picked(c.hop(symbolic.HopIndex), from, key.Text)
		if len(c.args) == 2 {
			return c.Attribute(from, symbolic.ScalarText(key)).WithHop(hop)
		}
		f.UnlessNull(symbolic.Option{When: logic.Always, Value: key})
		fallback := c.args[2]
		if c.InTry {
			// Elsewhere a default that fails matters only if it is used.
			f.Succeeding(logic.Always, fallback)
		}
		value, has := c.Lookup(from, symbolic.ScalarText(key))
		if has != logic.Never {
			value = value.WithHop(hop)
		}
		if has == logic.Always && !c.InTry {
			return value
		}
		if t := c.elementType(from); t != nil {
			if fallback = c.Convert(fallback, t, nil); c.InTry {
				f.Succeeding(logic.Always, fallback)
			}
		}
		return f.OrValue(c.Either(has, value, fallback.WithMarks(symbolic.DefaultMark(from.Trail, nil))))
	})
}

// elementType is the primitive type of a map's elements, or nil.
func (c *Caller) elementType(v symbolic.Value) *configs.Type {
	kind := configs.TypeAny
	switch {
	case v.Kind == symbolic.KindUnknown && v.Symbol.Kind() == configs.TypeMap:
		kind = v.Symbol.Type.Element.Kind
	case v.Contents != nil && v.Flavor == symbolic.FlavorUniform && len(v.Items) > 0:
		kind = c.Force(v.Items[0].Lazy).TypeKind()
	}
	if !kind.IsPrimitive() {
		return nil
	}
	return &configs.Type{Kind: kind}
}

func merge(c *call) symbolic.Value {
	f := c.NewFailureSet()
	args := make([]symbolic.Item, len(c.args))
	for i, arg := range c.args {
		args[i].Lazy = symbolic.Ready(arg)
	}
	return f.OrValue(merged(&f, args, symbolic.FlavorFrom(c.args...)))
}

func merged(f *symbolic.FailureSet, args []symbolic.Item, result symbolic.Flavor) symbolic.Value {
	cx := f.Context
	b := symbolic.NewMapBuilder(cx)
	args = f.Spread(args)
	var other symbolic.Renaming
	if f.Several {
		other = cx.AnotherElement()
	}
	var unordered []symbolic.Item
	for _, arg := range args {
		v := arg.Lazy.Value
		var entries []symbolic.Item
		switch {
		case v.Kind == symbolic.KindNull:
		case !v.TypeKind().ConvertsTo(configs.TypeMap):
			f.Add(cx.Logic.Without(arg.When, cx.Symbols.IsNull(v)), cx.Fail("merge() needs maps"))
		case v.Contents != nil:
			// The order of entries decides between keys that may coincide.
			entries = cx.ItemsUnder(logic.Always, v.Items, v.Trail)
		default:
			if entries = cx.ItemsOf(logic.Always, v); cx.InTry && v.Kind == symbolic.KindUnknown {
				f.Add(cx.Logic.And(arg.When, cx.Symbols.Misfit(v.Symbol, configs.TypeMap)), cx.Fail("merge() needs maps"))
			}
		}
		for _, it := range cx.NestedIn(arg, entries) {
			if b.AddRepeated(it, other); arg.Loose {
				unordered = append(unordered, it)
			}
		}
	}
	if len(unordered) > 1 && b.MayHaveReplaced() {
		// Any of these may have come last.
		for _, it := range unordered {
			it.When = cx.Logic.And(it.When, cx.Symbols.Atom(""))
			b.AddRepeated(it, other)
		}
	}
	return b.Value(result)
}

// entries lists the items of every alternative of a map.
func (c *call) entries(f *symbolic.FailureSet) []symbolic.Item {
	var items []symbolic.Item
	for _, o := range f.Succeeding(logic.Always, c.args[0]) {
		if f.Expect(o, configs.TypeMap) {
			items = append(items, c.ItemsOf(o.When, o.Value)...)
		}
	}
	return items
}

func mapKeys(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = symbolic.Item{When: it.When, Many: it.Many, Loose: it.Loose, Lazy: symbolic.Ready(c.NormalizedString(it.Key).WithTrail(it.KeyTrail))}
	}
	return f.OrValue(c.List(symbolic.FlavorFrom(c.args[0]), items))
}

func mapValues(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := c.entries(&f)
	for i, it := range items {
		items[i] = it.Keyless()
	}
	return f.OrValue(c.List(symbolic.FlavorFrom(c.args[0]), items))
}

func zipMap(c *call, args []symbolic.Value) symbolic.Value {
	for _, arg := range args {
		if arg.Kind != symbolic.KindList && arg.Kind != symbolic.KindUnknown {
			return c.invalid("needs two lists")
		}
	}
	if args[1].TypeKind() == configs.TypeSet {
		return c.invalid("needs its values in a list")
	}
	f := c.NewFailureSet()
	keys, values := f.Elements(args[0]), f.Elements(args[1])
	if args[0].Exact && args[1].Exact && len(keys) != len(values) {
		return c.invalid("gets lists of different lengths")
	}
	// Lists with the same doubts in the same places still pair up.
	paired := len(keys) == len(values)
	for i := 0; paired && i < len(keys); i++ {
		paired = keys[i].When == values[i].When && keys[i].Many == values[i].Many && !keys[i].Loose && !values[i].Loose
	}
	if !paired {
		return c.unknown(args...)
	}
	var other symbolic.Renaming
	if f.Several {
		// Nothing says that the two lists are as long, or in the same order.
		f.MayFail("zipmap", args...)
		other = c.AnotherElement()
	}
	b := symbolic.NewMapBuilder(c.Context)
	for i, key := range keys {
		if key.Many {
			values[i].Lazy = other.Lazy(values[i].Lazy)
		}
		for _, it := range f.Keys(key.When, c.ValueOf(key)) {
			it.Many, it.Lazy, it.Via = key.Many, values[i].Lazy, values[i].Via
			b.AddRepeated(it, other)
		}
	}
	return f.OrValue(b.Value(symbolic.FlavorFrom(args[1])))
}
