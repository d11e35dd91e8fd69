package rules

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestDefinitionsAreComplete(t *testing.T) {
	validName := regexp.MustCompile(`^[a-z]+(-[a-z]+)+$`)
	seen := map[string]bool{}
	for _, d := range definitions() {
		if !validName.MatchString(d.name) || seen[d.name] {
			t.Errorf("%q needs a name of its own, in lower-case words with dashes", d.name)
		}
		seen[d.name] = true
		if d.severity == 0 || d.run == nil {
			t.Errorf("%s needs a severity and a function to run", d.name)
		}
		if d.switchedOff && d.needs&^Cloud != 0 {
			t.Errorf("%s cannot judge switched-off paths: its inputs describe only those that are taken", d.name)
		}
		if d.usesLookups && d.needs.Has(Cloud) {
			t.Errorf("%s needs IBM Cloud everywhere, so usesLookups adds nothing", d.name)
		}
	}
}

func TestEachRuleIsInTheFileOfItsName(t *testing.T) {
	for _, d := range definitions() {
		file := strings.ReplaceAll(d.name, "-", "_") + ".go"
		if strings.HasPrefix(d.name, "wrong-") {
			file = "wrong_form.go"
		}
		if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), `"`+d.name+`"`) {
			t.Errorf("%s is not defined in %s", d.name, file)
		}
	}
}

// A page without a rule most likely belongs to one that definitions does not list.
func TestEachPageHasARule(t *testing.T) {
	pages, err := fs.Glob(docs, "doc/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		name := strings.TrimSuffix(path.Base(page), ".md")
		if !slices.ContainsFunc(definitions(), func(d definition) bool { return d.name == name }) {
			t.Errorf("%s has no rule in definitions", page)
		}
	}
}

func TestErrorCodesAndRulesNameEachOther(t *testing.T) {
	codes := ErrorCodes()
	for _, code := range codes {
		if code.Rules == nil {
			t.Errorf("no rule anticipates %s", code.Code)
		}
	}
	for _, d := range definitions() {
		for _, name := range d.errorCodes {
			if !slices.ContainsFunc(codes, func(code ErrorCode) bool { return code.Code == name }) {
				t.Errorf("%s names %s, which the catalog does not describe", d.name, name)
			}
		}
	}
}
