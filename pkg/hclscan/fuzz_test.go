package hclscan

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// FuzzEvaluate demands that any expression ends without a panic, keeps its
// tokens whole, and leaves the evaluation as it found it.
func FuzzEvaluate(f *testing.F) {
	rows := functionRows()
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		for _, r := range rows[name] {
			f.Add(r.expr)
		}
	}
	g := newGenerator(rand.New(rand.NewPCG(1, 0)), "key.a.id", "key.a.guid", "var.u", "key.each[var.s].id", "key.a")
	for range 100 {
		f.Add(g.any(2))
	}
	for _, text := range []string{
		"merge({\xe800=0})", "{ \xe8\xff0 = 0 }", "var.u.\xe8\xff0", "key.a.\xe8\xff0",
		`1e999999999 + 1`, `tonumber("1e999999999")`, `range(0, 1, 1e-400)`, `substr(key.a.id, -9e15, 9e15)`, `var.l[9e15]`,
		`format("%[2]*d%.9f", 1, 2)`, `regexall("((a*)*){99}", key.a.id)`, `jsondecode("[[[\"\ufdd0${var.s}\"]]]")`,
		`merge(key.a, var.u, { for k, v in key.b : k => v })`, "<<-T\n  %{~ for x in var.l ~}${x}%{ endfor }\n  T\n",
	} {
		f.Add(text)
	}
	root := fixtureRoot(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		// This also tries the eager evaluation inside try.
		for _, text := range []string{text, caught(text)} {
			expr, err := source.ParseExpression("fuzz.tf", []byte(text))
			if err != nil {
				return
			}
			inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
				readAll(t, e, e.eval(expr, &e.top.scope))
				if e.meter.Depth() != 0 || e.values.InTry {
					t.Errorf("evaluation ends at depth %d, with strict %t", e.meter.Depth(), e.values.InTry)
				}
			})
		}
	})
}

func readAll(t *testing.T, e *Evaluation, v symbolic.Value) {
	e.meter.Descend()
	for _, a := range e.alternatives(logic.Always, v) {
		if rest := shapematch.Redact(a.Text, ""); strings.Contains(rest, shapematch.TokenEnd) || configs.SanitizeUTF8(e.symbols.Show(a.Text)) != e.symbols.Show(a.Text) {
			t.Errorf("%q has a broken token or character", a.Text)
		}
		if a.value.Contents != nil {
			for _, it := range e.values.ItemsOf(logic.Always, a.value) {
				readAll(t, e, e.values.NormalizedString(it.Key))
				readAll(t, e, e.values.ValueOf(it))
			}
		}
	}
	e.meter.Ascend()
}
