package hclscan

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// judge says under which condition a symbolic value is a given real one.
type judge struct {
	e *Evaluation
	// texts has the real text of the tokens that have one. Any other matches anything.
	texts map[string]string
}

func (j judge) admits(v symbolic.Value, actual any) logic.Formula {
	switch v.Kind {
	case symbolic.KindChoice:
		some := logic.Never
		for _, o := range v.Options {
			some = j.e.logic.Or(some, j.e.logic.And(o.When, j.admits(o.Value, actual)))
		}
		return some
	case symbolic.KindUnknown:
		if actual == nil {
			return j.e.symbols.IsNull(v)
		}
		if text, bound := j.texts[v.Symbol.Token]; bound && text != fmt.Sprint(actual) {
			return logic.Never
		}
		return j.e.logic.Not(j.e.symbols.IsNull(v))
	case symbolic.KindNull:
		return symbolic.TruthOf(actual == nil)
	}
	switch actual := actual.(type) {
	case bool:
		return symbolic.TruthOf(v.Kind == symbolic.KindBool && v.Truth == actual)
	case json.Number:
		return symbolic.TruthOf(v.Kind == symbolic.KindNumber && jsonNumber(v) == actual)
	case string:
		return symbolic.TruthOf(v.Kind == symbolic.KindString && j.spells(v.Text, actual))
	case []any:
		if v.Kind == symbolic.KindList {
			return j.admitsList(v.Items, actual)
		}
	case map[string]any:
		if v.Kind == symbolic.KindMap {
			keys := slices.Sorted(maps.Keys(actual))
			return j.admitsInAnyOrder(j.e.values.ItemsOf(logic.Always, v), len(keys), func(it symbolic.Item, i int) logic.Formula {
				if !j.spells(it.Key, keys[i]) {
					return logic.Never
				}
				return j.admits(j.e.values.ValueOf(it), actual[keys[i]])
			})
		}
	}
	return logic.Never
}

func (j judge) spells(text, actual string) bool {
	if shapematch.IsLiteral(text) {
		return text == actual
	}
	var expression strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = shapematch.CutToken(text)
		known, bound := j.texts[token]
		expression.WriteString(regexp.QuoteMeta(literal + known))
		if token != "" && !bound {
			expression.WriteString(".*")
		}
	}
	return regexp.MustCompile("(?s)^" + expression.String() + "$").MatchString(actual)
}

func (j judge) admitsList(items []symbolic.Item, actual []any) logic.Formula {
	l := j.e.logic
	fits := func(it symbolic.Item, i int) logic.Formula { return j.admits(j.e.values.ValueOf(it), actual[i]) }
	if slices.ContainsFunc(items, func(it symbolic.Item) bool { return it.Many || it.Loose }) {
		return j.admitsInAnyOrder(items, len(actual), fits)
	}
	// gave[n] holds where the items so far gave the first n elements.
	gave := slices.Repeat([]logic.Formula{logic.Never}, len(actual)+1)
	gave[0] = logic.Always
	for _, it := range items {
		for n := len(actual); n >= 0; n-- {
			gave[n] = l.Without(gave[n], it.When)
			if n > 0 && gave[n-1] != logic.Never {
				gave[n] = l.Or(gave[n], l.And(l.And(gave[n-1], it.When), fits(it, n-1)))
			}
		}
	}
	return gave[len(actual)]
}

// admitsInAnyOrder demands an item for each element, and an element for each single item.
func (j judge) admitsInAnyOrder(items []symbolic.Item, count int, fits func(symbolic.Item, int) logic.Formula) logic.Formula {
	l := j.e.logic
	all := logic.Always
	covered := slices.Repeat([]logic.Formula{logic.Never}, count)
	for _, it := range items {
		used := logic.Never
		for i := range count {
			here := l.And(it.When, fits(it, i))
			if it.Many {
				// Each element that the item stands for may take another side of its conditions.
				here = symbolic.TruthOf(here != logic.Never)
			}
			covered[i], used = l.Or(covered[i], here), l.Or(used, here)
		}
		if !it.Many {
			all = l.Without(all, l.Without(it.When, used))
		}
	}
	for _, when := range covered {
		all = l.And(all, when)
	}
	return all
}
