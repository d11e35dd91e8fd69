package hclscan

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// repetition is one instance that count or for_each makes.
type repetition struct {
	symbolic.Item
	scope         *scope
	suffix, label string
}

// expand makes one value for each instance of a block, and arranges them as a
// reference to the block sees them.
func (e *Evaluation) expand(b *configs.Block, m *instance, makeValue func(repetition) symbolic.Value) symbolic.Value {
	count, forEach := b.Argument("count"), b.Argument("for_each")
	if count == nil && forEach == nil {
		return e.single(b, m, makeValue)
	}
	outer := e.meter.At
	defer func() { e.meter.At = outer }()
	if count != nil {
		if !m.call.Described {
			e.meter.At = count
		}
		var items []symbolic.Item
		for _, r := range e.repetitions(count, m, e.countInstances) {
			r.Lazy = symbolic.Ready(makeValue(r))
			items = append(items, r.Item)
		}
		return e.values.List(symbolic.FlavorStructural, items)
	}
	if !m.call.Described {
		e.meter.At = forEach
	}
	entries := symbolic.NewMapBuilder(e.values)
	for _, r := range e.repetitions(forEach, m, e.forEachInstances) {
		r.Lazy = symbolic.Ready(makeValue(r))
		entries.Add(r.Item)
	}
	all := entries.Value(symbolic.FlavorStructural)
	all.HasDistinctKeys = true
	return all
}

// repetitions lists the instances that count or for_each asks for. If that is too
// costly, one stands for all.
func (e *Evaluation) repetitions(expr hclsyntax.Expression, m *instance, list func(symbolic.Value, *instance) []repetition) []repetition {
	return symbolic.AsTask(e.values, expr, func() []repetition {
		all := list(e.eval(expr, &m.scope), m)
		e.meter.PayForInstances(len(all))
		return all
	}, func(unknown symbolic.Value) []repetition { return list(unknown, m) })
}

// single makes the value of a block that is not repeated. It is null where the block is not enabled.
func (e *Evaluation) single(b *configs.Block, m *instance, makeValue func(repetition) symbolic.Value) symbolic.Value {
	enabled := b.Enabled()
	if enabled == nil {
		return makeValue(repetition{scope: &m.scope})
	}
	f := e.values.NewFailureSet()
	test := f.Test(logic.Always, e.bounded(enabled, &m.scope))
	if unknown, failed := f.InPlaceOfFailure(m.when); failed {
		test = f.Test(logic.Always, unknown)
	}
	off := e.values.Null().WithMarks(test.Marks)
	if test.Yes == logic.Never {
		return off
	}
	return e.values.Either(test.Yes, makeValue(repetition{Item: symbolic.Item{When: test.Yes}, scope: &m.scope}), off)
}

func (e *Evaluation) tooManyInstances() symbolic.Value {
	return e.values.GiveUp(fmt.Sprintf("this passes the limit of %d instances of one block", maxInstances))
}

// countInstances lists the instances for a value of count. If that is unknown, one stands for all.
func (e *Evaluation) countInstances(count symbolic.Value, m *instance) []repetition {
	f := e.values.NewFailureSet()
	var repetitions []repetition
	addUnknownCount := func(when logic.Formula, n symbolic.Value) {
		index := symbolic.SomeIndex(e.symbols.Derive("index"+n.Symbol.Token, n.Symbol), true)
		when = e.logic.Without(when, e.symbols.IsZero(n.Symbol))
		repetitions = append(repetitions, e.instanceAtIndex(symbolic.Item{When: when, Many: true}, index, m))
	}
	// atLeast[i] holds where there is an instance i.
	var atLeast []logic.Formula
	for _, o := range f.Succeeding(logic.Always, e.values.ToNumber(count)) {
		n, whole := o.Value.WholeNumber()
		switch {
		case o.Value.Kind == symbolic.KindUnknown:
			addUnknownCount(o.When, o.Value)
		case o.Value.Kind == symbolic.KindNumber && o.Value.Number.Sign() > 0 && o.Value.Number.IsInt() && (!whole || n > maxInstances):
			addUnknownCount(o.When, e.tooManyInstances())
		case !whole || n < 0:
			f.Add(o.When, e.values.Fail("count is no whole number from 0 up").WithMarks(o.Value.Trail))
		default:
			e.meter.Spend(n)
			for i := range n {
				if i == len(atLeast) {
					atLeast = append(atLeast, logic.Never)
				}
				atLeast[i] = e.logic.Or(atLeast[i], o.When)
			}
		}
	}
	if unknown, failed := f.InPlaceOfFailure(m.when); failed {
		addUnknownCount(logic.Always, unknown)
	}
	for i, when := range atLeast {
		repetitions = append(repetitions, e.instanceAtIndex(symbolic.Item{When: when}, e.values.Int(i), m))
	}
	return repetitions
}

func (e *Evaluation) instanceAtIndex(it symbolic.Item, index symbolic.Value, m *instance) repetition {
	r := repetition{Item: it, suffix: "[" + symbolic.ScalarText(index) + "]", label: "[*]"}
	if !it.Many {
		r.label = r.suffix
	}
	r.scope = m.scope.bind("count", symbolic.Ready(e.builtInObject(symbolic.Item{Key: "index", Lazy: symbolic.Ready(index)})))
	r.scope.many = it.Many
	return r
}

// builtInObject makes a small object of the language's own, such as each.
func (e *Evaluation) builtInObject(attributes ...symbolic.Item) symbolic.Value {
	e.meter.Spend(len(attributes))
	return symbolic.Value{Node: &symbolic.Node{Kind: symbolic.KindMap, Exact: true, Contents: &symbolic.Contents{Items: attributes}}}
}

// repeatOver lists the passes of for_each, on a top-level or a dynamic block.
func (e *Evaluation) repeatOver(collection symbolic.Value, within logic.Formula) []symbolic.Iteration {
	f := e.values.NewFailureSet()
	iterations := f.Iterations(collection)
	if len(iterations) > maxInstances {
		return f.Iterations(e.tooManyInstances())
	}
	if unknown, failed := f.InPlaceOfFailure(within); failed {
		return f.Iterations(unknown)
	}
	return iterations
}

// forEachInstances lists the instances for a value of for_each.
func (e *Evaluation) forEachInstances(collection symbolic.Value, m *instance) []repetition {
	// Terraform takes a set's elements as the keys. Old versions took a list's, too.
	collection = e.values.Map(collection, func(v symbolic.Value) symbolic.Value {
		if v.Kind == symbolic.KindList && v.Flavor != symbolic.FlavorSet {
			return e.values.ToCollection(v, &configs.Type{Kind: configs.TypeSet, Element: &configs.Type{}}, nil)
		}
		return v
	})
	f := e.values.NewFailureSet()
	// The same key in several alternatives is one instance.
	entries := symbolic.NewMapBuilder(e.values)
	for _, iteration := range e.repeatOver(collection, m.when) {
		for _, it := range f.Keys(iteration.When, e.values.Force(iteration.Key)) {
			it.Many, it.Lazy = iteration.Many && !shapematch.IsLiteral(it.Key), iteration.Value
			entries.Add(it)
		}
	}
	var repetitions []repetition
	for _, it := range e.values.Ordered(entries.Value(symbolic.FlavorStructural)) {
		key := e.values.NormalizedString(it.Key).WithTrail(it.KeyTrail)
		e.observe(key)
		each := e.builtInObject(symbolic.Item{Key: "key", Lazy: symbolic.Ready(key)}, symbolic.Item{Key: "value", Lazy: it.Lazy})
		r := repetition{scope: m.scope.bind("each", symbolic.Ready(each)), suffix: "[" + strconv.Quote(it.Key) + "]", label: "[*]"}
		r.scope.many = it.Many
		r.Item = symbolic.Item{When: it.When, Many: it.Many, Key: it.Key, KeyTrail: it.KeyTrail}
		if !it.Many && (it.KeyTrail == nil || !it.KeyTrail.Secret) {
			r.label = `["` + e.symbols.Show(it.Key) + `"]`
		}
		repetitions = append(repetitions, r)
	}
	return repetitions
}
