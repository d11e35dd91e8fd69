//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// TestInstall follows the GitLab recipe, which runs go install in a clone.
func TestInstall(t *testing.T) {
	t.Parallel()
	source, rev := snapshot(t)
	var jobs map[string]struct {
		Script    []string
		Artifacts struct {
			Reports struct{ JUnit, CodeQuality string }
		}
	}
	must(t, yaml.Unmarshal([]byte(recipe(t, "gitlab")), &jobs))
	job := jobs["kmscheck"]

	s := newSandbox(t).with("KMSCHECK_REPO=file://"+source.dir, "KMSCHECK_REV="+rev, "TMPDIR="+t.TempDir())
	s.write(t, map[string]string{"main.tf": example(t, "faulty")})
	_, line := faultLines(t)
	s.shell(t, strings.Join(job.Script, "\n")).want(t, 1, "[wrong-key-id]", fmt.Sprintf("main.tf:%d:", line))
	contains(t, s.read(t, job.Artifacts.Reports.JUnit), "<failure", "wrong-key-id")
	contains(t, s.read(t, job.Artifacts.Reports.CodeQuality), `"check_name": "wrong-key-id"`)
	bin := filepath.Dir(strings.TrimSpace(s.shell(t, "command -v kmscheck").want(t, 0).stdout))

	t.Run("the gate stops a faulty apply", func(t *testing.T) { testGitLabGate(t, bin) })

	t.Run("the system hook needs no Go", func(t *testing.T) {
		project := s.in(t.TempDir()).with("GOCACHE=off")
		project.write(t, map[string]string{
			"main.tf": example(t, "faulty"),
			".pre-commit-config.yaml": recipe(t, "pre-commit",
				"/path/to/kmscheck", "file://"+source.dir, "COMMIT", rev, "id: kmscheck", "id: kmscheck-system"),
		})
		project.shell(t, "git init && git add . && pre-commit run").want(t, 1, "[wrong-key-id]")
	})

	t.Run("the editor's task finds the fault", func(t *testing.T) {
		var file struct {
			Tasks []struct {
				Command        string
				ProblemMatcher struct {
					Pattern struct {
						Regexp                     string
						File, Line, Severity, Code int
					}
				}
			}
		}
		must(t, json.Unmarshal([]byte(recipe(t, "vscode")), &file))
		task := file.Tasks[0]
		pattern := task.ProblemMatcher.Pattern
		matches := regexp.MustCompile("(?m)"+pattern.Regexp).FindAllStringSubmatch(s.shell(t, task.Command).want(t, 1).stdout, -1)
		if len(matches) != 2 {
			t.Fatalf("the pattern matches %q", matches)
		}
		m := matches[1]
		got := []string{m[pattern.File], m[pattern.Line], m[pattern.Severity], m[pattern.Code]}
		if want := []string{"main.tf", strconv.Itoa(line), "error", "wrong-key-id"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})

	// IBM's provider cannot be installed offline, so OpenTofu works on a root
	// without the cluster, and kmscheck is pointed at a copy that has it.
	t.Run("plan and state", func(t *testing.T) {
		need(t, "tofu")
		const data = keyVariable + "resource \"terraform_data\" \"key\" { input = var.key }\n"
		root := s.in(t.TempDir())
		root.write(t, map[string]string{
			"main.tf": data, "terraform.tfvars": tfvars(keyCRN),
			"plan/main.tf":  cluster + data,
			"state/main.tf": strings.Replace(cluster, "var.key", "terraform_data.key.id", 1) + data,
		})
		root.shell(t, "kmscheck plan state").want(t, 0, "2 of 4 KMS arguments checked")
		root.shell(t, recipe(t, "plan", "terraform", "tofu", "--plan -", "--plan - plan")).want(t, 1, "[wrong-key-id]")
		root.run(t, "tofu", "apply", "tfplan").want(t, 0)
		root.shell(t, recipe(t, "state", "terraform", "tofu", "--state -", "--state - state")).want(t, 0, "2 of 2 KMS arguments checked")
	})
}

// pre-commit installs every main package for every user.
func TestOneMainPackage(t *testing.T) {
	t.Parallel()
	r := newSandbox(t).in(checkout(t).dir).run(t, "go", "list", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...").want(t, 0)
	if got := strings.TrimSpace(r.stdout); got != "github.com/kmscheck/kmscheck/cmd/kmscheck" {
		t.Errorf("the main packages are:\n%s", got)
	}
}
