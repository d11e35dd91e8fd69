package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// rewriting finds each of the old words in file, with a fix to the new word
// after it. A new word "?" makes the fix advice.
func rewriting(file string, oldNew ...string) runFunc {
	return func(_ context.Context, opts validate.Options) (validate.Report, error) {
		text, err := os.ReadFile(filepath.Join(opts.Dir, file))
		var r validate.Report
		for i := 0; i < len(oldNew); i += 2 {
			old, replacement := oldNew[i], oldNew[i+1]
			start := strings.Index(string(text), old)
			if start < 0 {
				continue
			}
			at := finding.Range{File: file, Line: 1, StartByte: start, EndByte: start + len(old)}
			f := finding.Finding{Rule: "wrong-key-id", Severity: finding.Error, Message: "found " + old, Range: at, Fix: &finding.Fix{}}
			if replacement != "?" {
				f.Fix.Edits = []finding.Edit{{Range: at, Old: old, Text: replacement}}
			}
			r.Findings = append(r.Findings, f)
		}
		return r, err
	}
}

func TestFixRepeatsUntilNothingIsLeft(t *testing.T) {
	t.Parallel()
	const plan = `{"format_version": "1.2"}`
	run := rewriting("main.tf", "one", "two", "two", "three")
	h := newHarness(t, func(ctx context.Context, opts validate.Options) (validate.Report, error) {
		if got, err := io.ReadAll(opts.Stdin); err != nil || string(got) != plan {
			t.Errorf("standard input is %q, %v", got, err)
		}
		return run(ctx, opts)
	})
	h.write("main.tf", "a = one\n")
	h.Stdin = strings.NewReader(plan)
	h.exec("--fix", "--plan", "-").want(0, "No findings", strings.Repeat("kmscheck: fixed wrong-key-id at main.tf:1\n", 2))
	h.wantFile("main.tf", "a = three\n")
	h.Stdin = strings.NewReader(plan)
	h.exec("--fix", "--plan", "-").want(0, "No findings", "")
}

func TestFixReportsWhatRemains(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("main.tf", "one", "two", "hard", "?"))
	h.write("main.tf", "one hard")
	if got := h.exec("--fix").want(1, "found hard", "fixed"); strings.Contains(got.stdout, "found one") {
		t.Errorf("reports what it fixed: %s", got.stdout)
	}
}

func TestFixGivesUpOnFixesThatUndoEachOther(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("main.tf", "one", "two", "two", "one"))
	h.write("main.tf", "one")
	h.exec("--fix").want(1, "found one", "stopped fixing after 10 rounds")
}

func TestFixSaysWhatItMayNotTouch(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("cache/modules/m/main.tf", "one", "two"))
	h.Env = []string{"TF_DATA_DIR=cache"}
	h.write("cache/modules/m/main.tf", "one")
	h.exec("--fix").want(1, "found one", "did not fix wrong-key-id at cache/modules/m/main.tf:1: the file belongs to an installed module")
	h.wantFile("cache/modules/m/main.tf", "one")
}

func TestFixReachesANamedVariableFile(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("../envs/prod.tfvars", "one", "two"))
	h.write("root/main.tf", "")
	h.write("envs/prod.tfvars", "one")
	h.Dir = filepath.Join(h.Dir, "root")
	h.exec("--fix").want(1, "found one", "outside the repository")
	h.exec("--fix", "-var-file=../envs/prod.tfvars").want(0, "No findings", "fixed")
}

func TestFixChangesNothingOnceInterrupted(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("main.tf", "one", "two"))
	h.write("main.tf", "one")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	h.ctx = ctx
	h.exec("--fix").want(2, "found one", "")
	h.wantFile("main.tf", "one")
}

func TestDiff(t *testing.T) {
	t.Parallel()
	h := newHarness(t, rewriting("main.tf", "one", "two"))
	h.write("main.tf", "a = one\n")
	const want = "--- a/main.tf\n+++ b/main.tf\n@@ -1 +1 @@\n-a = one\n+a = two\n"
	if got := h.exec("--diff", "-f", "json=r.json").want(1, want, "main.tf:1: error: found one"); got.stdout != want {
		t.Errorf("more than the diff: %q", got.stdout)
	}
	h.wantFile("main.tf", "a = one\n")
	h.wantFile("r.json", "found one")

	h.run = returning(validate.Report{Problems: []finding.Problem{{Message: "broken"}}})
	h.exec("--diff").want(2, "", "broken")
}
