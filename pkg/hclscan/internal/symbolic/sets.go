package symbolic

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// WithoutRepeats keeps only the first of equal items, as distinct does. The items must come from
// [FailureSet.Spread].
func (cx *Context) WithoutRepeats(items []Item) []Item {
	var kept, others []Item
	// Literal scalars are found by their text; only the rest need comparing in pairs.
	seen := map[string]logic.Formula{}
	for _, it := range items {
		v := it.Lazy.Value
		literal := v.IsScalar() && shapematch.IsLiteral(v.Text)
		if it.Many {
			// Its first elements may be repeats, and a literal is left only once.
			if it.Loose = true; literal {
				it.When, it.Many = cx.forAnyElement(it.When), false
			}
		}
		rivals := kept
		if literal {
			rivals = others
			id := cx.Symbols.identity(v)
			before, ok := seen[id]
			if !ok {
				before = logic.Never
			}
			seen[id] = cx.Logic.Or(before, it.When)
			it.When = cx.Logic.Without(it.When, before)
		}
		for _, rival := range rivals {
			if both := cx.Logic.And(it.When, rival.When); both != logic.Never && !it.Many && !rival.Many {
				it.When = cx.Logic.Without(it.When, cx.Logic.And(both, cx.Equal(v, rival.Lazy.Value)))
			}
			cx.Spend(1)
		}
		if it.When != logic.Never {
			kept = append(kept, it)
			if !literal {
				others = append(others, it)
			}
		}
	}
	return kept
}

// Set makes a set in Terraform's order. The items must come from [FailureSet.Spread].
func (cx *Context) Set(items []Item) Value {
	var nulls, others []Item
	numeric, scalar := true, true
	for _, it := range cx.WithoutRepeats(items) {
		v := it.Lazy.Value
		if v.Kind == KindNull {
			nulls = append(nulls, it)
			continue
		}
		others = append(others, it)
		numeric, scalar = numeric && v.Kind == KindNumber, scalar && (v.IsScalar() || v.Kind == KindUnknown)
	}
	switch {
	case numeric:
		slices.SortStableFunc(others, func(a, b Item) int { return a.Lazy.Value.Number.Cmp(b.Lazy.Value.Number) })
	case scalar:
		others = cx.SortByText(others)
	case len(others) > 1:
		loosen(others)
	}
	return cx.List(FlavorSet, append(others, nulls...))
}

// SortByText sorts scalars and unknowns. The items must come from [FailureSet.Spread].
func (cx *Context) SortByText(items []Item) []Item {
	for i := range items {
		items[i].Key, items[i].Loose = ScalarText(items[i].Lazy.Value), false
	}
	items = cx.sortByKey(items)
	for i := range items {
		items[i].Key = ""
	}
	return items
}
