//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// gatedRoot has a cluster whose key only the plan tells. IBM's provider cannot
// be installed offline, so terraform is OpenTofu working on a copy without the
// cluster. applied reports whether that copy was applied.
func gatedRoot(t *testing.T, key string) (root sandbox, applied func() bool) {
	t.Helper()
	need(t, "tofu")
	const data = keyVariable + "resource \"terraform_data\" \"key\" { input = var.key }\n"
	root = workspace(t, map[string]string{"main.tf": cluster + data})
	tofu := root.in(t.TempDir())
	tofu.write(t, map[string]string{
		"main.tf": data, "terraform.tfvars": tfvars(key),
		"terraform": "#!/bin/sh\nexec tofu -chdir=\"${0%/*}\" \"$@\"\n",
	})
	must(t, os.Chmod(filepath.Join(tofu.dir, "terraform"), 0o755))
	return root.withPath(tofu.dir), func() bool {
		_, err := os.Stat(filepath.Join(tofu.dir, "terraform.tfstate"))
		return err == nil
	}
}

func testGitHubGate(t *testing.T, r runner) {
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	must(t, yaml.Unmarshal([]byte(recipe(t, "github-gate", "${{ runner.temp }}", r.temp)), &workflow))
	for key, passes := range map[string]bool{keyID: true, keyCRN: false} {
		root, applied := gatedRoot(t, key)
		for _, s := range workflow.Jobs["apply"].Steps {
			if s.Run != "" {
				root.with("RUNNER_TEMP="+r.temp).shell(t, s.Run).want(t, 0)
			} else if strings.HasPrefix(s.Uses, "OWNER/kmscheck@") && r.run(t, root, s.With).code != 0 {
				break
			}
		}
		if applied() != passes {
			t.Errorf("with the key %s, applied is %v", key, !passes)
		}
	}
}

// testGitLabGate needs the directory of an installed kmscheck.
func testGitLabGate(t *testing.T, bin string) {
	var jobs map[string]struct {
		Needs, Script []string
		Artifacts     struct{ Reports struct{ CodeQuality string } }
	}
	must(t, yaml.Unmarshal([]byte(recipe(t, "gitlab-gate")), &jobs))
	if !slices.Contains(jobs["kmscheck"].Needs, "plan") || !slices.Contains(jobs["apply"].Needs, "kmscheck") {
		t.Fatal("kmscheck must wait for plan, and apply for kmscheck")
	}
	for key, passes := range map[string]bool{keyID: true, keyCRN: false} {
		root, applied := gatedRoot(t, key)
		for _, name := range []string{"plan", "kmscheck", "apply"} {
			if root.withPath(bin).shell(t, strings.Join(jobs[name].Script, "\n")).code != 0 {
				break
			}
		}
		report := root.read(t, jobs["kmscheck"].Artifacts.Reports.CodeQuality)
		if applied() != passes || strings.Contains(report, `"wrong-key-id"`) == passes {
			t.Errorf("with the key %s, applied is %v, and the report is:\n%s", key, applied(), report)
		}
	}
}
