package hclscan

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// judge says under which condition a symbolic value is a given real one.
type judge struct {
	e *Evaluation
	// texts has the real text of the tokens that have one. Any other matches anything.
	texts map[string]string
}

func (j judge) admits(v Value, actual any) formula {
	switch v.kind {
	case kindChoice:
		some := never
		for _, o := range v.options {
			some = j.e.logic.Or(some, j.e.logic.And(o.when, j.admits(o.value, actual)))
		}
		return some
	case kindUnknown:
		if actual == nil {
			return j.e.isNull(v)
		}
		if text, bound := j.texts[v.symbol.token]; bound && text != fmt.Sprint(actual) {
			return never
		}
		return j.e.logic.Not(j.e.isNull(v))
	case kindNull:
		return truthOf(actual == nil)
	}
	switch actual := actual.(type) {
	case bool:
		return truthOf(v.kind == kindBool && v.truth == actual)
	case json.Number:
		return truthOf(v.kind == kindNumber && jsonNumber(v) == actual)
	case string:
		return truthOf(v.kind == kindString && j.spells(v.text, actual))
	case []any:
		if v.kind == kindList {
			return j.admitsList(v.items, actual)
		}
	case map[string]any:
		if v.kind == kindMap {
			keys := slices.Sorted(maps.Keys(actual))
			return j.admitsInAnyOrder(j.e.itemsOf(always, v), len(keys), func(it item, i int) formula {
				if !j.spells(it.key, keys[i]) {
					return never
				}
				return j.admits(j.e.valueOf(it), actual[keys[i]])
			})
		}
	}
	return never
}

func (j judge) spells(text, actual string) bool {
	if IsLiteral(text) {
		return text == actual
	}
	var expression strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		known, bound := j.texts[token]
		expression.WriteString(regexp.QuoteMeta(literal + known))
		if token != "" && !bound {
			expression.WriteString(".*")
		}
	}
	return regexp.MustCompile("(?s)^" + expression.String() + "$").MatchString(actual)
}

func (j judge) admitsList(items []item, actual []any) formula {
	l := j.e.logic
	fits := func(it item, i int) formula { return j.admits(j.e.valueOf(it), actual[i]) }
	if slices.ContainsFunc(items, func(it item) bool { return it.many || it.loose }) {
		return j.admitsInAnyOrder(items, len(actual), fits)
	}
	// gave[n] holds where the items so far gave the first n elements.
	gave := slices.Repeat([]formula{never}, len(actual)+1)
	gave[0] = always
	for _, it := range items {
		for n := len(actual); n >= 0; n-- {
			gave[n] = l.Without(gave[n], it.when)
			if n > 0 && gave[n-1] != never {
				gave[n] = l.Or(gave[n], l.And(l.And(gave[n-1], it.when), fits(it, n-1)))
			}
		}
	}
	return gave[len(actual)]
}

// admitsInAnyOrder demands an item for each element, and an element for each single item.
func (j judge) admitsInAnyOrder(items []item, count int, fits func(item, int) formula) formula {
	l := j.e.logic
	all := always
	covered := slices.Repeat([]formula{never}, count)
	for _, it := range items {
		used := never
		for i := range count {
			here := l.And(it.when, fits(it, i))
			if it.many {
				// Each element that the item stands for may take another side of its conditions.
				here = truthOf(here != never)
			}
			covered[i], used = l.Or(covered[i], here), l.Or(used, here)
		}
		if !it.many {
			all = l.Without(all, l.Without(it.when, used))
		}
	}
	for _, when := range covered {
		all = l.And(all, when)
	}
	return all
}
