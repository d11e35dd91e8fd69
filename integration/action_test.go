//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

func workspace(t *testing.T, files map[string]string) sandbox {
	t.Helper()
	s := newSandbox(t)
	s.write(t, files)
	s.git(t, "init")
	return s
}

func TestAction(t *testing.T) {
	t.Parallel()
	// The cases share a runner, so that kmscheck is linked once.
	a := newRunner(t)
	_, line := faultLines(t)
	annotation := fmt.Sprintf("::error file=infra/main.tf,line=%d,", line)
	faulty := map[string]string{"infra/main.tf": example(t, "faulty")}

	// fresh is a new job's runner, with the same cache.
	fresh := func(t *testing.T) runner {
		next := a
		next.temp = t.TempDir()
		return next
	}
	const jobsGo = `echo "$(command -v go) [$GOTOOLCHAIN]"`

	t.Run("a failed build leaves the job's Go", func(t *testing.T) {
		s := workspace(t, faulty).with("GOCACHE=off", "GOTOOLCHAIN=")
		r := a.run(t, s, nil)
		r.want(t, 2, "could not be built")
		r.after.shell(t, jobsGo).want(t, 0, s.shell(t, jobsGo).stdout)
	})

	t.Run("the first run builds, whatever the job's Go settings, and leaves them", func(t *testing.T) {
		s := workspace(t, faulty).with("GOOS=plan9", "GOFLAGS=-mod=vendor", "GOTOOLCHAIN=path")
		r := a.run(t, s, nil)
		r.want(t, 1, annotation)
		if r.context["steps.go.outcome"] != "success" {
			t.Error("Go was not installed")
		}
		r.after.shell(t, jobsGo).want(t, 0, s.shell(t, jobsGo).stdout)
	})

	t.Run("a later run installs no Go and builds nothing", func(t *testing.T) {
		unableToBuild := workspace(t, faulty).with("GOCACHE=off")
		r := fresh(t).run(t, unableToBuild, nil)
		r.want(t, 1, annotation)
		if r.context["steps.go.outcome"] != "skipped" {
			t.Error("Go was installed")
		}
		fresh(t).run(t, unableToBuild, map[string]string{"cache": "false"}).want(t, 2, "could not be built")
	})

	t.Run("the cache follows the source, wherever it is", func(t *testing.T) {
		source, _ := snapshot(t)
		key := func() string {
			moved := fresh(t)
			moved.actionPath = source.dir
			return moved.run(t, workspace(t, faulty).with("GOCACHE=off"), nil).context["steps.binary.outputs.key"]
		}
		last := a.run(t, workspace(t, faulty), nil).context["steps.binary.outputs.key"]
		source.write(t, map[string]string{"README.md": "", "rules/new_test.go": "package rules\n"})
		if key() != last {
			t.Error("the key depends on more than the program's source")
		}
		// One compiled or embedded file from each top directory.
		files := source.shell(t, `go list -deps -f '{{if and .Module .Module.Main}}{{$d := .Dir}}`+
			`{{range .EmbedFiles}}{{$d}}/{{.}}{{"\n"}}{{end}}{{$d}}/{{index .GoFiles 0}}{{end}}' ./cmd/kmscheck |`+
			` sed "s|^$(pwd -P)/||" | sort -s -u -t/ -k1,1`).want(t, 0, "internal/").stdout
		for _, name := range append(strings.Fields(files), "go.sum") {
			source.write(t, map[string]string{name: source.read(t, name) + "\n"})
			next := key()
			if next == last {
				t.Errorf("a change to %s leaves the key as it was", name)
			}
			last = next
		}
	})

	t.Run("the gate stops a faulty apply", func(t *testing.T) { testGitHubGate(t, a) })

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
		r := a.run(t, s, steps[i].With)
		r.want(t, 1, annotation, "2 errors")
		contains(t, r.summary, "wrong-key-id")
		contains(t, s.read(t, steps[i+1].With["sarif_file"]), `"2.1.0"`, `"infra/main.tf"`)
	})

	for name, test := range map[string]struct {
		files, with map[string]string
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
		"paths with spaces, CRLF and a flag's name": {
			files: map[string]string{"a b/main.tf": cluster + keyVariable, "--fix/main.tf": cluster + keyVariable, "c/main.tf": "{"},
			with:  map[string]string{"paths": "  a b \r\n\r\n--fix\r\n"}, want: "in 2 root modules",
		},
		"var-files in order": {
			files: map[string]string{"main.tf": cluster + keyVariable, "a.tfvars": tfvars(keyID), "b.tfvars": tfvars(keyCRN)},
			with:  map[string]string{"var-files": "a.tfvars\nb.tfvars"}, code: 1, want: "wrong-key-id",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := a.run(t, workspace(t, test.files), test.with)
			r.want(t, test.code, test.want)
		})
	}

	t.Run("cloud", func(t *testing.T) {
		cloud := fakecloud.New(t)
		s := workspace(t, map[string]string{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID)})
		r := a.run(t, s, map[string]string{"cloud": "live"})
		r.want(t, 2, "IC_API_KEY")
		r = a.run(t, s.with(cloud.Env()...), map[string]string{"cloud": "offline"})
		r.want(t, 0, "offline")
		r = a.run(t, s.with(cloud.Env()...), nil)
		r.want(t, 1, "instance-not-found")
	})

	const shellText = "$(touch ran)`touch ran`\"; touch ran; '; touch ran; * $HOME"
	t.Run("shell syntax in a path is its name", func(t *testing.T) {
		s := workspace(t, map[string]string{shellText + "/main.tf": example(t, "faulty")})
		for _, input := range []string{"paths", "working-directory"} {
			r := a.run(t, s, map[string]string{input: shellText, "sarif-file": filepath.Join(s.dir, shellText+".sarif")})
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
				r := a.run(t, s, map[string]string{input: text})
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
