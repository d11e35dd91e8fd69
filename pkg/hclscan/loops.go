package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// splatElement is the name that a splat binds. No identifier is empty.
const splatElement = ""

func (e *Evaluation) forExpression(x *hclsyntax.ForExpr, s *scope) symbolic.Value {
	f := e.values.NewFailureSet()
	collection := e.eval(x.CollExpr, s)
	iterations := f.Iterations(collection)
	var other symbolic.Renaming
	if f.Several {
		other = e.values.AnotherElement()
	}
	var items []symbolic.Item
	for _, iteration := range iterations {
		if iteration.Many && s.many {
			// An outer loop may run over the same collection, and need not be at the same element.
			iteration.When, iteration.Key, iteration.Value = other.Formula(iteration.When), other.Lazy(iteration.Key), other.Lazy(iteration.Value)
		}
		inner := s.bind(x.ValVar, iteration.Value)
		inner.many = inner.many || iteration.Many
		if x.KeyVar != "" {
			inner = inner.bind(x.KeyVar, iteration.Key)
		}
		when := iteration.When
		if x.CondExpr != nil {
			when = f.Test(when, e.eval(x.CondExpr, inner)).Yes
		}
		if when == logic.Never {
			continue
		}
		value := e.later(x.ValExpr, inner)
		if x.KeyExpr == nil {
			items = append(items, symbolic.Item{When: when, Many: iteration.Many, Loose: iteration.Loose, Lazy: value})
			continue
		}
		for _, it := range f.Keys(when, e.eval(x.KeyExpr, inner)) {
			it.Many, it.Loose, it.Lazy = iteration.Many, iteration.Loose, value
			items = append(items, it)
		}
	}
	switch {
	case x.KeyExpr == nil:
		return f.OrValue(e.values.WithFailures(e.values.List(symbolic.FlavorStructural, items)))
	case x.Group:
		return f.OrValue(e.values.WithFailures(e.values.Grouped(items)))
	}
	return f.OrValue(e.values.WithFailures(f.UniquelyKeyed(items, other)))
}

func (e *Evaluation) splat(x *hclsyntax.SplatExpr, s *scope) symbolic.Value {
	return e.values.Map(e.eval(x.Source, s), func(source symbolic.Value) symbolic.Value {
		var items []symbolic.Item
		f, result := e.values.NewFailureSet(), symbolic.FlavorStructural
		if e.values.InTry && (source.TypeKind().IsSequence() || (source.Kind == symbolic.KindNull && source.Flavor == symbolic.FlavorUniform)) {
			// Any other null gives no elements.
			f.Add(e.symbols.IsNull(source), e.values.Fail("a splat runs over a null list"))
		}
		switch source.Kind {
		case symbolic.KindNull:
		case symbolic.KindList:
			items, result = e.values.ItemsOf(logic.Always, source), symbolic.FlavorFrom(source)
		case symbolic.KindUnknown:
			items, result = []symbolic.Item{e.splatOfUnknown(source)}, symbolic.FlavorUnsettled
		default:
			items = []symbolic.Item{{Lazy: symbolic.Ready(source)}}
		}
		for i, it := range items {
			element := symbolic.Later(func() symbolic.Value { return e.values.ValueOf(it) })
			items[i] = symbolic.Item{When: it.When, Many: it.Many, Loose: it.Loose, Lazy: e.later(x.Each, s.bind(splatElement, element))}
		}
		return f.OrValue(e.values.WithFailures(e.values.List(result, items)))
	})
}

// splatOfUnknown is the one item that stands for the elements of v[*]. If v turns out to be no list, the
// splat wraps it in one.
func (e *Evaluation) splatOfUnknown(v symbolic.Value) symbolic.Item {
	s, it := v.Symbol, e.symbols.Representative(v)
	switch {
	case s.Kind() == configs.TypeAny:
		it.When = e.logic.Or(it.When, e.logic.Without(e.symbols.Atom("single"+s.Token, s), e.symbols.IsNullSymbol(s)))
	case !s.Kind().IsSequence():
		it = symbolic.Item{When: e.logic.Not(e.symbols.IsNullSymbol(s)), Lazy: symbolic.Ready(v)}
	}
	return it
}
