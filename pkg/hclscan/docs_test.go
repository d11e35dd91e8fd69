package hclscan

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestDocsListTheFunctions(t *testing.T) {
	page, err := os.ReadFile("../../docs/evaluation.md")
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile("(?s)<!-- functions -->\\s+```text(.*?)```").FindSubmatch(page)
	if want := slices.Sorted(maps.Keys(functions())); match == nil || !slices.Equal(strings.Fields(string(match[1])), want) {
		t.Errorf("docs/evaluation.md must list: %s", strings.Join(want, " "))
	}
}
