package repeat_test

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/repeat"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func newContext(t *testing.T) *symbolic.Context {
	return symbolic.NewContext(budget.NewMeter(t.Context(), "root", budget.Limits{}))
}

func TestInstancesAreLabelledByTheirKeys(t *testing.T) {
	cx := newContext(t)
	names := cx.FromCty(cty.ListVal([]cty.Value{cty.StringVal("b"), cty.StringVal("a"), cty.StringVal("b")}))
	for name, c := range map[string]struct {
		list  repeat.Lister
		value symbolic.Value
		want  []string
	}{
		"a count":          {repeat.Count, cx.Int(2), []string{"[0]", "[1]"}},
		"a count of 0":     {repeat.Count, cx.Int(0), nil},
		"an unknown count": {repeat.Count, cx.Symbols.Unknown("no value"), []string{"[*]"}},
		"a list":           {repeat.ForEach, names, []string{`["a"]`, `["b"]`}},
		"secret keys":      {repeat.ForEach, names.Secret(), []string{"[*]", "[*]"}},
	} {
		var got []string
		for _, instance := range c.list(cx, c.value, logic.Always) {
			got = append(got, instance.Label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}

func TestAnInstanceExistsWhereTheCountReachesIt(t *testing.T) {
	cx := newContext(t)
	on := cx.Symbols.Atom("on")
	got := repeat.Count(cx, cx.Either(on, cx.Int(2), cx.Int(1)), logic.Always)
	if len(got) != 2 || got[0].When != logic.Always || got[1].When != on {
		t.Errorf("got %+v, want one that always exists and one under %v", got, on)
	}
}
