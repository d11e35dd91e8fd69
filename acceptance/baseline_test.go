package acceptance

import (
	"slices"
	"testing"
)

// A written baseline accepts all that was found, and no more, however the environments are run.
func TestABaselineRecordsEachEnvironment(t *testing.T) {
	t.Parallel()
	const wrong = `key = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"` + "\n"
	w := newWorkspace(t, map[string]string{
		"main.tf":           "variable \"key\" {}\nvariable \"on\" {}\n" + consumer("this", `var.on ? var.key : "9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"`),
		"envs/dev.tfvars":   wrong + "on = true\n",
		"envs/stage.tfvars": wrong + "on = false\n",
	})
	check := func(args ...string) outcome {
		return w.check(append(args, "--offline", "--only", "wrong-key-id", "--baseline", "baseline.json")...)
	}
	if o := w.run("--offline", "--write-baseline", "baseline.json"); o.exit != 0 {
		t.Fatal(o.stderr)
	}
	for _, args := range [][]string{nil, {"--var-file", "envs/dev.tfvars"}, {"envs/stage.tfvars"}, {"--changed", "envs/dev.tfvars"}} {
		if o := check(args...); len(o.Findings) > 0 {
			t.Errorf("%v finds %v", args, o.found())
		}
	}
	w.write("envs/prod.tfvars", wrong+"on = true\n")
	for _, args := range [][]string{nil, {"--var-file", "envs/prod.tfvars"}, {"envs/prod.tfvars"}, {"--changed", "envs/prod.tfvars"}} {
		if o := check(args...); len(o.Findings) != 1 || o.Findings[0].Environment != "prod" || !slices.Equal(o.found(), o.loud()) {
			t.Errorf("%v finds %+v, want the fault in prod alone", args, o.Findings)
		}
	}
}

// Roots such as envs/dev and envs/prod share a module, and with it the place of a finding.
func TestABaselineRecordsEachRootOfASharedModule(t *testing.T) {
	t.Parallel()
	const call = `module "app" { source = "../../modules/app" }` + "\n"
	w := newWorkspace(t, map[string]string{
		"modules/app/main.tf": consumer("this", `"crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"`),
		"envs/dev/main.tf":    call,
	})
	check := func(args ...string) []string {
		return w.check(append(args, "--offline", "--only", "wrong-key-id", "--baseline", "baseline.json")...).found()
	}
	if o := w.run("--offline", "--write-baseline", "baseline.json"); o.exit != 0 {
		t.Fatal(o.stderr)
	}
	w.write("envs/prod/main.tf", call)
	for path, want := range map[string]int{".": 1, "envs/dev": 0, "envs/dev/main.tf": 0, "envs/prod": 1, "envs/prod/main.tf": 1} {
		if found := check(path); len(found) != want {
			t.Errorf("%s has the findings %v, want %d", path, found, want)
		}
	}
}
