// Package acceptance runs the whole command on the cases in testdata/cases.
// docs/architecture.md describes their format.
package acceptance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kmscheck/kmscheck/internal/cli"
	"github.com/kmscheck/kmscheck/internal/fakecloud"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

type testCase struct {
	name       string
	directives map[string][]string
	files      map[string]string
	// fixed holds the files as --fix must leave them.
	fixed map[string]string
	// cloud describes what exists in IBM Cloud; without it the case runs offline.
	cloud string
	// wanted lists the expected findings as "file:line rule severity".
	wanted []string
}

func loadCases(t *testing.T) []testCase {
	t.Helper()
	paths, err := filepath.Glob("../testdata/cases/*/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	directive := regexp.MustCompile(`(?m)^(args|env|exit|unchecked|mentions|hides|near|summary|fixes): (.*)$`)
	want := regexp.MustCompile(`want: ([a-z-]+) (error|warning|notice)`)
	var cases []testCase
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archive := txtar.Parse(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		c := testCase{
			name:       filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar"),
			directives: map[string][]string{}, files: map[string]string{}, fixed: map[string]string{},
		}
		for _, match := range directive.FindAllStringSubmatch(string(archive.Comment), -1) {
			c.directives[match[1]] = append(c.directives[match[1]], match[2])
		}
		for _, file := range archive.Files {
			name, isFixed := strings.CutSuffix(file.Name, ".fixed")
			switch {
			case isFixed:
				c.fixed[name] = string(file.Data)
				continue
			case name == "cloud.json":
				c.cloud = string(file.Data)
				continue
			}
			c.files[name] = string(file.Data)
			for i, line := range strings.Split(string(file.Data), "\n") {
				for _, match := range want.FindAllStringSubmatch(line, -1) {
					c.wanted = append(c.wanted, fmt.Sprintf("%s:%d %s %s", name, i+1, match[1], match[2]))
				}
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// workspace is a directory to run the command in.
type workspace struct {
	t     testing.TB
	dir   string
	env   []string
	stdin string
}

func newWorkspace(t testing.TB, files map[string]string) *workspace {
	t.Helper()
	w := &workspace{t: t, dir: t.TempDir()}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w.write(name, files[name])
	}
	return w
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

func (w *workspace) write(name, text string) {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o755); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(w.path(name), []byte(text), 0o644); err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) read(name string) string {
	w.t.Helper()
	text, err := os.ReadFile(w.path(name))
	if err != nil {
		w.t.Fatal(err)
	}
	return string(text)
}

type outcome struct {
	exit           int
	stdout, stderr string
	validate.Report
}

func (w *workspace) runIn(ctx context.Context, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	exit := cli.Main(ctx, cli.Process{Args: args, Env: w.env, Dir: w.dir, Stdin: strings.NewReader(w.stdin), Stdout: &stdout, Stderr: &stderr})
	return outcome{exit: exit, stdout: stdout.String(), stderr: stderr.String()}
}

func (w *workspace) run(args ...string) outcome { return w.runIn(w.t.Context(), args...) }

// check runs the command and decodes its JSON report.
func (w *workspace) check(args ...string) outcome {
	w.t.Helper()
	return w.decode(w.run(append([]string{"--format", "json"}, args...)...))
}

func (w *workspace) decode(o outcome) outcome {
	w.t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &o.Report); err != nil {
		w.t.Fatalf("no JSON report (exit %d): %v\n%s", o.exit, err, o.stderr)
	}
	return o
}

func (o outcome) found() []string {
	var found []string
	for _, f := range o.Findings {
		found = append(found, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Rule, f.Severity))
	}
	return found
}

// loud is found without the notices.
func (o outcome) loud() []string {
	return slices.DeleteFunc(o.found(), func(f string) bool { return strings.HasSuffix(f, " notice") })
}

// prepare writes the case's files through save, and returns the arguments to run it with.
func (c testCase) prepare(t *testing.T, save func(name, text string) string) (*workspace, []string) {
	t.Helper()
	files := map[string]string{}
	for name, text := range c.files {
		files[name] = save(name, text)
	}
	w := newWorkspace(t, files)
	w.env = c.directives["env"]
	args := strings.Fields(strings.Join(c.directives["args"], " "))
	if c.cloud == "" {
		return w, append(args, "--offline")
	}
	var contents struct {
		Instances []struct {
			fakecloud.Instance
			Keys []fakecloud.Key
		}
		Policies []fakecloud.Policy
	}
	if err := json.Unmarshal([]byte(c.cloud), &contents); err != nil {
		t.Fatal(err)
	}
	cloud := fakecloud.New(t)
	for _, instance := range contents.Instances {
		added := cloud.AddInstance(instance.Instance)
		for _, key := range instance.Keys {
			cloud.AddKey(added, key)
		}
	}
	for _, policy := range contents.Policies {
		cloud.AddPolicy(policy)
	}
	w.env = cloud.Env(w.env...)
	return w, args
}

func asWritten(_, text string) string { return text }
