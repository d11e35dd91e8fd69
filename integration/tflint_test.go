//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

// kmscheckIssues lists the plugin's issues in tflint's JSON, sorted.
func kmscheckIssues(t *testing.T, r result) []string {
	t.Helper()
	var output struct {
		Issues []struct {
			Rule  struct{ Name, Severity string }
			Range struct {
				Filename string
				Start    struct{ Line int }
			}
		}
		Errors []json.RawMessage
	}
	if err := json.Unmarshal([]byte(r.stdout), &output); err != nil || len(output.Errors) > 0 {
		t.Fatalf("%s failed:\n%s%s", r.command, r.stdout, r.stderr)
	}
	var issues []string
	for _, issue := range output.Issues {
		if rule, ok := strings.CutPrefix(issue.Rule.Name, "kmscheck_"); ok {
			issues = append(issues, fmt.Sprintf("%s:%d %s %s", issue.Range.Filename, issue.Range.Start.Line, issue.Rule.Severity, rule))
		}
	}
	slices.Sort(issues)
	return issues
}

// withoutNetwork is a prefix that gives a command an empty network namespace,
// where the system allows one. tflint reaches its plugins over a Unix socket.
func withoutNetwork(t *testing.T, s sandbox) string {
	t.Helper()
	const prefix = "unshare --map-root-user --net "
	if r := s.shell(t, prefix+"true"); r.code != 0 {
		t.Logf("tflint keeps the network: %s", r.stderr)
		return ""
	}
	return prefix
}

func TestTFLint(t *testing.T) {
	t.Parallel()
	need(t, "tflint")
	home := newSandbox(t)
	home.in(checkout(t).dir).shell(t, recipe(t, "tflint-install")).want(t, 0)
	offline := withoutNetwork(t, home)
	project := func(t *testing.T, files map[string]string) sandbox {
		t.Helper()
		s := home.in(t.TempDir())
		s.write(t, files)
		s.write(t, map[string]string{".tflint.hcl": recipe(t, "tflint-config")})
		s.git(t, "init")
		return s
	}

	const tflint = `tflint --call-module-type=none --config="$PWD/.tflint.hcl"`
	recursive := strings.TrimSpace(recipe(t, "tflint-recursive"))
	faulty := example(t, "faulty")
	instanceLine, keyLine := faultLines(t)
	founding := func(file string) []string {
		return []string{fmt.Sprintf("%s:%d error wrong_instance_id", file, instanceLine), fmt.Sprintf("%s:%d error wrong_key_id", file, keyLine)}
	}
	// The notice that every fixture draws is left to one case.
	const quiet = " --disable-rule=kmscheck_missing_authorization"
	wrongKey := []string{"main.tf:4 error wrong_key_id"}
	type files = map[string]string

	for name, test := range map[string]struct {
		files   files
		command string
		want    []string
	}{
		"the founding fault": {files{"main.tf": faulty}, tflint, founding("main.tf")},
		"clean":              {files{"main.tf": example(t, "clean")}, tflint, nil},
		"an OpenTofu file":   {files{"main.tofu": faulty}, tflint, founding("main.tofu")},
		"no Terraform":       {files{"a/main.tf": faulty}, tflint, nil},
		"chdir":              {files{"a/b/main.tf": faulty}, tflint + " --chdir=a/b", founding("a/b/main.tf")},
		"recursive": {
			files{"main.tf": faulty, "a/main.tf": faulty, "b/main.tf": example(t, "clean")},
			recursive, slices.Concat(founding("a/main.tf"), founding("main.tf")),
		},
		"a root below is not this one's": {files{"main.tf": faulty, "a/main.tf": "{"}, tflint, founding("main.tf")},
		"a local module": {
			files{"prod/main.tf": caller("../cluster", keyCRN), "cluster/main.tf": cluster + keyVariable},
			tflint + quiet + " --chdir=prod --call-module-type=local", []string{"prod/main.tf:3 error wrong_key_id"},
		},
		"a fault inside a module": {
			files{"main.tf": `module "m" { source = "./m" }`, "m/main.tf": faulty}, tflint, founding("m/main.tf"),
		},
		"a module with examples": {
			files{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyCRN), "examples/a/main.tf": caller("../..", keyCRN)},
			recursive + quiet, []string{"examples/a/main.tf:3 error wrong_key_id", wrongKey[0]},
		},
		"a notice": {
			files{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID)}, tflint, []string{"main.tf:4 info missing_authorization"},
		},
		"only": {files{"main.tf": faulty}, tflint + " --only=kmscheck_wrong_key_id", founding("main.tf")[1:]},
		"tflint-ignore under chdir": {
			files{"a/main.tf": strings.Replace(faulty, "kms.id", "kms.id # tflint-ignore: kmscheck_wrong_instance_id", 1)},
			tflint + " --chdir=a", founding("a/main.tf")[1:],
		},
		"a severity from .kmscheck.hcl": {
			files{"a/main.tf": faulty, ".kmscheck.hcl": `rule "wrong-key-id" { severity = "warning" }`},
			tflint + " --chdir=a --only=kmscheck_wrong_key_id", []string{fmt.Sprintf("a/main.tf:%d warning wrong_key_id", keyLine)},
		},
		"var":            {files{"main.tf": cluster + keyVariable}, tflint + quiet + " --var=key=" + keyCRN, wrongKey},
		"no value given": {files{"main.tf": cluster + keyVariable}, tflint + quiet, nil},
		"a null default is not given yet": {
			files{"main.tf": cluster + `variable "key" { default = null }`}, tflint + quiet, nil,
		},
		"var-file beats terraform.tfvars": {
			files{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID), "prod.tfvars": tfvars(keyCRN)},
			tflint + quiet + " --var-file=prod.tfvars", wrongKey,
		},
		"a sensitive object without a type": {
			files{
				"main.tf":     strings.Replace(cluster, "var.key", "var.key.ids[0]", 1) + `variable "key" { sensitive = true }`,
				"prod.tfvars": `key = { ids = ["` + keyCRN + `"] }`,
			},
			tflint + quiet + " --var-file=prod.tfvars", wrongKey,
		},
		"a variable read in JSON": {
			files{"main.tf.json": `{"variable": {"key": {}}, "resource": {"ibm_container_vpc_cluster": {"this": {"kms_config":
				{"instance_id": "` + instanceGUID + `", "crk_id": "${var.key}"}}}}}`},
			tflint + quiet + " --var=key=" + keyCRN, []string{"main.tf.json:2 error wrong_key_id"},
		},
		"an environment beats a default with optional attributes": {
			files{
				"main.tf": strings.Replace(cluster, "var.key", "var.key.id", 1) + `variable "key" {
					type    = object({ id = string, ring = optional(string, "default"), note = optional(string) })
					default = { id = "` + keyID + `" }
				}`,
				"prod.tfvars":   `key = { id = "` + keyCRN + `" }`,
				".kmscheck.hcl": `environment "prod" { var_files = ["prod.tfvars"] }`,
			},
			tflint + quiet, wrongKey,
		},
		"an environment beats terraform.tfvars": {
			files{
				"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID), "prod.tfvars": tfvars(keyCRN),
				".kmscheck.hcl": `environment "prod" { var_files = ["prod.tfvars"] }`,
			},
			tflint + quiet, wrongKey,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := project(t, test.files).shell(t, offline+test.command+" --format=json")
			if got := kmscheckIssues(t, r); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}

	t.Run("the report shows the line and the fix", func(t *testing.T) {
		project(t, files{"a/main.tf": faulty}).shell(t, offline+tflint+" --chdir=a --no-color").
			want(t, 2, "E94ef", "fix: ibm_kms_key.root.key_id", "= ibm_kms_key.root.id")
	})

	t.Run("a problem fails whatever is selected", func(t *testing.T) {
		s := project(t, files{"main.tf": `module "m" { source = "./m" }`, "m/main.tf": "resource {{"})
		s.shell(t, offline+tflint+" --force --only=kmscheck_key_expires").want(t, 1, "kmscheck could not check", "m/main.tf:1: ")
	})

	t.Run("advice names tflint's flags", func(t *testing.T) {
		r := project(t, files{"main.tf": cluster + keyVariable}).shell(t, offline+tflint+" --var=key="+keyCRN).
			want(t, 2, "kmscheck_wrong_key_id", "in tflint's --var")
		if strings.Contains(r.stdout, "tflint-variables") {
			t.Errorf("the report names a file that does not exist:\n%s", r.stdout)
		}
	})

	t.Run("the language server checks the editor's directory and text", func(t *testing.T) {
		saved := cluster + keyVariable
		s := project(t, files{"main.tf": faulty, "a/main.tf": saved, "a/terraform.tfvars": tfvars(keyID)})
		e := startEditor(t, s, offline+tflint+" --only=kmscheck_wrong_key_id")
		for _, step := range []struct{ file, text, want string }{
			{"a/main.tf", saved, ""},
			{"a/main.tf", "\n" + strings.Replace(saved, "var.key", `"`+keyCRN+`"`, 1), "a/main.tf:5: crk_id needs a key ID"},
			{"a/main.tf", saved, ""},
			{"a/terraform.tfvars", tfvars(keyCRN), "(at terraform.tfvars:1)"},
			{"a/terraform.tfvars", tfvars(keyID), ""},
			{"a/new.tf", strings.NewReplacer("this", "new", "var.key", `"`+keyCRN+`"`).Replace(cluster), "a/new.tf:4: "},
			{"main.tf", faulty, fmt.Sprintf("main.tf:%d: ", keyLine)},
		} {
			got := strings.Join(e.change(step.file, step.text), "\n")
			if (got == "") != (step.want == "") || !strings.Contains(got, step.want) {
				t.Errorf("after a change of %s: got %q, want %q", step.file, got, step.want)
			}
		}
	})

	t.Run("credentials are not used", func(t *testing.T) {
		cloud := fakecloud.New(t)
		s := project(t, files{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID)})
		s.with(cloud.Env()...).shell(t, tflint).want(t, 2, "kmscheck_missing_authorization")
		if n := cloud.Requests(); n != 0 {
			t.Errorf("the plugin made %d requests", n)
		}
	})
}
