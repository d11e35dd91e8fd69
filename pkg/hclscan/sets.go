package hclscan

import "slices"

// withoutRepeats keeps the first of each run of equal items, which must be spread.
func (e *Evaluation) withoutRepeats(items []item) []item {
	var kept, others []item
	// Literal scalars are found by their text; only the rest need comparing in pairs.
	seen := map[string]formula{}
	for _, it := range items {
		v := it.cell.value
		literal := v.isScalar() && IsLiteral(v.text)
		if it.many {
			// Its first elements may be repeats, and a literal is left only once.
			if it.loose = true; literal {
				it.when, it.many = e.some(it.when), false
			}
		}
		rivals := kept
		if literal {
			rivals = others
			id := e.identity(v)
			before, ok := seen[id]
			if !ok {
				before = never
			}
			seen[id] = e.logic.Or(before, it.when)
			it.when = e.logic.Without(it.when, before)
		}
		for _, rival := range rivals {
			if both := e.logic.And(it.when, rival.when); both != never && !it.many && !rival.many {
				it.when = e.logic.Without(it.when, e.logic.And(both, e.equal(v, rival.cell.value)))
			}
			e.spend(1)
		}
		if it.when != never {
			kept = append(kept, it)
			if !literal {
				others = append(others, it)
			}
		}
	}
	return kept
}

// set makes a set of items, which must be spread, in Terraform's order.
func (e *Evaluation) set(items []item) Value {
	var nulls, others []item
	numeric, scalar := true, true
	for _, it := range e.withoutRepeats(items) {
		v := it.cell.value
		if v.kind == kindNull {
			nulls = append(nulls, it)
			continue
		}
		others = append(others, it)
		numeric, scalar = numeric && v.kind == kindNumber, scalar && (v.isScalar() || v.kind == kindUnknown)
	}
	switch {
	case numeric:
		slices.SortStableFunc(others, func(a, b item) int { return a.cell.value.number.Cmp(b.cell.value.number) })
	case scalar:
		others = e.sortByText(others)
	case len(others) > 1:
		loosen(others)
	}
	return e.list(set, append(others, nulls...))
}

// sortByText sorts spread scalars and unknowns.
func (e *Evaluation) sortByText(items []item) []item {
	for i := range items {
		items[i].key, items[i].loose = scalarText(items[i].cell.value), false
	}
	items = e.sortByKey(items)
	for i := range items {
		items[i].key = ""
	}
	return items
}
