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
	"runtime"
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
	var cases []testCase
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c, err := parseCase(text)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		c.name = filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar")
		cases = append(cases, c)
	}
	return cases
}

var (
	directiveLine   = regexp.MustCompile(`(?m)^([a-z]+): (.*)$`)
	wantComment     = regexp.MustCompile(`want: ([a-z-]+) (error|warning|notice)`)
	knownDirectives = strings.Fields("args env cwd link exit finds allow near unchecked summary mentions omits hides fixes")
)

func parseCase(text []byte) (testCase, error) {
	archive := txtar.Parse(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	c := testCase{directives: map[string][]string{}, files: map[string]string{}, fixed: map[string]string{}}
	for _, match := range directiveLine.FindAllStringSubmatch(string(archive.Comment), -1) {
		if !slices.Contains(knownDirectives, match[1]) {
			return c, fmt.Errorf("unknown directive %q; use one of %v", match[1], knownDirectives)
		}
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
			for _, match := range wantComment.FindAllStringSubmatch(line, -1) {
				c.wanted = append(c.wanted, fmt.Sprintf("%s:%d %s %s", name, i+1, match[1], match[2]))
			}
		}
	}
	return c, nil
}

func TestAnUnknownDirectiveIsRejected(t *testing.T) {
	t.Parallel()
	if _, err := parseCase([]byte("A note: prose may come first.\nhides: x\n-- main.tf --\nhide: y\n")); err != nil {
		t.Error(err)
	}
	if _, err := parseCase([]byte("hide: x\n-- main.tf --\n")); err == nil || !strings.Contains(err.Error(), `"hide"`) {
		t.Errorf("got %v, want an error that names the directive", err)
	}
}

// words returns the words of every line that has the directive.
func (c testCase) words(directive string) []string {
	return strings.Fields(strings.Join(c.directives[directive], " "))
}

// workspace is a directory to run the command in.
type workspace struct {
	t   testing.TB
	dir string
	// cwd is where the command runs, relative to dir.
	cwd   string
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

func (w *workspace) link(target, name string) {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o755); err != nil {
		w.t.Fatal(err)
	}
	err := os.Symlink(filepath.FromSlash(target), w.path(name))
	if err != nil && runtime.GOOS == "windows" {
		w.t.Skipf("links need a privilege: %v", err)
	}
	if err != nil {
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
	cwd            string
	validate.Report
}

func (w *workspace) runIn(ctx context.Context, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	exit := cli.Main(ctx, cli.Process{Args: args, Env: w.env, Dir: w.path(w.cwd), Stdin: strings.NewReader(w.stdin), Stdout: &stdout, Stderr: &stderr})
	return outcome{exit: exit, stdout: stdout.String(), stderr: stderr.String(), cwd: w.cwd}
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

// found lists the findings as "file:line rule severity", with files relative to the top of the workspace.
func (o outcome) found() []string {
	var found []string
	for _, f := range o.Findings {
		found = append(found, fmt.Sprintf("%s:%d %s %s", filepath.ToSlash(filepath.Join(o.cwd, f.File)), f.Line, f.Rule, f.Severity))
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
	w.cwd = strings.Join(c.directives["cwd"], "")
	for _, link := range c.directives["link"] {
		name, target, _ := strings.Cut(link, " ")
		w.link(target, name)
	}
	args := c.words("args")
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
