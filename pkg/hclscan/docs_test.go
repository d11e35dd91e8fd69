package hclscan

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

func TestDocsListTheFunctions(t *testing.T) {
	page, err := os.ReadFile("../../docs/evaluation.md")
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile("(?s)<!-- functions -->\\s+```text(.*?)```").FindSubmatch(page)
	if want := funcs.NewLibrary().Names(); match == nil || !slices.Equal(strings.Fields(string(match[1])), want) {
		t.Errorf("docs/evaluation.md must list: %s", strings.Join(want, " "))
	}
}
