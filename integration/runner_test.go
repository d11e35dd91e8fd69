//go:build integration

package integration

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
}

// runner plays the part of GitHub's runner for action.yml. Its scripts run for
// real, while actions/cache and actions/setup-go are imitated.
type runner struct {
	defaults map[string]string
	steps    []step
	exitCode string
	// actionPath holds the action, temp is RUNNER_TEMP, and cache holds a directory for each key.
	actionPath, temp, cache string
}

func newRunner(t *testing.T) runner {
	t.Helper()
	var file struct {
		Inputs  map[string]struct{ Default string }
		Outputs map[string]struct{ Value string }
		Runs    struct{ Steps []step }
	}
	must(t, yaml.Unmarshal([]byte(checkout(t).read(t, "action.yml")), &file))
	r := runner{
		defaults: map[string]string{}, steps: file.Runs.Steps, exitCode: file.Outputs["exit-code"].Value,
		actionPath: checkout(t).dir, temp: t.TempDir(), cache: t.TempDir(),
	}
	for name, input := range file.Inputs {
		r.defaults[name] = input.Default
	}
	return r
}

// job is what one use of the action leaves behind.
type job struct {
	result
	summary string
	// context holds the values that expressions can name.
	context map[string]string
	// after is where the job's later steps run.
	after sandbox
}

// run also checks that the output exit-code is the action's own.
func (r runner) run(t *testing.T, workspace sandbox, with map[string]string) job {
	t.Helper()
	inputs := maps.Clone(r.defaults)
	maps.Copy(inputs, with)
	if len(inputs) != len(r.defaults) {
		t.Fatalf("action.yml lacks one of the inputs %v", with)
	}
	j := job{context: map[string]string{}}
	for name, value := range inputs {
		j.context["inputs."+name] = value
	}
	summary := workspace.in(t.TempDir())
	summary.write(t, map[string]string{"summary": ""})
	j.after = workspace.with("CI=true", "GITHUB_ACTIONS=true", "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP="+r.temp,
		"GITHUB_WORKSPACE="+workspace.dir, "GITHUB_ACTION_PATH="+r.actionPath, "GITHUB_STEP_SUMMARY="+filepath.Join(summary.dir, "summary"))
	for _, s := range r.steps {
		outcome := "skipped"
		if j.holds(t, s.If) {
			r.runStep(t, &j, s)
			outcome = "success"
			if j.code != 0 {
				outcome = "failure"
			}
		}
		j.context["steps."+s.ID+".outcome"] = outcome
	}
	if got := j.expand(r.exitCode); got != strconv.Itoa(j.code) {
		t.Errorf("exit-code is %q, but the action exited %d:\n%s", got, j.code, j.stderr)
	}
	j.summary = summary.read(t, "summary")
	return j
}

func (r runner) runStep(t *testing.T, j *job, s step) {
	t.Helper()
	entry, path := filepath.Join(r.cache, j.expand(s.With["key"])), j.expand(s.With["path"])
	switch name, _, _ := strings.Cut(s.Uses, "@"); name {
	case "actions/cache/restore":
		if _, err := os.Stat(entry); err == nil {
			must(t, os.CopyFS(path, os.DirFS(entry)))
			j.context["steps."+s.ID+".outputs.cache-hit"] = "true"
		}
	case "actions/cache/save":
		must(t, os.CopyFS(entry, os.DirFS(path)))
	case "actions/setup-go":
		bin := t.TempDir()
		must(t, os.Symlink(filepath.Join(checkout(t).goRoot(t), "bin", "go"), filepath.Join(bin, "go")))
		j.after = j.after.withPath(bin).with("GOTOOLCHAIN=local")
	case "":
		j.runScript(t, s)
	default:
		t.Fatalf("nothing imitates %s", s.Uses)
	}
}

func (j *job) runScript(t *testing.T, s step) {
	t.Helper()
	if strings.Contains(s.Run, "${{") {
		t.Fatalf("an expression is pasted into a script: %s", s.Run)
	}
	files, shell := j.after.in(t.TempDir()), j.after
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH"} {
		files.write(t, map[string]string{name: ""})
		shell = shell.with(name + "=" + filepath.Join(files.dir, name))
	}
	for name, value := range s.Env {
		shell = shell.with(name + "=" + j.expand(value))
	}
	r := shell.shell(t, s.Run)
	j.result = result{s.Run, j.stdout + r.stdout, j.stderr + r.stderr, max(j.code, r.code)}
	for line := range strings.Lines(files.read(t, "GITHUB_OUTPUT")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.context["steps."+s.ID+".outputs."+name] = value
	}
	for line := range strings.Lines(files.read(t, "GITHUB_ENV")) {
		j.after = j.after.with(strings.TrimSpace(line))
	}
	for line := range strings.Lines(files.read(t, "GITHUB_PATH")) {
		j.after = j.after.withPath(strings.TrimSpace(line))
	}
}

var (
	expression = regexp.MustCompile(`\$\{\{ (\S+)(?: \|\| '(\w+)')? \}\}`)
	comparison = regexp.MustCompile(`^(\S+) (==|!=) '(\w+)'$`)
)

// expand evaluates ${{ NAME }} and ${{ NAME || 'TEXT' }}.
func (j *job) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(whole string) string {
		parts := expression.FindStringSubmatch(whole)
		if value := j.context[parts[1]]; value != "" {
			return value
		}
		return parts[2]
	})
}

// holds evaluates comparisons that are joined by &&. After a failure, only a
// condition that starts with always() can hold.
func (j *job) holds(t *testing.T, condition string) bool {
	t.Helper()
	condition, always := strings.CutPrefix(condition, "always() && ")
	holds := always || j.code == 0
	if condition == "" {
		return holds
	}
	for term := range strings.SplitSeq(condition, " && ") {
		parts := comparison.FindStringSubmatch(term)
		if parts == nil {
			t.Fatalf("cannot evaluate %q", term)
		}
		holds = holds && (j.context[parts[1]] == parts[3]) == (parts[2] == "==")
	}
	return holds
}

func (s sandbox) goRoot(t *testing.T) string {
	t.Helper()
	return strings.TrimSpace(s.run(t, "go", "env", "GOROOT").want(t, 0).stdout)
}

// withPath puts dir first on PATH.
func (s sandbox) withPath(dir string) sandbox {
	var path string
	for _, entry := range s.env {
		if value, ok := strings.CutPrefix(entry, "PATH="); ok {
			path = value
		}
	}
	return s.with("PATH=" + dir + string(os.PathListSeparator) + path)
}
