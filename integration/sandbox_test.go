//go:build integration

// Package integration tests kmscheck inside the real programs that run it.
// .ci/run installs them; a missing one fails its test.
package integration

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sandbox is a directory, and the environment of the programs that run in it.
type sandbox struct {
	dir string
	env []string
}

// newSandbox starts from an empty environment, so that no credential, variable
// or git setting leaks in. Go keeps its caches, and may not download.
func newSandbox(t *testing.T) sandbox {
	t.Helper()
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOROOT").Output()
	must(t, err)
	goEnv := strings.Split(string(caches), "\n")
	// Go writes counters there in the background, which would upset a temporary directory's removal.
	config, err := os.UserConfigDir()
	must(t, err)
	home := t.TempDir()
	path := []string{filepath.Join(home, "go", "bin"), filepath.Join(goEnv[2], "bin"), os.Getenv("PATH")}
	return sandbox{dir: t.TempDir(), env: []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + config, "PATH=" + strings.Join(path, string(os.PathListSeparator)),
		"GOCACHE=" + goEnv[0], "GOMODCACHE=" + goEnv[1], "GOBIN=" + path[0],
		"GOPROXY=off", "GOTOOLCHAIN=local",
		// As in .ci/run, a release and the Action, so that all share what any of them has compiled, in whatever directory.
		"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false -trimpath",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}}
}

// in returns the sandbox with another directory, and the same home.
func (s sandbox) in(dir string) sandbox { return sandbox{dir, s.env} }

func (s sandbox) with(env ...string) sandbox { return sandbox{s.dir, slices.Concat(s.env, env)} }

func (s sandbox) write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(s.dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func (s sandbox) read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	must(t, err)
	return string(data)
}

// result is how a program ended.
type result struct {
	command, stdout, stderr string
	code                    int
}

func (s sandbox) run(t *testing.T, program string, args ...string) result {
	t.Helper()
	need(t, program)
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, s.env, &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); !errors.As(err, &exit) {
		must(t, err)
	}
	return result{cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// shell runs a script as GitHub's runner does.
func (s sandbox) shell(t *testing.T, script string) result {
	t.Helper()
	return s.run(t, "bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", script)
}

func (s sandbox) git(t *testing.T, args ...string) string {
	t.Helper()
	return strings.TrimSpace(s.run(t, "git", args...).want(t, 0).stdout)
}

// want checks the exit code, and that the output holds each text.
func (r result) want(t *testing.T, code int, texts ...string) result {
	t.Helper()
	if r.code != code {
		t.Fatalf("%s\nexited %d, want %d:\n%s%s", r.command, r.code, code, r.stdout, r.stderr)
	}
	contains(t, r.stdout+r.stderr, texts...)
	return r
}

func contains(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%s", text, got)
		}
	}
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%s is not on PATH: install it, or run .ci/run, which does", program)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
