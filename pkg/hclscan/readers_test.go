package hclscan

import "testing"

func TestHasOtherReaders(t *testing.T) {
	for name, c := range map[string]struct {
		more string
		want bool
	}{
		"none":              {"", false},
		"a description":     {`resource "note" "n" { description = local.id }`, false},
		"another argument":  {`resource "note" "n" { text = local.id }`, true},
		"an output":         {`output "id" { value = local.id }`, true},
		"a comparison":      {`resource "note" "n" { on = local.id == "x" }`, true},
		"an instance's key": {`resource "note" "n" { for_each = toset([local.id]) }`, true},
	} {
		root := fixtureRoot(t, "locals { id = key.a.id }\nresource \"user\" \"u\" { key = local.id }\n"+c.more+"\n")
		host, asked := &keyHost{}, 0
		root.Evaluate(t.Context(), Options{Host: host, FindReaders: true}, func(e *Evaluation) {
			host.e, host.part = e, standIns(e)
			for r := range e.Resources(func(typ string, _ bool) bool { return typ == "user" }) {
				trace := r.Body().Get("key").Alternatives()[0].Trace()
				for _, repair := range trace.Reselect([]string{"guid"}, func(string, []Alternative, bool) bool { return true }) {
					if asked++; e.HasOtherReaders(repair, []Trace{trace}, false) != c.want {
						t.Errorf("with %s, got %v", name, !c.want)
					}
				}
			}
		})
		if asked != 1 {
			t.Errorf("with %s, there are %d repairs", name, asked)
		}
	}
}
