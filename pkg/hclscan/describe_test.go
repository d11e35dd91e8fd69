package hclscan

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDescribeVersionGetsTheConstraint(t *testing.T) {
	dir := t.TempDir()
	const config = `
locals { major = 10 }
module "m" {
  source  = "acme/cos/ibm"
  version = "~> ${local.major}.0"
}`
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	asked := ""
	w := NewWorkspace(Settings{Dir: dir, DescribeVersion: func(source, version string) (Description, bool) {
		asked = source + " " + version
		return Description{}, false
	}})
	if problems := w.Root(dir).Problems(); len(problems) > 0 || asked != "acme/cos/ibm ~> 10.0" {
		t.Errorf("asked for %q, with problems %v", asked, problems)
	}
}
