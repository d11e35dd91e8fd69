package report

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

func span(file string, line, column, endColumn int) finding.Range {
	return finding.Range{File: file, Line: line, Column: column, EndLine: line, EndColumn: endColumn}
}

func sample() validate.Report {
	return validate.Report{
		Findings: []finding.Finding{{
			Rule: "wrong-key-id", Severity: finding.Error, Range: span("main.tf", 31, 12, 30),
			Message: "crk_id needs a key ID, but gets the key's CRN", Effect: "apply fails with E94ef",
			Address: "ibm_container_vpc_cluster.this", Argument: "kms_config.crk_id",
			Snippet: "  crk_id = ibm_kp_key.root.id",
			Trail:   []finding.Step{{Range: span("../modules/a b/main.tf", 7, 3, 9), Text: "reaches kms_config.crk_id"}},
			Fix: &finding.Fix{
				Description: "ibm_kp_key.root.key_id",
				Edits:       []finding.Edit{{Range: span("main.tf", 31, 28, 30), Text: "key_id"}},
			},
		}, {
			Rule: "missing-authorization", Severity: finding.Notice, Message: "no policy lets <it> read & use the key",
			Range:       finding.Range{File: "cos.tf", Line: 104, Column: 7, EndLine: 106, EndColumn: 2},
			Environment: "prod", Snippet: "key = try(",
			Fix: &finding.Fix{Description: "add\npolicy {\n\n}\n"},
		}},
		Unchecked: []finding.Unchecked{{Address: "ibm_database.db", Argument: "key_protect_key", File: "db.tf", Line: 9, Kind: "no-value", Arguments: 1, Reason: "var.key has no value"}},
		Problems:  []finding.Problem{{File: "broken/main.tf", Line: 3, Message: "Unclosed block"}, {Message: "timed out"}},
		Summary:   validate.Summary{Roots: 2, Arguments: 3, Resolved: 2, Errors: 1, Notices: 1},
		Notes:     []string{"Not verified in IBM Cloud: --offline.", "Terragrunt's inputs were not read."},
		Inventory: []validate.Protection{
			{Root: "b", Consumer: "db", Argument: "key"},
			{Root: "a", Instance: "kms", Service: "kms", InstanceRegion: "eu-de", Key: "k2", Consumer: "cluster", Argument: "crk", Conditional: true},
			{Root: "a", Instance: "kms", Service: "kms", InstanceRegion: "eu-de", Key: "k1", Consumer: "cluster", Argument: "crk_id", File: "a/main.tf", Line: 4, Policies: []string{"p", "q"}},
			{Root: "a", Instance: "kms", Service: "kms", InstanceRegion: "eu-de", Key: "k1", Consumer: `bucket["x"]`, ConsumerRegion: "eu", Argument: "kms_key_crn", NeedsPolicy: true},
		},
	}
}

// everywhere is a report with s in each text that the scanned files can choose.
func everywhere(s string) validate.Report {
	at := span(s, 1, 2, 5)
	return validate.Report{
		Findings: []finding.Finding{{
			Rule: "wrong-key-id", Severity: finding.Error, Range: at, Message: s, Effect: s, Address: s, Argument: s, Environment: s, Snippet: s,
			Trail: []finding.Step{{Range: span(s, 2, 1, 1), Text: s}},
			Fix:   &finding.Fix{Description: s, Edits: []finding.Edit{{Range: at, Text: s}}},
		}},
		Unchecked:    []finding.Unchecked{{Address: s, Argument: s, File: s, Line: 1, Reason: s}},
		Problems:     []finding.Problem{{File: s, Line: 1, Message: s}},
		Notes:        []string{s, s},
		Environments: []validate.Environment{{Root: s, Name: s}},
		Inventory: []validate.Protection{{
			Root: s, Instance: s, Service: s, InstanceRegion: s, Key: s, Consumer: s, Argument: s, ConsumerRegion: s, File: s, Policies: []string{s},
			Environment: s, Detail: s, NotCovered: []string{s}, Difference: s,
		}},
		Unprotected: []validate.Unprotected{{Root: s, Environment: s, Status: validate.StatusUnprotected, Consumer: s, Argument: s, Detail: s, GivenKey: s, File: s, Difference: s}},
		Keys: []validate.Key{{
			Root: s, Environment: s, Instance: s, Key: s + "2", Name: s, File: s, Usage: validate.UnusedHere, Detail: s, Difference: s,
			Rotation: validate.Safeguard{Detail: s}, DualAuthorization: validate.Safeguard{Detail: s},
		}},
		UnreadModules: []validate.UnreadModule{{Root: s, Environment: s, Address: s, File: s}},
	}
}

const hostile = "::error::a\x1b[2J\x00\u009b\u202e\u2066\u2028\ufffe\xff\r\n  ::stop-commands::x\n##[error]##vso[a]\n```\n<img src=x>]]>\"&%0A[a](b)"

func render(t *testing.T, write func(io.Writer, validate.Report, Options) error, r validate.Report, o Options) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, r, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func allFormats() []Format { return slices.Concat(Formats(), InventoryFormats()) }

func TestEveryFormatShowsProblems(t *testing.T) {
	r := validate.Report{Problems: sample().Problems}
	for _, format := range allFormats() {
		got := render(t, format.Write, r, Options{})
		for _, want := range []string{"broken/main.tf", "Unclosed block", "timed out"} {
			if !strings.Contains(got, want) || strings.Contains(got, "No findings") {
				t.Errorf("%s hides %q, or sounds like a pass:\n%s", format.Name, want, got)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryFormatReportsAFailedWrite(t *testing.T) {
	for _, format := range allFormats() {
		if err := format.Write(fullDisk{}, sample(), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format.Name, err)
		}
	}
}

func FuzzHostileTextStaysText(f *testing.F) {
	for _, seed := range []string{hostile, "", " ::x", "\u00a0::x", "x\n::y", "x#\u0600##[y", "##[\u0301", "\U000e0041", "c:/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, format := range allFormats() {
			got := render(t, format.Write, everywhere(s), Options{Verbose: true})
			if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && hidden(r) }) ||
				strings.Contains(got, "##[") || strings.Contains(got, "##vso[") {
				t.Errorf("%s lets a control through: %q", format.Name, got)
			}
			commands := 0
			for line := range strings.Lines(got) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if commands != map[string]int{"github": 2}[format.Name] {
				t.Errorf("%s has %d workflow commands: %q", format.Name, commands, got)
			}
			switch format.Name {
			case "json":
				decode[map[string]any](t, got)
			case "junit":
				decodeXML[junitSuites](t, got)
			case "checkstyle":
				decodeXML[checkstyleReport](t, got)
			}
		}
	})
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		`plain "鍵" é \ 'x'`: `plain "鍵" é \ 'x'`,
		"a\x1b[0m\r\n\t":    `a\x1b[0m\r\n\t`,
		"a\u202eb\u200bc":   `a\u202eb\u200bc`,
		"\xff\u009b":        `\xff\u009b`,
		"a[0] ##[group]":    `a[0] ##\[group]`,
		"👩\u200d💻":          "👩\u200d💻",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %s, want %s", text, got, want)
		}
	}
}
