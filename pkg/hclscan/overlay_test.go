package hclscan_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

func TestOverlayReplacesAndAddsFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte("not { valid"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := hclscan.NewWorkspace(hclscan.Settings{Dir: dir, Overlay: map[string][]byte{
		"main.tf":                    []byte(`module "m" { source = "./new" }`),
		filepath.Join(dir, "add.tf"): []byte(`variable "added" {}`),
		"new/main.tf":                []byte(`variable "inner" {}`),
	}})
	roots, problems := w.Roots(t.Context(), []string{"."})
	if len(roots) != 1 || len(problems) > 0 || len(roots[0].Problems()) > 0 {
		t.Fatalf("got roots %v and problems %v, want one sound root", roots, problems)
	}
	if got, want := roots[0].Files(), []string{"add.tf", "main.tf", "new/main.tf"}; !slices.Equal(got, want) {
		t.Errorf("the root reads %v, want %v", got, want)
	}
}
