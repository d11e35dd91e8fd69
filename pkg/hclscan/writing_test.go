package hclscan

import (
	"slices"
	"testing"
)

// eachSink calls visit for each resource of the type sink in a tree of files.
func eachSink(t *testing.T, files map[string]string, visit func(*Resource)) {
	t.Helper()
	dir := t.TempDir()
	writeTree(t, dir, files)
	inEvaluation(t, loadRoot(t, Settings{Dir: dir}), func(e *Evaluation, _ *keyHost) {
		for r := range e.Resources(func(typ string, _ bool) bool { return typ == "sink" }) {
			visit(r)
		}
	})
}

func TestReference(t *testing.T) {
	t.Parallel()
	type reference struct{ text, call string }
	want := map[string]reference{
		"sink.direct":              {text: "local.names.a"},
		"sink.repeated":            {text: "local.name"},
		"sink.literal":             {},
		"sink.secret_index":        {},
		"module.inner.sink.passed": {text: "local.name"},
		"module.inner.sink.own":    {text: "local.own", call: "module.inner"},
	}
	seen := 0
	eachSink(t, map[string]string{
		"main.tf": `variable "secret" {
  sensitive = true
  default   = { hidden = "x" }
}
locals {
  name  = "a"
  names = { a = "b" }
}
resource "sink" "direct" { value = local.names.a }
resource "sink" "literal" { value = "a" }
resource "sink" "secret_index" { value = var.secret[lower("HIDDEN")] }
resource "sink" "repeated" {
  for_each = { one = local.name }
  value    = each.value
}
module "inner" {
  source = "./inner"
  name   = local.name
}
`,
		"inner/main.tf": `variable "name" {}
locals { own = "b" }
resource "sink" "passed" { value = var.name }
resource "sink" "own" { value = local.own }
`,
	}, func(r *Resource) {
		seen++
		var got reference
		if got.text, got.call = r.Body().Get("value").Alternatives()[0].Trace().Reference(); got != want[r.Block()] {
			t.Errorf("%s: got %+v, want %+v", r.Block(), got, want[r.Block()])
		}
	})
	if seen != len(want) {
		t.Errorf("saw %d resources, want %d", seen, len(want))
	}
}

func TestEnclosing(t *testing.T) {
	t.Parallel()
	var calls []BlockPlace
	eachSink(t, map[string]string{
		"main.tf": `module "first" { source = "./inner" }
module "second" {
  source     = "./inner"
  depends_on = [module.first]
}
`,
		"inner/main.tf": `resource "sink" "this" {}`,
	}, func(r *Resource) {
		places := r.Enclosing()
		if len(places) != 2 || places[0].Address != r.Call() || places[1].Address != r.Block() || places[1].Header != r.Header() {
			t.Fatalf("%s: %+v", r.Block(), places)
		}
		calls = append(calls, places[0])
	})
	slices.SortFunc(calls, func(a, b BlockPlace) int { return a.Header.Compare(b.Header) })
	first, second := calls[0], calls[1]
	if first.DependsOn.Line != 0 || second.DependsOn.Line != 4 {
		t.Errorf("depends_on is at %v and %v", first.DependsOn, second.DependsOn)
	}
	if first.WaitsFor(second) || !second.WaitsFor(first) {
		t.Error("only the second call waits for the other")
	}
}
