package symbolic_test

import (
	"maps"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func newContext(t *testing.T) *symbolic.Context {
	return symbolic.NewContext(budget.NewMeter(t.Context(), "root", budget.Limits{}))
}

func TestChoicesUnderOneConditionStayTogether(t *testing.T) {
	cx := newContext(t)
	on := cx.Symbols.Atom("on")
	first, second := cx.Either(on, cx.String("a"), cx.String("b")), cx.Either(on, cx.String("1"), cx.String("2"))
	joined := cx.MapCombinations([]symbolic.Value{first, second}, func(v []symbolic.Value) symbolic.Value { return cx.String(v[0].Text + v[1].Text) })
	got := map[string]logic.Formula{}
	for _, option := range cx.Branches(joined) {
		got[option.Value.Text] = option.When
	}
	if want := map[string]logic.Formula{"a1": on, "b2": cx.Logic.Not(on)}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnUnknownEqualsAtMostOneText(t *testing.T) {
	cx := newContext(t)
	unknown := cx.Symbols.Unknown("no value")
	isA, isB := cx.Equal(unknown, cx.String("a")), cx.Equal(unknown, cx.String("b"))
	if isA == logic.Never || isA == logic.Always || isA != cx.Equal(cx.String("a"), unknown) || cx.Logic.And(isA, isB) != logic.Never {
		t.Errorf("equal to a is %v, and equal to b is %v", isA, isB)
	}
}

func TestALookupKeepsTheMapsSecrecy(t *testing.T) {
	cx := newContext(t)
	entries, present := symbolic.NewMapBuilder(cx), cx.Symbols.Atom("present")
	entries.Add(symbolic.Item{When: present, Key: "k", Lazy: symbolic.Ready(cx.String("v"))})
	secret := entries.Value(symbolic.FlavorUniform).Secret()
	if v, has := cx.Lookup(secret, "k"); has != present || v.Text != "v" || !v.Trail.Secret {
		t.Errorf("k is %q under %v, with trail %v", v.Text, has, v.Trail)
	}
	if _, has := cx.Lookup(secret, "absent"); has != logic.Never {
		t.Errorf("an absent key is there under %v", has)
	}
}

func TestALazyValueThatNeedsItselfIsAProblem(t *testing.T) {
	cx := newContext(t)
	var cycle *symbolic.Lazy
	cycle = symbolic.Later(func() symbolic.Value { return cx.Force(cycle) })
	var v symbolic.Value
	if problems, _ := cx.Run(func() { v = cx.Force(cycle) }); len(problems) != 1 || v.Kind != symbolic.KindUnknown {
		t.Errorf("the value's kind is %v, with problems %v", v.Kind, problems)
	}
}
