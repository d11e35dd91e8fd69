package hclscan

import "slices"

// These functions rearrange elements, each of which keeps its history.

// asList gives the elements of a list or set one type.
func (c *call) asList(v Value) Value { return c.convertTo(typeList, v) }

func (c *call) chunkList() Value {
	return c.eachOf([]Value{c.asList(c.args[0]), c.toNumber(c.args[1])}, func(args []Value) Value {
		list := args[0]
		size, whole := args[1].wholeNumber()
		switch {
		case list.kind == kindNull || (args[1].kind != kindUnknown && (!whole || size < 0)):
			return c.invalid("needs a list and a whole number from 0 up")
		case !whole || !list.listable():
			return c.unknown(args...)
		case size == 0:
			size = max(1, len(list.items))
		}
		var chunks []Value
		for chunk := range slices.Chunk(c.itemsOf(always, list), size) {
			chunks = append(chunks, c.list(uniform, chunk))
		}
		return c.List(chunks...)
	})
}

func (c *call) matchKeys() Value {
	return c.eachOf([]Value{c.asList(c.args[0]), c.asList(c.args[1]), c.asList(c.args[2])}, func(args []Value) Value {
		values, keys, sought := args[0], args[1], args[2]
		switch {
		case slices.ContainsFunc(args, func(v Value) bool { return v.kind == kindNull }):
			return c.invalid("gets null")
		case !values.listable() || !keys.listable() || !sought.listable():
			return c.unknown(args...)
		case len(values.items) != len(keys.items):
			return c.invalid("needs as many keys as values")
		}
		// Keys and those sought get one type.
		both := c.asList(c.list(structural, slices.Concat(keys.items, sought.items)))
		return c.each(both, func(both Value) Value {
			if !both.listable() {
				return c.unknown(args...)
			}
			items := c.itemsOf(always, values)
			for i := range items {
				items[i].when = c.among(both.items[len(items):], c.valueOf(both.items[i]), c.equal)
			}
			return c.list(uniform, c.carried(always, items, nil))
		})
	})
}

func (c *call) transpose(args []Value) Value {
	lists := args[0]
	if lists.kind == kindNull || !lists.typeKind().convertsTo(typeMap) {
		return c.invalid("needs a map of lists")
	}
	if !lists.listable() {
		return c.unknown(args...)
	}
	f := c.newFaults()
	var swapped []item
	for _, entry := range c.itemsOf(always, lists) {
		for _, element := range f.elements(c.valueOf(entry)) {
			for _, it := range f.keys(element.when, c.valueOf(element)) {
				it.many, it.loose, it.cell = element.many, entry.loose, ready(c.text(entry.key).with(entry.keyTrail))
				if it.many {
					return c.unknown(args...)
				}
				swapped = append(swapped, it)
			}
		}
	}
	return f.or(c.grouped(swapped))
}

// formatList formats once for each position in the lists among its arguments.
func (c *call) formatList(args []Value) Value {
	if args[0].kind == kindNull || (!args[0].isScalar() && args[0].kind != kindUnknown) {
		return c.invalid("needs a format")
	}
	lists := map[int][]item{}
	var positions []item
	for i, arg := range args {
		kind := arg.typeKind()
		if arg.kind == kindUnknown && i > 0 && (kind == typeAny || (kind.isSequence() && !arg.symbol.notNull)) {
			// Whatever is no list is formatted once.
			return c.unknown(args...)
		}
		if i == 0 || arg.kind == kindNull || !kind.isSequence() {
			continue
		}
		items := c.itemsOf(always, arg)
		if len(lists) > 0 && (slices.ContainsFunc(items, item.uncertain) || slices.ContainsFunc(positions, item.uncertain)) {
			return c.unknown(args...)
		}
		if len(lists) > 0 && len(items) != len(positions) {
			return c.invalid("gets lists of different lengths")
		}
		lists[i], positions = items, items
	}
	if len(lists) == 0 {
		positions = []item{{}}
	}
	results := make([]item, len(positions))
	for n, it := range positions {
		row := slices.Clone(args)
		for i := range row {
			if items, isList := lists[i]; isList {
				row[i] = c.valueOf(items[n])
			}
		}
		results[n] = item{when: it.when, many: it.many, loose: it.loose, cell: ready(c.eachOf(row, c.formatOne))}
	}
	return c.settled(c.list(uniform, results))
}

func (c *call) formatOne(args []Value) Value {
	one := *c
	one.function = c.root.workspace.functions["format"]
	return one.format(args)
}
