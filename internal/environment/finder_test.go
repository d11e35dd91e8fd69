package environment

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/testtree"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

const (
	code  = "variable \"key\" {}\nvariable \"region\" {}\n"
	value = "key = \"a\"\n"
)

func finderIn(t *testing.T, workingDir string, files ...string) (*Finder, string) {
	t.Helper()
	top := paths.Resolved(testtree.Write(t, files...))
	dir := filepath.Join(top, workingDir)
	isExcluded := func(path string) bool { return filepath.Base(path) == "legacy" }
	return NewFinder(hclscan.NewWorkspace(hclscan.Settings{Dir: dir}), []string{dir}, isExcluded), top
}

func TestEnvironmentsOfTheRootApp(t *testing.T) {
	for name, tt := range map[string]struct {
		workingDir string
		files      []string
		want       string
	}{
		"under it":   {files: []string{"app/dev.tfvars", value, "app/envs/prod.tfvars.json", `{"key": "a"}`}, want: "dev prod"},
		"beside it":  {files: []string{"envs/dev/terraform.tfvars", value, "prod/vars.tfvars", value, "test.tfvars", value}, want: "dev prod test"},
		"alike":      {files: []string{"app/prod.tfvars", value, "envs/prod.tfvars", value}, want: "prod.tfvars ../envs/prod.tfvars"},
		"stale name": {files: []string{"app/prod.tfvars", value + "a = 1\nb = 2\n"}, want: "prod"},
		"UTF-16":     {files: []string{"app/prod.tfvars", testtree.UTF16(value)}, want: "prod"},
		"named for it": {
			files: []string{"app-db/main.tf", code, "envs/dev/app.tfvars", value, "envs/app-prod.tfvars", value, "envs/app-db-qa.tfvars", value},
			want:  "prod dev",
		},
		"shared":                   {files: []string{"db/main.tf", `variable "size" {}`, "envs/prod.tfvars", value + "size = 1\n"}, want: "prod"},
		"beside the working dir":   {workingDir: "app", files: []string{".git", "", "envs/prod.tfvars", value}, want: "prod"},
		"outside the project":      {workingDir: "app", files: []string{"envs/prod.tfvars", value}},
		"above the repository":     {files: []string{"app/.git", "", "envs/prod.tfvars", value}},
		"loaded by Terraform":      {files: []string{"app/terraform.tfvars", value, "app/a.auto.tfvars", value}},
		"samples":                  {files: []string{"app/example.tfvars", value, "app/a.Template.tfvars", value, "samples/a.tfvars", value, "app/tests/a.tfvars", value}},
		"excluded":                 {files: []string{"legacy/prod.tfvars", value}},
		"in another root":          {files: []string{"db/main.tf", code, "db/envs/prod.tfvars", value, "app/sub/main.tf", code, "app/sub/a.tfvars", value}},
		"nearer to other roots":    {files: []string{"teams/db/main.tf", code, "teams/envs/prod.tfvars", value}},
		"suits another better":     {files: []string{"db/main.tf", code + `variable "size" {}`, "envs/prod.tfvars", value + "size = 1\n"}},
		"shares a name by chance":  {files: []string{"packer/prod.tfvars", "region = \"a\"\nimage = 1\nsize = 2\n"}},
		"sets nothing of the root": {files: []string{"app/prod.tfvars", "other = 1\n", "app/empty.tfvars", ""}},
		"settings of a backend": {
			files: []string{"app/backend.tf", "terraform {\n  backend \"s3\" {}\n}\n", "app/state.tfvars", value + "bucket = \"b\"\n"},
		},
	} {
		f, top := finderIn(t, tt.workingDir, append(tt.files, "app/main.tf", code)...)
		root := filepath.Join(top, "app")
		var names []string
		for _, env := range f.Of(root).Environments {
			names = append(names, env.Name)
			if !slices.Contains(f.Roots(env.File), root) {
				t.Errorf("%s: %s does not lead back to the root", name, env.Name)
			}
		}
		if got := strings.Join(names, " "); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestALinkIsFollowedOnceAndOnlyInTheProject(t *testing.T) {
	f, top := finderIn(t, "repo", "repo/app/main.tf", code, "repo/envs/dev.tfvars", value, "repo/envs/prod.tfvars", value, "outside.tfvars", value)
	root := filepath.Join(top, "repo", "app")
	for name, target := range map[string]string{"terraform.tfvars": "../envs/dev.tfvars", "prod.tfvars": "../envs/prod.tfvars", "out.tfvars": "../../outside.tfvars"} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skipf("cannot make a link: %v", err)
		}
	}
	if found := f.Of(root); len(found.Environments) != 1 || found.Environments[0].Name != "prod" || !found.OverridesAutoLoaded {
		t.Errorf("got %+v", found)
	}
}

func TestWithheld(t *testing.T) {
	f, root := finderIn(t, "", "main.tf", code, "common.tfvars", "region = \"eu-de\"\n", "prod.tfvars", value)
	in := func(file string) []string { return []string{filepath.Join(root, file)} }
	if reason, ok := f.Withheld(root, in("prod.tfvars"), "region"); !ok || !strings.Contains(reason, "common.tfvars") {
		t.Errorf("a variable of another file: %q", reason)
	}
	if _, ok := f.Withheld(root, in("prod.tfvars"), "size"); ok {
		t.Error("a variable that no file sets is withheld")
	}
	if _, ok := f.Withheld(root, in("example.tfvars"), "region"); ok {
		t.Error("a file that was not found is taken for a layer")
	}
}

func TestName(t *testing.T) {
	f, top := finderIn(t, "", "stacks/app/main.tf", code, "stacks/app/terraform.tfvars", value, "envs/prod.tfvars", value)
	for file, want := range map[string]string{"envs/prod.tfvars": "prod", "stacks/app/terraform.tfvars": "", "../tmp123.tfvars": ""} {
		if got := f.Name(filepath.Join(top, "stacks", "app"), filepath.Join(top, file)); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
