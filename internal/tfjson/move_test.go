package tfjson

import (
	"slices"
	"testing"
)

func TestApplyMoves(t *testing.T) {
	for name, test := range map[string]struct {
		moves      []Move
		from, want []string
	}{
		"a block keeps its keys": {[]Move{{"", "t.a", "t.b"}}, []string{`t.a["x"]`, "t.ab"}, []string{"t.ab", `t.b["x"]`}},
		"one instance":           {[]Move{{"", "t.a[0]", `t.a["x"]`}}, []string{"t.a[0]", "t.a[1]"}, []string{`t.a["x"]`, "t.a[1]"}},
		"a key is added":         {[]Move{{"", "t.a", `t.b["x"]`}}, []string{"t.a", "t.a[1]"}, []string{"t.a[1]", `t.b["x"]`}},
		"a chain out of order":   {[]Move{{"", "t.b", "t.c"}, {"", "t.a", "t.b"}}, []string{"t.a"}, []string{"t.c"}},
		"a cycle ends":           {[]Move{{"", "t.a", "t.b"}, {"", "t.b", "t.a"}}, []string{"t.a"}, []string{"t.a"}},
		"the address is taken":   {[]Move{{"", "t.a", "t.b"}}, []string{"t.a", "t.b"}, []string{"t.a", "t.b"}},
		"into a module":          {[]Move{{"", "t.a", "module.m.t.a"}}, []string{"t.a"}, []string{"module.m.t.a"}},
		"inside a moved module": {
			[]Move{{"module.n.", "t.a", "t.b"}, {"", "module.m", "module.n"}},
			[]string{`module.m["x.]\""].t.a`, "t.a"},
			[]string{`module.n["x.]\""].t.b`, "t.a"},
		},
	} {
		var s Snapshot
		for _, address := range test.from {
			s.Resources = append(s.Resources, &Resource{Address: address, Block: instanceKey.ReplaceAllString(address, "")})
		}
		s.Apply(test.moves)
		var got []string
		for _, r := range s.Resources {
			got = append(got, r.Address)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
