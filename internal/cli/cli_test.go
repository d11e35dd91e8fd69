package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

type runFunc = func(context.Context, validate.Options) (validate.Report, error)

// harness runs command lines against a fake engine.
type harness struct {
	t *testing.T
	Process
	dependencies
	ctx context.Context
}

type result struct {
	t              *testing.T
	args           []string
	exit           int
	stdout, stderr string
}

func newHarness(t *testing.T, run runFunc) *harness {
	t.Helper()
	return &harness{t: t, ctx: t.Context(), Process: Process{Dir: t.TempDir(), Version: "1.2.3"}, dependencies: dependencies{
		run: run,
		rules: func() []rules.Rule {
			return []rules.Rule{
				{Name: "wrong-key-id", Severity: finding.Error, Summary: "Not a key ID", Doc: "Use key_id.\n"},
				{Name: "region-mismatch", Severity: finding.Warning, Summary: "Another region", Doc: "Move it.\n"},
			}
		},
		errorCodes: func() []rules.ErrorCode {
			return []rules.ErrorCode{{Code: "E94ef", Meaning: "Invalid KMS information.", Rules: []string{"wrong-key-id"}}}
		},
		isTerminal: func(io.Writer) bool { return false },
		grace:      time.Minute,
	}}
}

func (h *harness) exec(args ...string) result {
	var stdout, stderr strings.Builder
	p := h.Process
	p.Args, p.Stderr = args, &stderr
	if p.Stdout == nil {
		p.Stdout = &stdout
	}
	exit := execute(h.ctx, p, h.dependencies)
	return result{h.t, args, exit, stdout.String(), stderr.String()}
}

// want checks the exit code and that each stream has the text; "" means nothing at all.
func (r result) want(exit int, stdout, stderr string) result {
	r.t.Helper()
	has := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
	if r.exit != exit || !has(r.stdout, stdout) || !has(r.stderr, stderr) {
		r.t.Errorf("%q: got exit %d, stdout %q, stderr %q\nwant exit %d, stdout %q, stderr %q", r.args, r.exit, r.stdout, r.stderr, exit, stdout, stderr)
	}
	return r
}

func (h *harness) write(name, text string) {
	h.t.Helper()
	path := filepath.Join(h.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		h.t.Fatal(err)
	}
}

func (h *harness) wantFile(name, want string) {
	h.t.Helper()
	if got, err := os.ReadFile(filepath.Join(h.Dir, name)); err != nil || !strings.Contains(string(got), want) {
		h.t.Errorf("%s holds %q (%v), want %q in it", name, got, err, want)
	}
}

func returning(r validate.Report) runFunc {
	return func(context.Context, validate.Options) (validate.Report, error) { return r, nil }
}

func reportOf(severity finding.Severity, problems ...finding.Problem) validate.Report {
	return validate.Report{Problems: problems, Findings: []finding.Finding{{
		Rule: "wrong-key-id", Severity: severity, Message: "gets a CRN", Range: finding.Range{File: "main.tf", Line: 1, Column: 1},
	}}}
}

func TestFlagsBecomeOptions(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]validate.Options{
		"":                          {},
		"a --offline b":             {Paths: []string{"a", "b"}, Cloud: validate.Offline},
		"--live -- -var rules":      {Paths: []string{"-var", "rules"}, Cloud: validate.Live},
		"./rules":                   {Paths: []string{"./rules"}},
		"--plan p --state s":        {Plan: "p", State: "s"},
		"--config c --baseline b":   {Config: "c", Baseline: "b"},
		"--only a,b --only c":       {Only: []string{"a", "b", "c"}},
		"--disable a":               {Disable: []string{"a"}},
		"inventory --offline a":     {Paths: []string{"a"}, Cloud: validate.Offline, Inventory: true},
		"-var a=1 inventory --live": {Variables: []validate.Variable{{Name: "a", Value: "1"}}, Cloud: validate.Live, Inventory: true},
		`-var a=1 --var-file=f -var=b=["x","y=z"] -var-file g --var c= -var-file=h,i`: {Variables: []validate.Variable{
			{Name: "a", Value: "1"}, {File: "f"}, {Name: "b", Value: `["x","y=z"]`}, {File: "g"}, {Name: "c"}, {File: "h,i"},
		}},
	} {
		var got validate.Options
		h := newHarness(t, func(ctx context.Context, opts validate.Options) (validate.Report, error) {
			if _, ok := ctx.Deadline(); !ok {
				t.Errorf("%q: no deadline", line)
			}
			got = opts
			return validate.Report{}, nil
		})
		h.Env = []string{"A=1"}
		h.exec(strings.Fields(line)...).want(0, "in 0 root", "")
		want.Dir, want.Env, want.Stdin = h.Dir, h.Env, got.Stdin
		if len(got.Paths) == 0 {
			got.Paths = nil
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}

func TestUsageErrors(t *testing.T) {
	t.Parallel()
	h := newHarness(t, func(context.Context, validate.Options) (validate.Report, error) {
		t.Error("the engine ran")
		return validate.Report{}, nil
	})
	for line, want := range map[string]string{
		"--ofline":                          "unknown flag --ofline: did you mean --offline?",
		"-offline":                          "did you mean --offline?",
		"-vars=key=s3cr3t":                  "did you mean --var?",
		"inventory --zzz":                   `"kmscheck inventory --help" lists`,
		"explian":                           `did you mean "kmscheck explain"?`,
		"--offline --live":                  "contradict",
		"inventory --offline --live":        "contradict",
		"--fix --diff":                      "contradict",
		"--var s3cr3t":                      "NAME=VALUE",
		"--var =s3cr3t":                     "NAME=VALUE",
		"-var":                              "needs an argument",
		"--var-file=":                       "needs a file name",
		"--plan - --state -":                "both read standard input",
		"--timeout 0":                       "must be positive",
		"--timeout 30":                      "missing unit",
		"--fail-on high":                    "use error, warning, notice or never",
		"--color yes":                       "use auto, always or never",
		"-f sariff":                         `did you mean "sarif"?`,
		"-f mermaid":                        "use text, compact",
		"inventory -f sarif":                "use text, json, csv or mermaid",
		"-f json=":                          "needs a file name",
		"-f json -f text=-":                 "json and text cannot share standard output",
		"-f github -f github":               "cannot share",
		"-f json=a -f sarif=./a":            "give each its own file",
		"--diff -f json":                    "--diff takes standard output",
		"--baseline a --write-baseline a":   "leave out --baseline",
		"rules extra":                       "extra",
		"explain":                           "takes one rule or error code",
		"explain wrong-keyid":               `did you mean "wrong-key-id"?`,
		"explain e94e":                      `did you mean "E94ef"?`,
		"explain zzzzzz":                    `"kmscheck rules" lists`,
		"completion csh":                    "use bash, zsh, fish or powershell",
		"--\x1b[2J\u202e##[error]zzzzzzzzz": `\x1b[2J\u202e##\[error]`,
	} {
		if got := h.exec(strings.Fields(line)...).want(2, "", want); strings.Contains(got.stderr, "s3cr3t") {
			t.Errorf("%q repeats the value: %s", line, got.stderr)
		}
	}
}

func TestUnusableOptions(t *testing.T) {
	t.Parallel()
	h := newHarness(t, func(context.Context, validate.Options) (validate.Report, error) {
		return validate.Report{}, errors.New("bad\n::error::config")
	})
	for _, args := range [][]string{nil, {"--fix"}, {"inventory"}} {
		h.exec(args...).want(2, "", "kmscheck: bad\n\\::error::config\n")
	}
}

func TestExitCodes(t *testing.T) {
	t.Parallel()
	broken := finding.Problem{Message: "broken"}
	for _, tt := range []struct {
		line   string
		report validate.Report
		want   int
	}{
		{"", reportOf(finding.Notice), 0},
		{"", reportOf(finding.Warning), 1},
		{"--fail-on notice", reportOf(finding.Notice), 1},
		{"--fail-on error", reportOf(finding.Warning), 0},
		{"--fail-on error", reportOf(finding.Error), 1},
		{"--fail-on never", reportOf(finding.Error), 0},
		{"--fail-on never", reportOf(finding.Error, broken), 2},
		{"", reportOf(finding.Error, broken), 2},
	} {
		newHarness(t, returning(tt.report)).exec(strings.Fields(tt.line)...).want(tt.want, "gets a CRN", "")
	}
	newHarness(t, returning(reportOf(finding.Error))).exec("inventory").want(0, "0 uses", "")
	newHarness(t, returning(reportOf(finding.Error, broken))).exec("inventory", "-f", "mermaid").want(2, "flowchart", "")
}

func TestOutputs(t *testing.T) {
	t.Parallel()
	h := newHarness(t, returning(reportOf(finding.Error)))
	h.write(".git", "")
	h.write("infra/main.tf", "")
	h.Dir = filepath.Join(h.Dir, "infra")

	h.exec("--color=always", "-f", "sarif=out/a=b.sarif", "-f", "text=t.txt").want(1, "\x1b[1;31merror:", "")
	h.wantFile("out/a=b.sarif", `"uri": "infra/main.tf"`)
	h.wantFile("out/a=b.sarif", `"version": "1.2.3"`)
	h.wantFile("t.txt", "error: gets a CRN")
	h.exec("-f", "github").want(1, "::error file=infra/main.tf", "").want(1, "\nerror: gets a CRN", "")
	if got := h.exec("-f", "compact", "-f", "github").want(1, "::error ", ""); strings.Count(got.stdout, "\n") != 2 {
		t.Errorf("compact and github: %q", got.stdout)
	}
	if got := h.exec("-f", "json").want(1, `"findings"`, ""); !strings.HasSuffix(got.stdout, "}\n") {
		t.Errorf("more than JSON: %q", got.stdout)
	}
}

func TestVerbose(t *testing.T) {
	t.Parallel()
	h := newHarness(t, returning(validate.Report{Unchecked: []finding.Unchecked{{Reason: "no value"}}}))
	h.exec().want(0, "--verbose says where", "")
	h.exec("--verbose").want(0, "could not be checked:\n", "")
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestFailedWrites(t *testing.T) {
	t.Parallel()
	h := newHarness(t, returning(validate.Report{}))
	h.exec("-f", "json=.").want(2, "No findings", "cannot write the json report")
	h.Stdout = closedPipe{}
	h.exec("-f", "text", "-f", "json=r.json").want(2, "", "cannot write the text report")
	h.wantFile("r.json", `"findings"`)
	for _, line := range []string{"--diff", "inventory", "rules", "explain E94ef", "explain wrong-key-id", "version", "completion zsh"} {
		h.exec(strings.Fields(line)...).want(2, "", "closed pipe")
	}
}

func TestColor(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		mode, env      string
		terminal, want bool
	}{
		{"auto", "", true, true},
		{"auto", "", false, false},
		{"auto", "NO_COLOR=1", true, false},
		{"auto", "NO_COLOR=", true, true},
		{"auto", "TERM=dumb", true, false},
		{"always", "NO_COLOR=1", false, true},
		{"never", "", true, false},
	} {
		h := newHarness(t, returning(validate.Report{}))
		h.Env = []string{tt.env}
		h.isTerminal = func(io.Writer) bool { return tt.terminal }
		if got := h.exec("--color", tt.mode); strings.Contains(got.stdout, "\x1b[") != tt.want {
			t.Errorf("%+v: %q", tt, got.stdout)
		}
	}
}

func TestProgressOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	h := newHarness(t, func(_ context.Context, opts validate.Options) (validate.Report, error) {
		if opts.Progress != nil {
			opts.Progress(1, 2)
		}
		return validate.Report{}, nil
	})
	h.exec().want(0, "No findings", "")
	h.isTerminal = func(io.Writer) bool { return true }
	h.exec().want(0, "No findings", "1 of 2"+clearLine)
}

func TestWriteBaseline(t *testing.T) {
	t.Parallel()
	r := reportOf(finding.Error)
	r.ByEnvironment = r.Findings
	h := newHarness(t, returning(r))
	h.exec("--write-baseline", "b.json").want(0, "gets a CRN", "accepted 1 finding in b.json")
	h.exec("--write-baseline", ".").want(2, "cannot write the baseline", "")
	h.run = returning(validate.Report{Problems: []finding.Problem{{Message: "broken"}}})
	h.exec("--write-baseline", "b.json").want(2, "broken", "b.json was not written")
	h.wantFile("b.json", `"rule": "wrong-key-id"`)
}

func TestReferenceCommands(t *testing.T) {
	t.Parallel()
	h := newHarness(t, nil)
	for line, want := range map[string]string{
		"rules":                  "wrong-key-id     error    Not a key ID\nregion-mismatch  warning  Another region\n",
		"explain WRONG-KEY-ID":   "wrong-key-id (error): Not a key ID\n\nUse key_id.\n",
		"explain [wrong-key-id]": "Use key_id.",
		"explain e94EF":          "\n\nThese rules find its causes before apply:\n  - wrong-key-id (error): Not a key ID\n",
		"version":                "kmscheck 1.2.3\n",
		"--version":              "kmscheck 1.2.3\n",
		"--help":                 "Exit codes",
		"completion bash":        "__start_kmscheck",
		"completion zsh":         "#compdef kmscheck",
		"completion fish":        "complete -c kmscheck",
		"completion powershell":  "Register-ArgumentCompleter",
	} {
		h.exec(strings.Fields(line)...).want(0, want, "")
	}
	h.exec("__complete", "--only", "").want(0, "region-mismatch\n", "NoFileComp")
	h.exec("__complete", "explain", "").want(0, "E94ef\n", "NoFileComp")
	h.exec("__complete", "--format", "").want(0, "sarif\n", "NoFileComp")
}

func TestMainFallsBackOnTheBuildsVersion(t *testing.T) {
	t.Parallel()
	var stdout strings.Builder
	exit := Main(t.Context(), Process{Args: []string{"version"}, Stdout: &stdout, Stderr: io.Discard})
	if exit != 0 || len(strings.Fields(stdout.String())) != 2 {
		t.Errorf("exit %d, %q", exit, stdout.String())
	}
}
