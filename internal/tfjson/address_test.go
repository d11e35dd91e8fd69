package tfjson

import (
	"errors"
	"testing"
)

func TestParseModulePath(t *testing.T) {
	for text, want := range map[string]modulePath{
		``:                              {},
		`module.a`:                      {`module.a.`, `module.a.`},
		`module.module[10].module.b`:    {`module.module[10].module.b.`, `module.module.module.b.`},
		`module.a["\"].module.b[\""]`:   {`module.a["\"].module.b[\""].`, `module.a.`},
		`module.a["$$${x}%%{y}\u0007"]`: {`module.a["$${x}%{y}\a"].`, `module.a.`},
	} {
		if got, err := parseModulePath(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		`a`, `module.`, `module.a.`, `module.a.b`, `module.a[`, `module.a[x]`, `module.a["k]`, `module.a["k"`, `module.a[0]module.b`,
	} {
		if got, err := parseModulePath(text); !errors.Is(err, errAddress) {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, errAddress)
		}
	}
}
