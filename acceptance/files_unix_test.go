//go:build unix

package acceptance

import (
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestNamedPipesAreNotOpened(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"a/keep.tf": "", "b/keep.tf": "", "c/main.tf": cluster(`file("pipe")`, "")})
	for _, name := range []string{"a/x.tf", "b/terraform.tfvars", "c/pipe"} {
		if err := syscall.Mkfifo(w.path(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	o := w.check("--offline")
	if o.exit != 2 || len(o.Problems) != 2 || len(o.Unchecked) != 1 || strings.Count(o.stdout, "not a regular file") != 3 {
		t.Errorf("exit %d\n%s", o.exit, o.stdout)
	}
}

func TestFileStaysInsideTheRepository(t *testing.T) {
	t.Parallel()
	outside := newWorkspace(t, map[string]string{"secret": "not a key"})
	for _, path := range []string{"/dev/zero", outside.path("secret"), "link", "../../secret", ".git/config"} {
		w := newWorkspace(t, map[string]string{".git/config": "not a key", "main.tf": cluster(`file("`+path+`")`, "")})
		w.link(outside.path("secret"), "link")
		if o := w.check("--offline"); o.exit != 0 || !strings.Contains(o.stdout, "outside the repository") {
			t.Errorf("%s: exit %d\n%s", path, o.exit, o.stdout)
		}
	}
}

func TestSymbolicLinks(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{".git/HEAD": "", ".shared/cluster.tf": cluster(`"not a key"`, ""), "root/other.tf": "", "loop/keep.tf": ""})
	w.link("../.shared/cluster.tf", "root/cluster.tf")
	w.link("..", "root/up")
	w.link(".", "root/here")
	w.link("/", "root/everything")
	want := []string{"root/cluster.tf:5 wrong-key-id error"}
	if o := w.check("--offline"); o.exit != 1 || !slices.Equal(o.found(), want) {
		t.Errorf("exit %d, %v", o.exit, o.found())
	}
	if o := w.check("--offline", ".shared/cluster.tf"); !slices.Contains(o.found(), want[0]) {
		t.Errorf("a changed file does not select the root that links to it: %v", o.found())
	}
	w.link("self.tf", "loop/self.tf")
	if o := w.check("--offline"); o.exit != 2 || len(o.Problems) != 1 || o.Problems[0].File != "loop/self.tf" || !slices.Equal(o.found(), want) {
		t.Errorf("exit %d\n%s", o.exit, o.stdout)
	}
}
