package link_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"github.com/kmscheck/kmscheck/internal/link"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

func TestOnlyTheLinksOnACycleAreCut(t *testing.T) {
	reads := map[string][]string{"a": {"b", "base"}, "b": {"a"}, "self": {"self"}, "top": {"a"}, "base": nil}
	overlay := map[string][]byte{}
	for name, writers := range reads {
		text := "locals {}\n"
		for _, writer := range writers {
			text += fmt.Sprintf("data \"terraform_remote_state\" %q {\n backend = \"local\"\n config = { path = \"../%[1]s/terraform.tfstate\" }\n}\n", writer)
		}
		overlay[name+"/main.tf"] = []byte(text)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	workspace := hclscan.NewWorkspace(hclscan.Settings{Dir: dir, Overlay: overlay})
	var roots []*link.Root
	for name := range reads {
		roots = append(roots, link.Inspect(t.Context(), workspace.Root(filepath.Join(dir, name)), ""))
	}

	link.Resolve(roots, nil)

	got := map[string]string{}
	for _, root := range roots {
		for _, read := range root.Reads {
			if read.Writer != nil {
				got[root.Name()] += read.Writer.Name()
			} else if read.Why == "" {
				t.Errorf("%s of %s has neither a writer nor a reason", read.Address, root.Name())
			}
		}
	}
	if want := map[string]string{"a": "base", "top": "a"}; !maps.Equal(got, want) {
		t.Errorf("the writers are %v, want %v", got, want)
	}
}
