package hclscan

import "slices"

func (c *call) setUnion() Value {
	f := c.newFaults()
	var items []item
	for _, arg := range c.args {
		items = append(items, f.unified(f.elements(arg))...)
	}
	return f.or(c.set(f.unified(items)))
}

// filterSet keeps the first set's elements that are in all the others, or in none.
func (c *call) filterSet(shared bool) Value {
	f := c.newFaults()
	sets := make([][]item, len(c.args))
	for i, arg := range c.args {
		sets[i] = f.unified(f.elements(arg))
	}
	all := f.ofOneType(slices.Concat(sets...))
	for i, items := range sets {
		sets[i], all = f.spread(all[:len(items)]), all[len(items):]
	}
	items := sets[0]
	for _, others := range sets[1:] {
		for i, it := range items {
			if found := c.among(others, it.cell.value, c.equal); shared {
				items[i].when = c.logic.And(it.when, found)
			} else {
				items[i].when = c.logic.Without(it.when, found)
			}
		}
	}
	return f.or(c.set(c.carried(always, items, nil)))
}

func (c *call) setProduct(args []Value) Value {
	f := c.newFaults()
	type row struct {
		item
		columns []item
	}
	rows := []row{{}}
	ordered, anySet := true, false
	for _, arg := range args {
		column := f.unified(f.elements(arg))
		kind := arg.typeKind()
		ordered, anySet = ordered && kind != typeSet && kind != typeAny, anySet || kind == typeSet
		if len(rows)*len(column) > maxElements {
			return c.tooManyElements()
		}
		var longer []row
		for _, r := range rows {
			for _, it := range c.inside(r.item, column) {
				c.spend(len(r.columns))
				longer = append(longer, row{it, append(slices.Clip(r.columns), item{cell: it.cell})})
			}
		}
		rows = longer
	}
	items := make([]item, len(rows))
	for i, r := range rows {
		items[i] = item{when: r.when, many: r.many, loose: r.loose || (!ordered && len(rows) > 1), cell: ready(c.list(unsettled, r.columns))}
	}
	if anySet {
		return f.or(c.set(items))
	}
	return f.or(c.list(uniform, items))
}
