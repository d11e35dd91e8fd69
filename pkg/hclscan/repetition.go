package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/repeat"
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
		for _, r := range e.repetitions(count, m, repeat.Count) {
			r.Lazy = symbolic.Ready(makeValue(r))
			items = append(items, r.Item)
		}
		return e.values.List(symbolic.FlavorStructural, items)
	}
	if !m.call.Described {
		e.meter.At = forEach
	}
	entries := symbolic.NewMapBuilder(e.values)
	for _, r := range e.repetitions(forEach, m, repeat.ForEach) {
		r.Lazy = symbolic.Ready(makeValue(r))
		entries.Add(r.Item)
	}
	all := entries.Value(symbolic.FlavorStructural)
	all.HasDistinctKeys = true
	return all
}

// repetitions lists the instances that count or for_each asks for. If that is too
// costly, one stands for all.
func (e *Evaluation) repetitions(expr hclsyntax.Expression, m *instance, list repeat.Lister) []repetition {
	instances := symbolic.AsTask(e.values, expr, func() []repeat.Instance {
		all := list(e.values, e.eval(expr, &m.scope), m.when)
		e.meter.PayForInstances(len(all))
		return all
	}, func(unknown symbolic.Value) []repeat.Instance { return list(e.values, unknown, m.when) })
	all := make([]repetition, len(instances))
	for i, in := range instances {
		all[i] = repetition{Item: in.Item, scope: m.scope.bind(in.Name, symbolic.Ready(in.Object)), suffix: in.Suffix, label: in.Label}
		all[i].scope.many = in.Many
		if e.readers != nil && in.KeyTrail != nil {
			e.readers.observe(e.values.String(in.Key).WithTrail(in.KeyTrail))
		}
	}
	return all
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
