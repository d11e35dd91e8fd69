package tfjson

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	for _, name := range []string{"state.json", "show-state.json", "plan.json", "backend.json", "events.jsonl"} {
		f.Add(fixture(f, name))
	}
	f.Add(`{"version":4,"resources":[{"module":"module.a[\"k\"]","mode":"data","type":"t","name":"n",
		"instances":[{"index_key":0,"attributes":{"a":{"value":[1e3],"type":["list","number"]}}}]}]}`)
	f.Add(`{"format_version":"1.2","resource_changes":[{"mode":"managed","type":"t","name":"n",
		"change":{"actions":["update"],"after":{"a":[null,{}]},"after_unknown":{"a":[true,{"b":true}]}}}]}`)
	f.Add("\xff\xfe{\x00}\x00")

	f.Fuzz(func(t *testing.T, text string) {
		state, stateErr := ReadState(strings.NewReader(text))
		plan, planErr := ReadPlan(strings.NewReader(text))
		switch {
		case stateErr == nil && planErr == nil:
			t.Fatal("read both as a state and as a plan")
		case stateErr == nil:
			checkSnapshot(t, state)
		case planErr == nil:
			checkSnapshot(t, plan)
		}
	})
}

// checkSnapshot checks that every resource can be looked up, and every attribute decoded.
func checkSnapshot(t *testing.T, s *Snapshot) {
	t.Helper()
	for _, r := range s.Resources {
		if s.Resource(r.Address) != r {
			t.Errorf("%q cannot be looked up", r.Address)
		}
		for _, object := range []Object{r.Before, r.After} {
			if object.fields == nil {
				continue
			}
			for name := range members(object.fields.values) {
				if _, ok := object.Attribute(name); !ok {
					t.Errorf("%q lost its attribute %q", r.Address, name)
				}
			}
		}
	}
}
