package hclscan

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/source"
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
				if e.depth != 0 || e.strict {
					t.Errorf("evaluation ends at depth %d, with strict %t", e.depth, e.strict)
				}
			})
		}
	})
}

func readAll(t *testing.T, e *Evaluation, v Value) {
	e.descend()
	for _, a := range e.Alternatives(v) {
		if rest := Redact(a.Text, ""); strings.Contains(rest, tokenEnd) || outside(e.Show(a.Text)) != e.Show(a.Text) {
			t.Errorf("%q has a broken token or character", a.Text)
		}
		if a.value.contents != nil {
			for _, it := range e.itemsOf(always, a.value) {
				readAll(t, e, e.text(it.key))
				readAll(t, e, e.valueOf(it))
			}
		}
	}
	e.depth--
}
