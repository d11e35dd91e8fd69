package funcs

import (
	"math/big"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func concat(c *call) symbolic.Value {
	f := c.NewFailureSet()
	var items []symbolic.Item
	allLists := true
	for _, arg := range c.args {
		items = append(items, inOrder(&f, arg)...)
		allLists = allLists && arg.Kind == symbolic.KindList && arg.Flavor == symbolic.FlavorUniform
	}
	if allLists {
		return f.OrValue(c.List(symbolic.FlavorUniform, f.OfOneType(items)))
	}
	return f.OrValue(c.List(symbolic.FlavorFrom(c.args...), items))
}

// inOrder lists the elements of an operand that must be a list or a tuple. Inside try and can, a set
// fails.
func inOrder(f *symbolic.FailureSet, v symbolic.Value) []symbolic.Item {
	if f.Context.InTry {
		for _, o := range f.Context.Branches(v) {
			if o.Value.TypeKind() == configs.TypeSet {
				f.Add(o.When, f.Context.Fail("a list is needed here, not a set"))
			}
		}
	}
	return f.Elements(v)
}

// expandUncertainList calls a function with "list...", where the list's length is
// not known. Only merge and concat keep what is known of it.
func (c *call) expandUncertainList(name string, list symbolic.Value) symbolic.Value {
	if name != "merge" && name != "concat" {
		return c.unknown(append(c.args, list)...)
	}
	f := c.NewFailureSet()
	var args []symbolic.Item
	for _, arg := range c.args {
		args = append(args, symbolic.Item{Lazy: symbolic.Ready(arg)})
	}
	args = append(args, f.Elements(list)...)
	if name == "merge" {
		return f.OrValue(merged(&f, args, symbolic.FlavorUnsettled))
	}
	var items []symbolic.Item
	none := logic.Always
	for _, arg := range f.Spread(args) {
		none = c.Logic.Without(none, c.Presence(arg))
		if f.Expect(symbolic.Option{When: arg.When, Value: arg.Lazy.Value}, configs.TypeList) {
			items = append(items, c.NestedIn(arg, f.Elements(arg.Lazy.Value))...)
		}
	}
	f.Add(none, c.invalid("gets no arguments"))
	return f.OrValue(c.List(symbolic.FlavorUnsettled, items))
}

func flatten(c *call) symbolic.Value {
	f := c.NewFailureSet()
	var flat []symbolic.Item
	var add func(items []symbolic.Item)
	add = func(items []symbolic.Item) {
		c.Descend()
		for _, it := range f.Spread(items) {
			switch v := it.Lazy.Value; {
			case len(flat) > symbolic.MaxElements:
			case v.Kind == symbolic.KindList:
				add(c.NestedIn(it, c.ItemsOf(logic.Always, v)))
			case v.Kind == symbolic.KindUnknown && v.Symbol.MayBeList():
				flat = append(flat, c.NestedIn(it, []symbolic.Item{c.flattenedUnknown(v)})...)
			default:
				flat = append(flat, it)
			}
		}
		c.Ascend()
	}
	add(f.Elements(c.args[0]))
	return f.OrValue(c.List(symbolic.FlavorStructural, flat))
}

// flattenedUnknown stands for whatever an unknown, list or not, adds to a flat list.
func (c *Caller) flattenedUnknown(v symbolic.Value) symbolic.Item {
	it := c.Symbols.Representative(v).Keyless()
	if t := v.Symbol.Type; t != nil && t.Element != nil && !it.Lazy.Value.Symbol.MayBeList() {
		it.When = c.Logic.Not(c.Symbols.IsEmpty(v.Symbol))
		return it
	}
	leaf := c.Symbols.Derive("flat"+v.Symbol.Token, v.Symbol)
	leaf.Summary = true
	it.When, it.Lazy = c.Symbols.Atom("flat"+v.Symbol.Token, v.Symbol), symbolic.Ready(leaf.Value())
	return it
}

func reverse(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := f.Elements(c.args[0])
	slices.Reverse(items)
	return f.OrValue(c.List(symbolic.FlavorFrom(c.args[0]), items))
}

func distinct(c *call) symbolic.Value {
	f := c.NewFailureSet()
	return f.OrValue(c.List(symbolic.FlavorUniform, c.WithoutRepeats(f.Unified(f.Elements(c.args[0])))))
}

func compact(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := f.Texts(f.Elements(c.args[0]))
	for i, it := range items {
		items[i].When = c.Logic.Without(it.When, c.isBlank(it.Lazy.Value))
	}
	return f.OrValue(c.List(symbolic.FlavorUniform, c.ItemsUnder(logic.Always, items, nil)))
}

func sortList(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := f.Texts(f.Elements(c.args[0]))
	for _, it := range items {
		if it.Lazy.Value.Kind == symbolic.KindNull {
			f.Add(it.When, c.invalid("gets a null element"))
		}
		f.UnlessNull(symbolic.Option{When: it.When, Value: it.Lazy.Value})
	}
	return f.OrValue(c.List(symbolic.FlavorUniform, c.SortByText(items)))
}

func wrappedElement(c *call, args []symbolic.Value) symbolic.Value {
	list := args[0]
	if list.Kind == symbolic.KindUnknown {
		element := c.Symbols.UnknownResult(c.name(), args...)
		element.Symbol.NotNull = list.Symbol.HasNoNulls
		return c.MayFail(element.WithHop(c.hop(symbolic.HopCut)))
	}
	if list.Kind != symbolic.KindList || list.Flavor == symbolic.FlavorSet {
		return c.invalid("needs a list")
	}
	return c.MapCombinations([]symbolic.Value{c.Length(list), c.ToNumber(args[1])}, func(v []symbolic.Value) symbolic.Value {
		length, counted := v[0].WholeNumber()
		position, whole := v[1].WholeNumber()
		switch {
		case counted && length == 0:
			return c.invalid("gets an empty list")
		case !whole && v[1].Kind != symbolic.KindUnknown:
			return c.invalid("needs a whole number")
		case whole && position == 0:
			return c.Element(list, 0)
		case !counted || !whole:
			return c.AnyElement(list, c.Symbols.UnknownResult("wrapped position", list, v[1]))
		}
		return c.Element(list, (position%length+length)%length)
	}).WithHop(c.hop(symbolic.HopIndex))
}

func onlyElement(c *call, args []symbolic.Value) symbolic.Value {
	list := args[0]
	if list.Kind == symbolic.KindUnknown {
		return c.unknown(list)
	}
	if list.Kind != symbolic.KindList {
		return c.invalid("needs a list")
	}
	f := c.NewFailureSet()
	several := slices.ContainsFunc(list.Items, func(it symbolic.Item) bool { return it.Many })
	if several {
		f.MayFail("one", list)
	}
	result := symbolic.NewChooser(c.Context)
	seen := logic.Never
	for _, it := range c.ItemsOf(logic.Always, list) {
		it = c.Selected(it, list, c.Int(0))
		// The elements that a Many item stands for may all be repeats, and gone.
		if twice := c.Logic.And(seen, it.When); twice != logic.Never && !several {
			f.Add(twice, c.invalid("gets more than one element"))
		}
		result.Add(c.Logic.Without(it.When, seen), c.ValueOf(it))
		seen = c.Logic.Or(seen, it.When)
	}
	result.Add(c.Logic.Not(seen), c.Null())
	return f.OrValue(result.Value()).WithHop(c.hop(symbolic.HopIndex))
}

func sliceList(c *call, args []symbolic.Value) symbolic.Value {
	list := args[0]
	if list.Kind == symbolic.KindUnknown {
		return c.unknown(args...)
	}
	if list.Kind != symbolic.KindList || list.Flavor == symbolic.FlavorSet {
		return c.invalid("needs a list")
	}
	return c.MapCombinations([]symbolic.Value{c.ToNumber(args[1]), c.ToNumber(args[2])}, func(bounds []symbolic.Value) symbolic.Value {
		start, startKnown := bounds[0].WholeNumber()
		end, endKnown := bounds[1].WholeNumber()
		switch {
		case (!startKnown && bounds[0].Kind != symbolic.KindUnknown) || (!endKnown && bounds[1].Kind != symbolic.KindUnknown):
			return c.invalid("needs whole numbers")
		case list.Exact && startKnown && endKnown:
			if start < 0 || start > end || end > len(list.Items) {
				return c.invalid("gets an index out of range")
			}
			return c.List(list.Flavor, list.Items[start:end]).Through(list.Trail)
		}
		// Any of the elements may be in the slice.
		items := c.ItemsOf(logic.Always, list)
		for i := range items {
			items[i].When = c.Logic.And(items[i].When, c.Symbols.UnknownTest("slice", list, bounds[0], bounds[1], c.Int(i)))
		}
		f := c.NewFailureSet()
		f.MayFail("slice", args...)
		return f.OrValue(c.List(list.Flavor, c.ItemsUnder(logic.Always, items, nil)))
	})
}

func sum(c *call, args []symbolic.Value) symbolic.Value {
	list := args[0]
	if list.Kind != symbolic.KindList && list.Kind != symbolic.KindUnknown {
		return c.invalid("needs a list")
	}
	if !list.Listable() {
		return c.unknown(list)
	}
	if len(list.Items) == 0 {
		return c.invalid("gets an empty list")
	}
	total := c.Int(0)
	for _, it := range c.ItemsOf(logic.Always, list) {
		total = c.MapCombinations([]symbolic.Value{total, c.ToNumber(c.ValueOf(it))}, func(v []symbolic.Value) symbolic.Value {
			switch {
			case v[1].Kind == symbolic.KindNull:
				return c.invalid("gets a null element")
			case v[0].Kind == symbolic.KindUnknown || v[1].Kind == symbolic.KindUnknown:
				return c.unknown(v...)
			}
			return c.Number(new(big.Float).Add(v[0].Number, v[1].Number)).WithMarks(v[0].Trail).WithMarks(v[1].Trail)
		})
	}
	return total
}

func lengthOf(c *call, args []symbolic.Value) symbolic.Value {
	switch v := args[0]; v.Kind {
	case symbolic.KindList, symbolic.KindMap:
		return c.Length(v).WithMarks(symbolic.DefaultMark(v.Trail, nil))
	case symbolic.KindString:
		return c.textLength(v).WithMarks(symbolic.DefaultMark(v.Trail, nil))
	case symbolic.KindUnknown:
		length := c.Symbols.UnknownResult("length", v).Symbol
		length.Natural, length.NotNull, length.LengthOf = true, true, v.Symbol
		f := c.NewFailureSet()
		f.UnlessNull(symbolic.Option{When: logic.Always, Value: v})
		if kind := v.Symbol.Kind(); kind == configs.TypeAny || kind == configs.TypeNumber || kind == configs.TypeBool {
			f.MayFail("length", v)
		}
		return f.OrValue(length.Value())
	}
	return c.invalid("needs a string or a collection")
}

func joinLists(c *call) symbolic.Value {
	f := c.NewFailureSet()
	list := c.args[1]
	if len(c.args) > 2 {
		var items []symbolic.Item
		for _, arg := range c.args[1:] {
			items = append(items, f.Elements(arg)...)
		}
		list = c.List(symbolic.FlavorStructural, items)
	}
	joined := c.Map(c.ToString(c.args[0]), func(separator symbolic.Value) symbolic.Value {
		if separator.Kind == symbolic.KindNull {
			return c.invalid("gets null")
		}
		f := c.NewFailureSet()
		f.UnlessNull(symbolic.Option{When: logic.Always, Value: separator})
		return f.OrValue(c.Join(symbolic.ScalarText(separator), list, c.hop(symbolic.HopCut)).WithMarks(separator.Trail))
	})
	return f.OrValue(joined)
}
