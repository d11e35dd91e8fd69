package funcs_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// callsAndLiterals is a scope that has no names but crn, whose last segment is a GUID.
type callsAndLiterals struct {
	funcs.Scope
	caller *funcs.Caller
	guid   string
}

func (s callsAndLiterals) Hop(kind symbolic.HopKind, expr hclsyntax.Expression) symbolic.Trail {
	return symbolic.Trail{Hop: kind, Expr: expr}
}

func (s callsAndLiterals) Eval(expr hclsyntax.Expression) symbolic.Value {
	switch x := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		return s.caller.Call(x, s)
	case *hclsyntax.ScopeTraversalExpr:
		return s.caller.String("crn:v1:" + s.guid)
	}
	literal, _ := expr.Value(nil)
	return s.caller.FromCty(literal)
}

func TestCalls(t *testing.T) {
	cx := symbolic.NewContext(budget.NewMeter(t.Context(), "root", budget.Limits{}))
	scope := callsAndLiterals{caller: funcs.NewLibrary().NewCaller(cx, nil), guid: cx.Symbols.StandIn(&shapematch.Shape{Samples: []string{"####-####"}})}
	for _, test := range []struct {
		call string
		kind symbolic.Kind
		text string
	}{
		{`upper("a")`, symbolic.KindString, "A"},
		{`element(split(":", crn), 2)`, symbolic.KindString, scope.guid},
		{`try(regex("^x", crn), "no match")`, symbolic.KindString, "no match"},
		{`regex("a1", crn)`, symbolic.KindUnknown, ""},
		{`provider::p::f("a")`, symbolic.KindUnknown, ""},
		{`upper("a", "b")`, symbolic.KindFailure, "upper() gets the wrong number of arguments"},
	} {
		expr, err := source.ParseExpression("test.tf", []byte(test.call))
		if err != nil {
			t.Fatal(err)
		}
		if got := scope.Eval(expr); got.Kind != test.kind || got.Text != test.text {
			t.Errorf("%s is %q of kind %v, want %q of kind %v", test.call, got.Text, got.Kind, test.text, test.kind)
		}
	}
}
