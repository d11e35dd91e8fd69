package funcs

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// These functions rearrange elements, each of which keeps its history.

// asList gives the elements of a list or set one type.
func (c *call) asList(v symbolic.Value) symbolic.Value { return c.convertTo(configs.TypeList, v) }

func chunkList(c *call) symbolic.Value {
	return c.MapCombinations([]symbolic.Value{c.asList(c.args[0]), c.ToNumber(c.args[1])}, func(args []symbolic.Value) symbolic.Value {
		list := args[0]
		size, whole := args[1].WholeNumber()
		switch {
		case list.Kind == symbolic.KindNull || (args[1].Kind != symbolic.KindUnknown && (!whole || size < 0)):
			return c.invalid("needs a list and a whole number from 0 up")
		case !whole || !list.Listable():
			return c.unknown(args...)
		case size == 0:
			size = max(1, len(list.Items))
		}
		var chunks []symbolic.Value
		for chunk := range slices.Chunk(c.ItemsOf(logic.Always, list), size) {
			chunks = append(chunks, c.List(symbolic.FlavorUniform, chunk))
		}
		return c.ListOf(chunks...)
	})
}

func matchKeys(c *call) symbolic.Value {
	return c.MapCombinations([]symbolic.Value{c.asList(c.args[0]), c.asList(c.args[1]), c.asList(c.args[2])}, func(args []symbolic.Value) symbolic.Value {
		values, keys, sought := args[0], args[1], args[2]
		switch {
		case slices.ContainsFunc(args, func(v symbolic.Value) bool { return v.Kind == symbolic.KindNull }):
			return c.invalid("gets null")
		case !values.Listable() || !keys.Listable() || !sought.Listable():
			return c.unknown(args...)
		case len(values.Items) != len(keys.Items):
			return c.invalid("needs as many keys as values")
		}
		// Keys and those sought get one type.
		both := c.asList(c.List(symbolic.FlavorStructural, slices.Concat(keys.Items, sought.Items)))
		return c.Map(both, func(both symbolic.Value) symbolic.Value {
			if !both.Listable() {
				return c.unknown(args...)
			}
			items := c.ItemsOf(logic.Always, values)
			for i := range items {
				items[i].When = c.among(both.Items[len(items):], c.ValueOf(both.Items[i]), c.Equal)
			}
			return c.List(symbolic.FlavorUniform, c.ItemsUnder(logic.Always, items, nil))
		})
	})
}

func transpose(c *call, args []symbolic.Value) symbolic.Value {
	lists := args[0]
	if lists.Kind == symbolic.KindNull || !lists.TypeKind().ConvertsTo(configs.TypeMap) {
		return c.invalid("needs a map of lists")
	}
	if !lists.Listable() {
		return c.unknown(args...)
	}
	f := c.NewFailureSet()
	var swapped []symbolic.Item
	for _, entry := range c.ItemsOf(logic.Always, lists) {
		for _, element := range f.Elements(c.ValueOf(entry)) {
			for _, it := range f.Keys(element.When, c.ValueOf(element)) {
				it.Many, it.Loose, it.Lazy = element.Many, entry.Loose, symbolic.Ready(c.NormalizedString(entry.Key).WithTrail(entry.KeyTrail))
				if it.Many {
					return c.unknown(args...)
				}
				swapped = append(swapped, it)
			}
		}
	}
	return f.OrValue(c.Grouped(swapped))
}

// formatList formats once for each position in the lists among its arguments.
func formatList(c *call, args []symbolic.Value) symbolic.Value {
	if args[0].Kind == symbolic.KindNull || (!args[0].IsScalar() && args[0].Kind != symbolic.KindUnknown) {
		return c.invalid("needs a format")
	}
	lists := map[int][]symbolic.Item{}
	var positions []symbolic.Item
	for i, arg := range args {
		kind := arg.TypeKind()
		if arg.Kind == symbolic.KindUnknown && i > 0 && (kind == configs.TypeAny || (kind.IsSequence() && !arg.Symbol.NotNull)) {
			// Whatever is no list is formatted once.
			return c.unknown(args...)
		}
		if i == 0 || arg.Kind == symbolic.KindNull || !kind.IsSequence() {
			continue
		}
		items := c.ItemsOf(logic.Always, arg)
		if len(lists) > 0 && (slices.ContainsFunc(items, symbolic.Item.Uncertain) || slices.ContainsFunc(positions, symbolic.Item.Uncertain)) {
			return c.unknown(args...)
		}
		if len(lists) > 0 && len(items) != len(positions) {
			return c.invalid("gets lists of different lengths")
		}
		lists[i], positions = items, items
	}
	if len(lists) == 0 {
		positions = []symbolic.Item{{}}
	}
	results := make([]symbolic.Item, len(positions))
	for n, it := range positions {
		row := slices.Clone(args)
		for i := range row {
			if items, isList := lists[i]; isList {
				row[i] = c.ValueOf(items[n])
			}
		}
		results[n] = symbolic.Item{When: it.When, Many: it.Many, Loose: it.Loose, Lazy: symbolic.Ready(c.MapCombinations(row, c.formatOne))}
	}
	return c.WithFailures(c.List(symbolic.FlavorUniform, results))
}

func (c *call) formatOne(args []symbolic.Value) symbolic.Value {
	one := *c
	one.function = c.library.table["format"]
	return formatText(&one, args)
}
