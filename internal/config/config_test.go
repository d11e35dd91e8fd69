package config

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/testtree"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

func ruleNames() []string {
	return []string{"wrong-key-id", "wrong-instance-id", "region-mismatch", "deprecated-kms", "unused-ignore"}
}

const fullConfig = `# Settings.
version = 1
exclude = ["legacy"]

rule "region-mismatch" {
  severity = "error"
  enabled  = true
}
rule "deprecated-kms" { enabled = false }
rule "unused-ignore" { severity = "warning" }

environment "prod" {
  root      = "infra"
  var_files = ["envs/common.tfvars", "envs\\prod.tfvars"]
}
environment "prod" {}
`

func TestLoad(t *testing.T) {
	for name, text := range map[string]string{
		"plain":        fullConfig,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(fullConfig, "\n", "\r\n"),
		"no last LF":   strings.TrimSpace(fullConfig),
	} {
		t.Run(name, func(t *testing.T) {
			dir := testtree.Write(t, ".git", "", FileName, text, "infra/main.tf", "")
			got, err := Load(filepath.Join(dir, "infra"), "", ruleNames())
			if err != nil {
				t.Fatal(err)
			}
			want := Config{
				File:       filepath.Join(dir, FileName),
				Severities: map[string]finding.Severity{"region-mismatch": finding.Error, "unused-ignore": finding.Warning},
				Disabled:   []string{"deprecated-kms"},
				Enabled:    []string{"region-mismatch"},
				Environments: []Environment{
					{"prod", filepath.Join(dir, "infra"), []string{filepath.Join(dir, "envs/common.tfvars"), filepath.Join(dir, "envs/prod.tfvars")}},
					{"prod", dir, nil},
				},
				excludes: []string{"legacy"},
				bases:    got.bases,
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestLoadSearch(t *testing.T) {
	dir := testtree.Write(t, FileName, "", "other.hcl", "", "loose/main.tf", "",
		"bare/.git", "", "bare/a/main.tf", "",
		"repo/.git/HEAD", "", "repo/"+FileName, "", "repo/a/"+FileName, "", "repo/a/b/main.tf", "", "repo/c/main.tf", "")
	for _, tt := range []struct{ from, explicit, want string }{
		{"repo/a/b", "", "repo/a/" + FileName},
		{"repo/c", "", "repo/" + FileName},
		{"bare/a", "", ""},
		{"loose", "", ""},
		{".", "", FileName},
		{"repo", "../other.hcl", "other.hcl"},
		{"repo", filepath.Join(dir, "other.hcl"), "other.hcl"},
	} {
		got, err := Load(filepath.Join(dir, tt.from), tt.explicit, ruleNames())
		if tt.want != "" {
			tt.want = filepath.Join(dir, tt.want)
		}
		if err != nil || got.File != tt.want {
			t.Errorf("from %s with %q: got %q, %v; want %q", tt.from, tt.explicit, got.File, err, tt.want)
		}
	}
	if _, err := Load(dir, "missing.hcl", nil); err == nil || !strings.HasPrefix(err.Error(), "missing.hcl: the config file cannot be read") {
		t.Errorf("missing file: %v", err)
	}
}

func badConfigs() [][2]string {
	return [][2]string{
		{"\nexlude = []", `:2: unknown key "exlude": did you mean "exclude"?`},
		{"zzz = 1\nyyy = 2", `:1: unknown key "zzz": use version, exclude, discover_environments, rule, environment or link`},
		{`rules "x" {}`, `did you mean "rule"?`},
		{`rule = "x"`, "rule is a block"},
		{"exclude {}", "exclude is an argument"},
		{"rule {}", "needs one name"},
		{`environment "" {}`, "needs one name"},
		{`rule "wrong_keyid" {}`, `unknown rule "wrong_keyid": did you mean "wrong-key-id"?`},
		{`rule "zzz" {}`, `"kmscheck rules" lists them`},
		{"rule \"wrong-key-id\" {\n  severty = 1\n}", `:2: unknown key "severty": did you mean "severity"?`},
		{`rule "wrong-key-id" { severity = "off" }`, "or set enabled = false"},
		{`rule "wrong-key-id" { severity = error }`, "in quotes"},
		{`rule "wrong-key-id" { enabled = "false" }`, "true or false"},
		{`rule "wrong-key-id" { enabled = null }`, "true or false"},
		{"rule \"wrong-key-id\" {}\nrule \"wrong-key-id\" {}", `:2: rule "wrong-key-id" is already set on line 1`},
		{"environment \"a\" {}\nenvironment \"a\" { root = \".\" }", "already set on line 1"},
		{`environment "a" { root = "nowhere" }`, `root "nowhere": no such directory`},
		{`link "." { from = "." }`, "a link needs remote_state"},
		{"link \"nowhere\" {\n remote_state = \"kms\"\n from = \".\"\n}", `link "nowhere": no such directory`},
		{"link \".\" {\n remote_state = \"kms\"\n from = \"..\"\n}", "outside the repository"},
		{`environment "a" { var_file = [] }`, `did you mean "var_files"?`},
		{`environment "a" { var_files = ["../outside.tfvars"] }`, "outside the repository"},
		{"version = 2\nnew_key = 1", "reads config version 1, not 2: upgrade"},
		{`environment "a" { root = "none/*" }`, "matches no directory with Terraform files"},
		{`environment "a" { var_files = ["*.tfvars"] }`, "matches no file"},
		{`environment "a" { var_files = ["../*/*.tfvars"] }`, "outside the repository"},
		{`environment "a" { var_files = ["a["] }`, "not a valid glob"},
		{`discover_environments = "no"`, "true or false"},
		{`version = "1"`, "must be a number"},
		{`exclude = "a"`, "must be a list"},
		{`exclude = [for i in [1] : "a"]`, "must be a list"},
		{`exclude = ["${path.root}/a"]`, "only literal strings"},
		{`exclude = [upper("a")]`, "only literal strings"},
		{`exclude = [""]`, "paths of 1 to"},
		{`exclude = ["./"]`, "would exclude everything"},
		{`exclude = ["!keep"]`, "not supported"},
		{`exclude = ["a["]`, "not a valid glob"},
		{`exclude = ["` + strings.Repeat("{a,a}", 60) + `"]`, "split it"},
		{"\n\nexclude = [", ":3: "},
		{"exclude = " + strings.Repeat("[", 5000), "nesting limit"},
		{testtree.UTF16("version = 1\n"), "UTF-16"},
	}
}

func TestLoadErrors(t *testing.T) {
	for _, tt := range badConfigs() {
		_, err := Load(testtree.Write(t, ".git", "", FileName, tt[0]), "", ruleNames())
		inFile, ok := errors.AsType[*source.Error](err)
		if !ok || inFile.File != FileName || !strings.Contains(err.Error(), tt[1]) {
			t.Errorf("%.60q: got %v, want %q", tt[0], err, tt[1])
		}
	}
	if _, err := Load(testtree.Write(t, FileName+"/x", ""), "", nil); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("a directory: %v", err)
	}
}

func TestNamedConfigMayReachOutOfTheRepository(t *testing.T) {
	dir := testtree.Write(t, "repo/.git", "", "repo/"+FileName, `environment "a" { var_files = ["../a.tfvars"] }`)
	got, err := Load(filepath.Join(dir, "repo"), FileName, nil)
	if err != nil || got.Environments[0].VarFiles[0] != filepath.Join(dir, "a.tfvars") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEnvironmentGlobs(t *testing.T) {
	dir := testtree.Write(t, FileName, `
environment "prod" {
  root      = "stacks/*"
  var_files = ["envs/{a,b}*.tfvars", "stacks/*/prod.tfvars", "[odd].tfvars"]
}`, "stacks/app/main.tf", "", "stacks/app/prod.tfvars", "", "stacks/db/main.tofu", "", "stacks/docs/README.md", "", "stacks/.old/main.tf", "",
		"envs/b.tfvars", "", "envs/a.tfvars", "", "envs/c.tfvars", "", "[odd].tfvars", "")
	config, err := Load(dir, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, env := range config.Environments {
		for _, path := range append([]string{env.Root}, env.VarFiles...) {
			got = append(got, paths.Relative(dir, path))
		}
	}
	want := "stacks/app envs/a.tfvars envs/b.tfvars stacks/app/prod.tfvars [odd].tfvars stacks/db envs/a.tfvars envs/b.tfvars [odd].tfvars"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestExcludes(t *testing.T) {
	dir := testtree.Write(t, "repo/"+FileName, `exclude = ["legacy/", "./old\\vpc", "/top", "**/examples", "env/{dev,qa}", "*.gen.tf", "../sibling/*"]`)
	config, err := Load(filepath.Join(dir, "repo"), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"legacy": true, "legacy/a/main.tf": true, "old/vpc/main.tf": true, "top": true, "examples": true,
		"modules/a/examples/b": true, "env/qa/main.tf": true, "a.gen.tf": true, "../sibling/a/main.tf": true,
		".": false, "legacy2": false, "a/legacy": false, "old": false, "env/prod": false, "a/b.gen.tf": false,
		"..": false, "../other/examples": false,
	} {
		if got := config.Excludes(filepath.Join(dir, "repo", path)); got != want {
			t.Errorf("Excludes(%s) = %v", path, got)
		}
	}
	if (Config{}).Excludes(dir) {
		t.Error("the zero Config excludes")
	}
}

func TestCheckRuleNames(t *testing.T) {
	if err := CheckRuleNames([]string{"wrong-key-id", "unused-ignore"}, ruleNames()); err != nil {
		t.Error(err)
	}
	err := CheckRuleNames([]string{"wrong-key-id", "region"}, ruleNames())
	if want := `unknown rule "region": did you mean "region-mismatch"?`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(fullConfig)
	for _, tt := range badConfigs() {
		f.Add(tt[0])
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		d := decoder{path: filepath.Join(dir, FileName), name: FileName, boundary: paths.Resolved(dir), ruleNames: ruleNames()}
		config, err := d.decode([]byte(text))
		if err != nil {
			if inFile, ok := errors.AsType[*source.Error](err); !ok || inFile.File != FileName || inFile.Message == "" {
				t.Fatalf("error without a file or a cause: %#v", err)
			}
			return
		}
		if err := CheckRuleNames(config.Disabled, ruleNames()); err != nil {
			t.Fatal(err)
		}
		if config.Excludes(dir) {
			t.Fatal("excludes the config file's own directory")
		}
	})
}
