package hclscan

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// fixture is the module in which tests evaluate expressions. Its variables have no values.
const fixture = `
variable "s" { type = string }
variable "t" { type = string }
variable "n" { type = number }
variable "b" { type = bool }
variable "c" { type = bool }
variable "l" { type = list(string) }
variable "z" { type = set(string) }
variable "m" { type = map(string) }
variable "o" { type = list(object({ name = string, on = bool, tags = list(string) })) }
variable "u" {}
resource "key" "a" {}
resource "key" "b" {}
resource "key" "each" { for_each = var.m }
resource "key" "counted" { count = var.b ? 1 : 0 }
locals {
  off  = !var.b
  keys = { a = key.a, b = key.b }
}
`

// keyHost gives every resource an id that holds its guid.
type keyHost struct {
	e *Evaluation
	// part returns the guid, the region or the service of the resource at an address.
	part func(address, name string) string
}

func (h *keyHost) Attribute(r *Resource, name string) (Value, bool) {
	part := func(name string) string { return h.part(r.Address(), name) }
	switch name {
	case "guid":
		return h.e.String(part("guid")), true
	case "id":
		return h.e.String("crn:v1:" + part("service") + ":" + part("region") + ":" + part("guid") + "::"), true
	}
	return Value{}, false
}

func shapeOf(part string) *shapematch.Shape {
	switch part {
	case "region":
		return &shapematch.Shape{Samples: []string{"us-south", "eu-de"}}
	case "service":
		return &shapematch.Shape{Samples: []string{"kms", "hs-crypto"}}
	}
	return &shapematch.Shape{Samples: []string{"####-####"}}
}

// standIns labels each stand-in, as in ${key.a.guid}, and makes it once.
func standIns(e *Evaluation) func(address, name string) string {
	tokens := map[string]string{}
	return func(address, name string) string {
		label := address + "." + name
		if tokens[label] == "" {
			tokens[label] = e.symbols.StandIn(shapeOf(name))
			e.symbols.SymbolAt(tokens[label]).Label = e.symbols.Show(label)
		}
		return tokens[label]
	}
}

func writeTree(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func loadRoot(t testing.TB, settings Settings) *Root {
	t.Helper()
	root := NewWorkspace(settings).Root(settings.Dir)
	if problems := root.Problems(); len(problems) > 0 {
		t.Fatalf("the root does not load: %v", problems)
	}
	return root
}

// fixtureRoot is the fixture with further declarations.
func fixtureRoot(t testing.TB, more string) *Root {
	t.Helper()
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{"main.tf": fixture + more, "note.txt": "a note\n"})
	return loadRoot(t, Settings{Dir: dir})
}

// inEvaluation calls use with stand-ins for what resources hold, and reports whether it ran to its end.
func inEvaluation(t testing.TB, root *Root, use func(*Evaluation, *keyHost)) bool {
	host := &keyHost{}
	_, complete := root.Evaluate(t.Context(), Options{Host: host}, func(e *Evaluation) {
		host.e, host.part = e, standIns(e)
		use(e, host)
	})
	return complete
}

func mustParse(t testing.TB, text string) hclsyntax.Expression {
	t.Helper()
	expr, err := source.ParseExpression("test.tf", []byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return expr
}

// row is an expression and its value as render writes it.
type row struct{ expr, want string }

func checkRows(t *testing.T, root *Root, rows []row) {
	t.Helper()
	for _, r := range rows {
		got := "abandoned"
		inEvaluation(t, root, func(e *Evaluation, _ *keyHost) { got = render(e, e.eval(mustParse(t, r.expr), &e.top.scope)) })
		if got != r.want {
			t.Errorf("%s\n got %s\nwant %s", r.expr, got, r.want)
		}
	}
}

// render writes a value much as HCL does. Alternatives are sorted and joined by
// |, and ? is an unknown. An item ends in ? if it may be absent, in * if it
// stands for several, and in ~ if its position is not known.
func render(e *Evaluation, v symbolic.Value) string {
	switch {
	case v.Kind == symbolic.KindChoice:
		var all []string
		for _, o := range v.Options {
			all = append(all, render(e, o.Value))
		}
		slices.Sort(all)
		return strings.Join(slices.Compact(all), " | ")
	case v.Kind == symbolic.KindFailure:
		return "error"
	case v.Kind == symbolic.KindNull:
		return "null"
	case v.Kind == symbolic.KindUnknown && v.Symbol.Label != "":
		return v.Symbol.Label
	case v.Kind == symbolic.KindUnknown:
		return "?"
	case v.Kind == symbolic.KindString:
		return strconv.Quote(e.symbols.Show(v.Text))
	case v.IsScalar():
		return symbolic.ScalarText(v)
	case v.Opaque != nil:
		return resourceOf(v.Node).Label()
	}
	var all []string
	for _, it := range e.values.Ordered(v) {
		text := render(e, e.values.ValueOf(it))
		if it.Uncertain() {
			text = "(" + text + ")"
		}
		switch {
		case it.Many:
			text += "*"
		case it.When != logic.Always:
			text += "?"
		case it.Loose:
			text += "~"
		}
		if v.Kind == symbolic.KindMap {
			text = e.symbols.Show(it.Key) + " = " + text
		}
		all = append(all, text)
	}
	if v.Kind == symbolic.KindMap {
		return "{" + strings.Join(all, ", ") + "}"
	}
	return "[" + strings.Join(all, ", ") + "]"
}

// plain is a value as encoding/json would decode it, if all of it is known.
func plain(e *Evaluation, v symbolic.Value) (result any, known bool) {
	switch {
	case v.Kind == symbolic.KindNull:
		return nil, true
	case v.Kind == symbolic.KindBool:
		return v.Truth, true
	case v.Kind == symbolic.KindNumber:
		return jsonNumber(v), true
	case v.Kind == symbolic.KindString:
		return v.Text, shapematch.IsLiteral(v.Text)
	case !v.Listable():
		return nil, false
	}
	list, object := []any{}, map[string]any{}
	for _, it := range v.Items {
		element, known := plain(e, e.values.ValueOf(it))
		if !known {
			return nil, false
		}
		list, object[it.Key] = append(list, element), element
	}
	if v.Kind == symbolic.KindMap {
		return object, true
	}
	return list, true
}

// jsonNumber drops the sign of zero, as a state file does.
func jsonNumber(v symbolic.Value) json.Number {
	if v.Number.Sign() == 0 {
		return "0"
	}
	return json.Number(symbolic.ScalarText(v))
}

// seeded returns a generated test's random source and number of cases.
// KMSCHECK_TEST_SEED changes the one, and KMSCHECK_TEST_SCALE multiplies the other.
func seeded(t *testing.T, cases int) (*rand.Rand, int) {
	t.Helper()
	setting := func(name string) int {
		text := os.Getenv(name)
		if text == "" {
			return 1
		}
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			t.Fatalf("%s is %q, but must be a whole number from 1 up", name, text)
		}
		return n
	}
	seed := setting("KMSCHECK_TEST_SEED")
	t.Logf("KMSCHECK_TEST_SEED=%d", seed)
	return rand.New(rand.NewPCG(uint64(seed), 0)), cases * setting("KMSCHECK_TEST_SCALE")
}

func oneOf[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// reportShortest fails with the shortest complaints, which are the easiest to read.
func reportShortest(t *testing.T, complaints []string) {
	t.Helper()
	slices.SortFunc(complaints, func(a, b string) int { return len(a) - len(b) })
	if len(complaints) > 0 {
		t.Errorf("%d cases fail, among them:\n%s", len(complaints), strings.Join(complaints[:min(len(complaints), 20)], "\n"))
	}
}
