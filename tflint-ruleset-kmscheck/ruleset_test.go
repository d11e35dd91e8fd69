package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/rules"
)

func module(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEachRuleCanBeChosenAlone(t *testing.T) {
	all := rules.All()
	for _, r := range all {
		set := newRuleSet()
		if err := set.ApplyGlobalConfig(&tflint.Config{Only: []string{tflintName(r.Name)}}); err != nil {
			t.Fatal(err)
		}
		if off := set.disabled(); len(off) != len(all)-1 || slices.Contains(off, r.Name) {
			t.Errorf("with only %s, these are off: %v", r.Name, off)
		}
	}
}

func TestIgnoreCommentOfADisabledRuleIsNotUnused(t *testing.T) {
	dir := module(t, map[string]string{"main.tf": "# kmscheck-ignore: wrong-key-id\nlocals {}\n"})
	for want, disable := range [][]string{{"wrong-key-id"}, nil} {
		if got, err := check(request{dir: dir, disable: disable}); err != nil || len(got) != want {
			t.Errorf("without %v: got %v and %v, want %d findings", disable, got, err, want)
		}
	}
}

func TestProblemsAreErrors(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"main.tf:2:":       {"main.tf": "\nresource {{"},
		".kmscheck.hcl:1":  {"main.tf": "", ".kmscheck.hcl": "exclud = []"},
		"terraform.tfvars": {"main.tf": "", "terraform.tfvars": "key = bare"},
	} {
		if _, err := check(request{dir: module(t, files)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that names %q", err, want)
		}
	}
}

func TestValuesSurviveTheVariableFile(t *testing.T) {
	values := map[string]cty.Value{
		"template": cty.StringVal("${var.x} %{if} \"\n"),
		"nothing":  cty.NullVal(cty.String),
		"nested":   cty.ObjectVal(map[string]cty.Value{"a b": cty.ListVal([]cty.Value{cty.NumberIntVal(1)})}),
	}
	loaded := assignments([]varFile{{overridesFile, formatVarFile(values)}})
	for name, want := range values {
		if expr := loaded[name]; expr == nil || !yields(expr, nil, want) {
			t.Errorf("%s did not come back as %#v", name, want)
		}
	}
}

func TestEnvironmentIsReadByType(t *testing.T) {
	env := []string{"TF_VAR_a=old", `TF_VAR_a=["x"]`, "TF_VAR_ab=other"}
	for _, want := range []cty.Value{cty.StringVal(`["x"]`), cty.ListVal([]cty.Value{cty.StringVal("x")})} {
		if expr := fromEnvironment(env, "a", want.Type()); expr == nil || !yields(expr, nil, want) {
			t.Errorf("TF_VAR_a is not %#v", want)
		}
	}
}

func TestMessageIsOneLineOfText(t *testing.T) {
	got := message(finding.Finding{
		Message: "gets \"\x1b[2J\"", Environment: "prod", Effect: "apply fails",
		Fix: &finding.Fix{Description: "add\nthis block"},
	})
	if want := `gets "\x1b[2J"; environment: prod; apply fails; run kmscheck for the fix`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAdviceDoesNotNameTheVariableFile(t *testing.T) {
	for advice, want := range map[string]string{
		`"id" (at .tflint-variables.tfvars:1)`:                            `"id" (in tflint's --var or --var-file)`,
		"pass x; what is written at .tflint-variables.tfvars:2 is shared": "pass x; what is written in tflint's --var or --var-file is shared",
		`"id" (at prod.tfvars:1)`:                                         `"id" (at prod.tfvars:1)`,
	} {
		fix := &finding.Fix{Description: advice}
		hideVarFile([]finding.Finding{{}, {Fix: fix}})
		if fix.Description != want {
			t.Errorf("got  %s\nwant %s", fix.Description, want)
		}
	}
}
