package hclscan

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// repetition is one instance that count or for_each makes.
type repetition struct {
	item
	scope         *scope
	suffix, label string
}

// expand makes one value for each instance of a block, and arranges them as a
// reference to the block sees them.
func (e *Evaluation) expand(b *block, m *instance, makeValue func(repetition) Value) Value {
	count, forEach := b.argument("count"), b.argument("for_each")
	if count == nil && forEach == nil {
		return e.single(b, m, makeValue)
	}
	outer := e.at
	defer func() { e.at = outer }()
	if count != nil {
		if !m.call.described {
			e.at = count
		}
		var items []item
		for _, r := range e.repetitions(count, m, e.counted) {
			r.cell = ready(makeValue(r))
			items = append(items, r.item)
		}
		return e.list(structural, items)
	}
	if !m.call.described {
		e.at = forEach
	}
	entries := mapBuilder{e: e}
	for _, r := range e.repetitions(forEach, m, e.keyed) {
		r.cell = ready(makeValue(r))
		entries.add(r.item)
	}
	all := entries.value(structural)
	all.distinct = true
	return all
}

// repetitions lists the instances that count or for_each asks for. If that is too
// costly, one stands for all.
func (e *Evaluation) repetitions(expr hclsyntax.Expression, m *instance, list func(Value, *instance) []repetition) []repetition {
	return asTask(e, expr, func() []repetition {
		all := list(e.eval(expr, &m.scope), m)
		e.payForInstances(len(all))
		return all
	}, func(unknown Value) []repetition { return list(unknown, m) })
}

// single makes the value of a block that is not repeated. It is null where the block is not enabled.
func (e *Evaluation) single(b *block, m *instance, makeValue func(repetition) Value) Value {
	enabled := b.enabled()
	if enabled == nil {
		return makeValue(repetition{scope: &m.scope})
	}
	f := e.newFaults()
	test := f.test(always, e.bounded(enabled, &m.scope))
	if unknown, failed := f.inPlaceOfFailure(m.when); failed {
		test = f.test(always, unknown)
	}
	off := e.Null().marked(test.marks)
	if test.yes == never {
		return off
	}
	return e.either(test.yes, makeValue(repetition{item: item{when: test.yes}, scope: &m.scope}), off)
}

// inPlaceOfFailure is an unknown to repeat over when the real collection fails
// wherever the block exists. That keeps its arguments in the report.
func (f *faults) inPlaceOfFailure(within formula) (Value, bool) {
	if f.when == never || f.e.logic.Without(within, f.when) != never {
		return Value{}, false
	}
	return f.e.Unknown(f.e.failureReason(f.first)), true
}

func (e *Evaluation) failureReason(failure Value) string {
	if t := failure.trail; t != nil && t.defaulted != nil {
		return fmt.Sprintf("with the default of var.%s, %s", t.defaulted.name, failure.text)
	}
	return failure.text
}

func (e *Evaluation) tooManyInstances() Value {
	return e.giveUp(fmt.Sprintf("this passes the limit of %d instances of one block", maxInstances))
}

func (e *Evaluation) counted(count Value, m *instance) []repetition {
	f := e.newFaults()
	var repetitions []repetition
	symbolic := func(when formula, n Value) {
		index := e.someIndex(e.derive("index"+n.symbol.token, n.symbol), true)
		when = e.logic.Without(when, e.isZero(n.symbol))
		repetitions = append(repetitions, e.numbered(item{when: when, many: true}, index, m))
	}
	// atLeast[i] holds where there is an instance i.
	var atLeast []formula
	for _, o := range f.sound(always, e.toNumber(count)) {
		n, whole := o.value.wholeNumber()
		switch {
		case o.value.kind == kindUnknown:
			symbolic(o.when, o.value)
		case o.value.kind == kindNumber && o.value.number.Sign() > 0 && o.value.number.IsInt() && (!whole || n > maxInstances):
			symbolic(o.when, e.tooManyInstances())
		case !whole || n < 0:
			f.add(o.when, e.fail("count is no whole number from 0 up").marked(o.value.trail))
		default:
			e.spend(n)
			for i := range n {
				if i == len(atLeast) {
					atLeast = append(atLeast, never)
				}
				atLeast[i] = e.logic.Or(atLeast[i], o.when)
			}
		}
	}
	if unknown, failed := f.inPlaceOfFailure(m.when); failed {
		symbolic(always, unknown)
	}
	for i, when := range atLeast {
		repetitions = append(repetitions, e.numbered(item{when: when}, e.int(i), m))
	}
	return repetitions
}

func (e *Evaluation) numbered(it item, index Value, m *instance) repetition {
	r := repetition{item: it, suffix: "[" + scalarText(index) + "]", label: "[*]"}
	if !it.many {
		r.label = r.suffix
	}
	r.scope = m.scope.bind("count", ready(e.record(item{key: "index", cell: ready(index)})))
	r.scope.many = it.many
	return r
}

// record makes a small object of the language's own, such as each.
func (e *Evaluation) record(attributes ...item) Value {
	e.spend(len(attributes))
	return Value{node: &node{kind: kindMap, exact: true, contents: &contents{items: attributes}}}
}

// repeatOver lists the passes of for_each, on a top-level or a dynamic block.
func (e *Evaluation) repeatOver(collection Value, within formula) []turn {
	f := e.newFaults()
	turns := f.turns(collection)
	if len(turns) > maxInstances {
		return f.turns(e.tooManyInstances())
	}
	if unknown, failed := f.inPlaceOfFailure(within); failed {
		return f.turns(unknown)
	}
	return turns
}

func (e *Evaluation) keyed(collection Value, m *instance) []repetition {
	// Terraform takes a set's elements as the keys. Old versions took a list's, too.
	collection = e.each(collection, func(v Value) Value {
		if v.kind == kindList && v.flavor != set {
			return e.toCollection(v, &typeSpec{kind: typeSet, element: &typeSpec{}}, nil)
		}
		return v
	})
	f := e.newFaults()
	// The same key in several alternatives is one instance.
	entries := mapBuilder{e: e}
	for _, t := range e.repeatOver(collection, m.when) {
		for _, it := range f.keys(t.when, e.force(t.key)) {
			it.many, it.cell = t.many && !IsLiteral(it.key), t.value
			entries.add(it)
		}
	}
	var repetitions []repetition
	for _, it := range e.ordered(entries.value(structural)) {
		key := e.text(it.key).with(it.keyTrail)
		e.observe(key)
		each := e.record(item{key: "key", cell: ready(key)}, item{key: "value", cell: it.cell})
		r := repetition{scope: m.scope.bind("each", ready(each)), suffix: "[" + strconv.Quote(it.key) + "]", label: "[*]"}
		r.scope.many = it.many
		r.item = item{when: it.when, many: it.many, key: it.key, keyTrail: it.keyTrail}
		if !it.many && (it.keyTrail == nil || !it.keyTrail.secret) {
			r.label = `["` + e.Show(it.key) + `"]`
		}
		repetitions = append(repetitions, r)
	}
	return repetitions
}
