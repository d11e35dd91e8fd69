package model

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestDocsListEveryReasonKind(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	page := read("../../docs/unchecked.md")
	kinds := regexp.MustCompile(`ReasonKind = "(.+)"`).FindAllStringSubmatch(read("reason.go"), -1)
	if len(kinds) == 0 {
		t.Fatal("reason.go declares no kinds")
	}
	for _, kind := range kinds {
		if !strings.Contains(page, "\n| `"+kind[1]+"` |") {
			t.Errorf("docs/unchecked.md has no row for the kind %s", kind[1])
		}
	}
}
