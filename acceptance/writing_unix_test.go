//go:build unix

package acceptance

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const fixableBucket = `resource "ibm_kms_key" "root" {}
resource "ibm_cos_bucket" "b" { kms_key_crn = ibm_kms_key.root.key_id }
`

// snapshot maps every name in the workspace to its contents, if it has any.
func (w *workspace) snapshot() map[string]string {
	w.t.Helper()
	all := map[string]string{}
	if err := filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		all[path] = string(text)
		return err
	}); err != nil {
		w.t.Fatal(err)
	}
	return all
}

func TestFixLeavesReadOnlyAndHardLinkedFiles(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"locked/main.tf": fixableBucket, "linked/main.tf": fixableBucket, "plain/main.tf": fixableBucket})
	if err := errors.Join(os.Chmod(w.path("locked/main.tf"), 0o444), os.Link(w.path("linked/main.tf"), w.path("copy.txt"))); err != nil {
		t.Fatal(err)
	}
	o := w.run("--offline", "--fix")
	for _, want := range []string{"locked/main.tf:2: the file is read-only", "linked/main.tf:2: the file has other hard links"} {
		if o.exit != 1 || !strings.Contains(o.stderr, want) {
			t.Errorf("exit %d, and no %q in\n%s", o.exit, want, o.stderr)
		}
	}
	if w.read("locked/main.tf") != fixableBucket || w.read("linked/main.tf") != fixableBucket || w.read("plain/main.tf") == fixableBucket {
		t.Errorf("the wrong files changed:\n%s", o.stderr)
	}
}

func TestNoOutputOverwritesWhatMatters(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{
		"main.tf": fixableBucket, "values.json": "{}", "prod.json": "{}", "settings": "", "locked.json": "", "given.json": "",
		".kmscheck.hcl": "version = 1\nenvironment \"prod\" {\n  var_files = [\"prod.json\"]\n}\n",
		"pulled.json":   `{"version": 4, "terraform_version": "1.9.0"}`, "binary": "PK\x03\x04", "shared.txt": "region = \"eu-de\"\n",
	})
	w.link("main.tf", "link.json")
	w.link("new.tf", "dangling.json")
	w.link(".", "here")
	if err := errors.Join(os.Chmod(w.path("locked.json"), 0o444), os.Link(w.path("values.json"), w.path("hard.json"))); err != nil {
		t.Fatal(err)
	}
	before := w.snapshot()
	for file, more := range map[string]string{
		"main.tf": "", "MAIN.TF": "", "new/a.tofu.json": "", "a.auto.tfvars.json": "", "a.tftest.hcl": "", "main.tf~": "", "main.tf.bak": "",
		"terraform.tfstate": "", "terraform.tfstate.1700000000.backup": "", "tfplan": "", ".kmscheck.hcl": "", ".terraform.lock.hcl": "",
		"link.json": "", "dangling.json": "", "pulled.json": "", "binary": "", "shared.txt": "", "prod.json": "", "locked.json": "",
		"here/values.json": "--var-file=values.json", "VALUES.json": "--var-file=values.json", "hard.json": "--var-file=values.json",
		"settings": "--config=settings", "given.json": "--plan=given.json", "./given.json": "--state=given.json",
		".terraform/modules/modules.json": "",
	} {
		for _, args := range []string{"--fix --write-baseline ", "--fix --format json=", "inventory --format mermaid="} {
			o := w.run(strings.Fields(args + file + " --offline " + more)...)
			if o.exit != 2 || o.stdout != "" || !strings.Contains(o.stderr, "would overwrite") {
				t.Errorf("%s%s: exit %d, %q", args, file, o.exit, o.stderr)
			}
		}
	}
	for _, args := range []string{"--baseline given.json -f json=given.json", "--write-baseline out -f json=here/out"} {
		if o := w.run(strings.Fields(args + " --offline")...); o.exit != 2 || o.stdout != "" {
			t.Errorf("%s: exit %d, %q", args, o.exit, o.stderr)
		}
	}
	if !maps.Equal(before, w.snapshot()) {
		t.Error("files changed")
	}
}

func TestReportsReplaceReports(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"main.tf": fixableBucket})
	w.link("out/real.json", "link.json")
	args := strings.Fields("--offline --write-baseline new/baseline.json -f json=link.json -f sarif=prod.tfvars.sarif -f markdown=a.md " +
		"-f text=a.txt -f compact=b.txt -f junit=a.xml -f checkstyle=/dev/null")
	for range 2 {
		if o := w.run(args...); o.exit != 0 || !strings.Contains(w.read("out/real.json"), "wrong-key-crn") {
			t.Fatalf("exit %d: %s", o.exit, o.stderr)
		}
	}
}

func TestAFailedWriteOrASignalLeavesNoTrace(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"main.tf": fixableBucket, "old.json": "{}", "baseline.json": "{}"})
	before := w.snapshot()
	tooLong := "new/deeper/" + strings.Repeat("x", 300)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, o := range []outcome{
		w.run("--offline", "--format", "json="+tooLong),
		w.run("--offline", "--write-baseline", tooLong),
		w.runIn(ctx, "--offline", "--format", "json=old.json", "--format", "sarif=new/a.sarif", "--write-baseline", "baseline.json"),
		w.runIn(ctx, "inventory", "--offline", "--format", "json=old.json"),
	} {
		if o.exit != 2 || !maps.Equal(before, w.snapshot()) {
			t.Fatalf("exit %d, or files changed: %s", o.exit, o.stderr)
		}
	}
}
