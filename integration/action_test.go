//go:build integration

package integration

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

type step struct {
	ID, Uses, Run string
	With, Env     map[string]string
}

// action plays the runner's part for the script step of action.yml.
type action struct {
	defaults map[string]string
	step     step
	// temp is shared, so that kmscheck is linked once.
	temp string
}

func loadAction(t *testing.T) action {
	t.Helper()
	var file struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	must(t, yaml.Unmarshal([]byte(checkout(t).read(t, "action.yml")), &file))
	a := action{defaults: map[string]string{}, temp: t.TempDir()}
	for name, input := range file.Inputs {
		a.defaults[name] = input.Default
	}
	for _, s := range file.Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Fatalf("an expression is pasted into a script: %s", s.Run)
		}
		if s.ID == "check" {
			a.step = s
		}
	}
	return a
}

// run also checks that the output exit-code is the step's own.
func (a action) run(t *testing.T, workspace sandbox, with map[string]string) (r result, summary string) {
	t.Helper()
	inputs := maps.Clone(a.defaults)
	for name, value := range with {
		if _, ok := inputs[name]; !ok {
			t.Fatalf("action.yml has no input %s", name)
		}
		inputs[name] = value
	}
	files := workspace.in(t.TempDir())
	files.write(t, map[string]string{"output": "", "summary": ""})
	env := []string{
		"CI=true", "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=" + workspace.dir, "GITHUB_ACTION_PATH=" + checkout(t).dir,
		"GITHUB_OUTPUT=" + filepath.Join(files.dir, "output"), "GITHUB_STEP_SUMMARY=" + filepath.Join(files.dir, "summary"),
		"RUNNER_TEMP=" + a.temp,
	}
	for variable, expression := range a.step.Env {
		value, ok := inputs[strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")]
		if !ok {
			t.Fatalf("%s is set to %s, which is no input", variable, expression)
		}
		env = append(env, variable+"="+value)
	}
	r = workspace.with(env...).shell(t, a.step.Run)
	if got, want := files.read(t, "output"), fmt.Sprintf("exit-code=%d\n", r.code); got != want {
		t.Errorf("the step's outputs are %q, want %q:\n%s", got, want, r.stderr)
	}
	return r, files.read(t, "summary")
}

func workspace(t *testing.T, files map[string]string) sandbox {
	t.Helper()
	s := newSandbox(t)
	s.write(t, files)
	s.git(t, "init")
	return s
}

func TestAction(t *testing.T) {
	t.Parallel()
	a := loadAction(t)
	_, line := faultLines(t)
	annotation := fmt.Sprintf("::error file=infra/main.tf,line=%d,", line)
	faulty := map[string]string{"infra/main.tf": example(t, "faulty")}

	t.Run("the recipe annotates, summarises and writes SARIF", func(t *testing.T) {
		var workflow struct {
			Jobs map[string]struct{ Steps []step }
		}
		must(t, yaml.Unmarshal([]byte(recipe(t, "github")), &workflow))
		steps := workflow.Jobs["kmscheck"].Steps
		i := slices.IndexFunc(steps, func(s step) bool { return strings.HasPrefix(s.Uses, "OWNER/kmscheck@") })
		if i < 0 || i == len(steps)-1 {
			t.Fatal("the recipe must use the action, and then upload")
		}
		s := workspace(t, faulty)
		r, summary := a.run(t, s, steps[i].With)
		r.want(t, 1, annotation, "2 errors")
		contains(t, summary, "wrong-key-id")
		contains(t, s.read(t, steps[i+1].With["sarif_file"]), `"2.1.0"`, `"infra/main.tf"`)
	})

	for name, test := range map[string]struct {
		files, with map[string]string
		env         []string
		code        int
		want        string
	}{
		"clean":                     {files: map[string]string{"main.tf": example(t, "clean")}, want: "in 1 root"},
		"unparsable":                {files: map[string]string{"main.tf": "resource {{"}, code: 2, want: "::error file=main.tf,line=1,"},
		"fail-on":                   {files: faulty, with: map[string]string{"fail-on": "never"}, want: annotation},
		"working-directory":         {files: faulty, with: map[string]string{"working-directory": "infra", "paths": "main.tf"}, code: 1, want: annotation},
		"missing working-directory": {with: map[string]string{"working-directory": "infra"}, code: 2, want: "names no directory"},
		"args":                      {files: faulty, with: map[string]string{"args": "--disable\nwrong-instance-id\n"}, code: 1, want: "1 error"},
		"unknown cloud":             {files: faulty, with: map[string]string{"cloud": "yes"}, code: 2, want: "auto, offline or live"},
		"a job that cross-compiles": {files: faulty, env: []string{"GOOS=plan9", "GOFLAGS=-mod=vendor"}, code: 1, want: annotation},
		"a failed build":            {files: faulty, env: []string{"GOCACHE=off"}, code: 2, want: "could not be built"},
		"paths with spaces, CRLF and a flag's name": {
			files: map[string]string{"a b/main.tf": cluster + keyVariable, "--fix/main.tf": cluster + keyVariable, "c/main.tf": "{"},
			with:  map[string]string{"paths": "  a b \r\n\r\n--fix\r\n"}, want: "in 2 roots",
		},
		"var-files in order": {
			files: map[string]string{"main.tf": cluster + keyVariable, "a.tfvars": tfvars(keyID), "b.tfvars": tfvars(keyCRN)},
			with:  map[string]string{"var-files": "a.tfvars\nb.tfvars"}, code: 1, want: "wrong-key-id",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := a.run(t, workspace(t, test.files).with(test.env...), test.with)
			r.want(t, test.code, test.want)
		})
	}

	t.Run("cloud", func(t *testing.T) {
		cloud := fakecloud.New(t)
		s := workspace(t, map[string]string{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID)})
		r, _ := a.run(t, s, map[string]string{"cloud": "live"})
		r.want(t, 2, "IC_API_KEY")
		r, _ = a.run(t, s.with(cloud.Env()...), map[string]string{"cloud": "offline"})
		r.want(t, 0, "offline")
		r, _ = a.run(t, s.with(cloud.Env()...), nil)
		r.want(t, 1, "instance-not-found")
	})

	const shellText = "$(touch ran)`touch ran`\"; touch ran; '; touch ran; * $HOME"
	t.Run("shell syntax in a path is its name", func(t *testing.T) {
		s := workspace(t, map[string]string{shellText + "/main.tf": example(t, "faulty")})
		for _, input := range []string{"paths", "working-directory"} {
			r, _ := a.run(t, s, map[string]string{input: shellText, "sarif-file": filepath.Join(s.dir, shellText+".sarif")})
			r.want(t, 1, "::error file="+shellText+"/main.tf,")
		}
		contains(t, s.read(t, shellText+".sarif"), "wrong-key-id")
	})

	// The runner takes "::" at the start of a line, and "##[" anywhere.
	madeUp := regexp.MustCompile(`(?m)(^|\r)\s*::made-up|##\[made-up`)
	for input := range a.defaults {
		t.Run("hostile "+input+" stays text", func(t *testing.T) {
			for _, text := range []string{shellText, "x\n::made-up::x\n", "x\r::made-up::x", "::made-up::x", "x ##[made-up]x", "--x ##[made-up]x"} {
				s := workspace(t, faulty)
				r, _ := a.run(t, s, map[string]string{input: text})
				if r.code == 0 || madeUp.MatchString(r.stdout+r.stderr) {
					t.Errorf("%q exits %d with:\n%s%s", text, r.code, r.stdout, r.stderr)
				}
				if _, err := os.Stat(filepath.Join(s.dir, "ran")); err == nil {
					t.Errorf("%q was run as a command", text)
				}
			}
		})
	}
}
