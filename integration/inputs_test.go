//go:build integration

package integration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// withKmscheck is a sandbox that has this checkout's program on its PATH.
func withKmscheck(t *testing.T) sandbox {
	t.Helper()
	s := newSandbox(t)
	s.in(checkout(t).dir).run(t, "go", "install", "./cmd/kmscheck").want(t, 0)
	return s
}

func TestTerragruntRecipe(t *testing.T) {
	t.Parallel()
	need(t, "terragrunt", "tofu")
	unit := func(output string) string {
		return `include "root" { path = find_in_parent_folders("root.hcl") }
terraform { source = "../../modules//cluster" }
dependency "kms" {
  config_path  = "../kms"
  mock_outputs = { id = "mock-key-id", crn = "temporary-dummy-crn" }
}
inputs = { key = dependency.kms.outputs.` + output + " }\n"
	}
	s := withKmscheck(t).with("TG_TF_PATH=tofu", "TG_NON_INTERACTIVE=true", "TG_NO_COLOR=true")
	s.write(t, map[string]string{
		"live/root.hcl":             recipe(t, "terragrunt"),
		"live/kms/terragrunt.hcl":   "",
		"live/kms/main.tf":          `output "id" { value = "` + keyID + "\" }\n" + `output "crn" { value = "` + keyCRN + "\" }\n",
		"live/right/terragrunt.hcl": unit("id"),
		"live/wrong/terragrunt.hcl": unit("crn"),
		// IBM's provider cannot be installed offline. So the cluster is in a
		// root below the one that OpenTofu plans, where only kmscheck looks.
		"modules/cluster/main.tf":     keyVariable,
		"modules/cluster/ibm/main.tf": cluster + keyVariable,
	})
	plan := func(unit string) result {
		return s.in(filepath.Join(s.dir, "live", unit)).run(t, "terragrunt", "plan")
	}
	plan("wrong").want(t, 0, "placeholder")
	s.in(filepath.Join(s.dir, "live", "kms")).run(t, "terragrunt", "apply", "-auto-approve").want(t, 0)
	plan("right").want(t, 0, "2 of 2 KMS arguments")
	plan("wrong").want(t, 1, "[wrong-key-id]", "TF_VAR_key")
}

// The IBM Cloud CLI is replaced by a script that prints a workspace.
func TestSchematicsRecipe(t *testing.T) {
	t.Parallel()
	need(t, "jq")
	s := withKmscheck(t).with("WORKSPACE=eu-de.workspace.apps.1a2b3c4d", "TMPDIR="+t.TempDir())
	s.write(t, map[string]string{
		"main.tf":      cluster + keyVariable + "variable \"tags\" { type = list(string) }\n",
		"bin/ibmcloud": "#!/bin/sh\ncat workspace.json\n",
	})
	must(t, os.Chmod(filepath.Join(s.dir, "bin", "ibmcloud"), 0o755))
	for key, code := range map[string]int{keyID: 0, keyCRN: 1} {
		tags, err := json.Marshal("[\n  \"a b\",\n  \"it's\"\n]")
		must(t, err)
		s.write(t, map[string]string{"workspace.json": `{"template_data": [{"variablestore": [
			{"name": "key", "type": "string", "value": "` + key + `"},
			{"name": "tags", "type": "list(string)", "value": ` + string(tags) + `},
			{"name": "note", "value": "${not} a %{template}"},
			{"name": "api_key", "secure": true, "value": "****"}]}]}`})
		s.shell(t, "PATH=$PWD/bin:$PATH\n"+recipe(t, "schematics")).want(t, code, "2 of 2 KMS arguments")
	}
	must(t, os.Remove(filepath.Join(s.dir, "workspace.json")))
	s.shell(t, "PATH=$PWD/bin:$PATH\n"+recipe(t, "schematics")).want(t, 1, "workspace.json")
}
