package funcs

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func setUnion(c *call) symbolic.Value {
	f := c.NewFailureSet()
	var items []symbolic.Item
	for _, arg := range c.args {
		items = append(items, f.Unified(f.Elements(arg))...)
	}
	return f.OrValue(c.Set(f.Unified(items)))
}

// filterSet keeps the first set's elements that are in all the others, or in none.
func (c *call) filterSet(shared bool) symbolic.Value {
	f := c.NewFailureSet()
	sets := make([][]symbolic.Item, len(c.args))
	for i, arg := range c.args {
		sets[i] = f.Unified(f.Elements(arg))
	}
	all := f.OfOneType(slices.Concat(sets...))
	for i, items := range sets {
		sets[i], all = f.Spread(all[:len(items)]), all[len(items):]
	}
	items := sets[0]
	for _, others := range sets[1:] {
		for i, it := range items {
			if found := c.among(others, it.Lazy.Value, c.Equal); shared {
				items[i].When = c.Logic.And(it.When, found)
			} else {
				items[i].When = c.Logic.Without(it.When, found)
			}
		}
	}
	return f.OrValue(c.Set(c.ItemsUnder(logic.Always, items, nil)))
}

func setProduct(c *call, args []symbolic.Value) symbolic.Value {
	f := c.NewFailureSet()
	type row struct {
		symbolic.Item
		columns []symbolic.Item
	}
	rows := []row{{}}
	ordered, anySet := true, false
	for _, arg := range args {
		column := f.Unified(f.Elements(arg))
		kind := arg.TypeKind()
		ordered, anySet = ordered && kind != configs.TypeSet && kind != configs.TypeAny, anySet || kind == configs.TypeSet
		if len(rows)*len(column) > symbolic.MaxElements {
			return c.TooManyElements()
		}
		var longer []row
		for _, r := range rows {
			for _, it := range c.NestedIn(r.Item, column) {
				c.Spend(len(r.columns))
				longer = append(longer, row{it, append(slices.Clip(r.columns), symbolic.Item{Lazy: it.Lazy})})
			}
		}
		rows = longer
	}
	items := make([]symbolic.Item, len(rows))
	for i, r := range rows {
		items[i] = symbolic.Item{When: r.When, Many: r.Many, Loose: r.Loose || (!ordered && len(rows) > 1), Lazy: symbolic.Ready(c.List(symbolic.FlavorUnsettled, r.columns))}
	}
	if anySet {
		return f.OrValue(c.Set(items))
	}
	return f.OrValue(c.List(symbolic.FlavorUniform, items))
}
