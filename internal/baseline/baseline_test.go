package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/testtree"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

func fault(file, rule string, severity finding.Severity) finding.Finding {
	return finding.Finding{
		Rule: rule, Severity: severity, Range: finding.Range{File: file, Line: 3, Column: 5},
		Address: "ibm_container_vpc_cluster.this", Argument: "kms_config.crk_id",
		Message: "gets s3cr3t", Snippet: `crk_id = "s3cr3t"`,
	}
}

// fixtureFindings are those that testdata/baseline-v1.json accepts.
func fixtureFindings(file string) []finding.Finding {
	return []finding.Finding{
		fault(file, "region-mismatch", finding.Warning), fault(file, "wrong-key-id", finding.Error), fault(file, "region-mismatch", finding.Warning),
	}
}

func fixture(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/baseline-v1.json")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func readBaseline(t *testing.T, path string) Baseline {
	t.Helper()
	baseline, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return baseline
}

// Users have committed files like the fixture. Never change it.
func TestVersion1BaselineOpens(t *testing.T) {
	for _, text := range []string{fixture(t), "\uFEFF" + strings.ReplaceAll(fixture(t), "\n", "\r\n")} {
		dir := testtree.Write(t, "b.json", text)
		kept, matched := readBaseline(t, filepath.Join(dir, "b.json")).Filter(dir, fixtureFindings("infra/main.tf"))
		if kept == nil || len(kept) != 0 || matched != 3 {
			t.Errorf("matched %d, kept %+v", matched, kept)
		}
	}
}

func TestWriteBaselineIsStable(t *testing.T) {
	dir := testtree.Write(t, "infra/main.tf", "")
	findings := fixtureFindings("main.tf")
	for range findings {
		findings = append(findings[1:], findings[0])
		if err := Write("../b.json", filepath.Join(dir, "infra"), findings); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(dir, "b.json")); string(got) != strings.Replace(fixture(t), `"version": 1`, `"version": 2`, 1) {
			t.Errorf("got %s", got)
		}
	}
}

func TestBaselineFilter(t *testing.T) {
	dir := testtree.Write(t, "b.json", fixture(t))
	baseline := readBaseline(t, filepath.Join(dir, "b.json"))
	for name, tt := range map[string]struct {
		change   func(*finding.Finding)
		accepted bool
	}{
		"moved":          {func(f *finding.Finding) { f.Line, f.Column, f.Snippet = 90, 1, "" }, true},
		"reworded":       {func(f *finding.Finding) { f.Message, f.Effect = "new", "new" }, true},
		"milder":         {func(f *finding.Finding) { f.Severity = finding.Notice }, true},
		"worse":          {func(f *finding.Finding) { f.Severity = finding.Error }, false},
		"other rule":     {func(f *finding.Finding) { f.Rule = "deprecated-kms" }, false},
		"other file":     {func(f *finding.Finding) { f.File = "../main.tf" }, false},
		"other consumer": {func(f *finding.Finding) { f.Address += "2" }, false},
		"other argument": {func(f *finding.Finding) { f.Argument = "crk" }, false},
	} {
		f := fault("main.tf", "region-mismatch", finding.Warning)
		tt.change(&f)
		if _, matched := baseline.Filter(filepath.Join(dir, "infra"), []finding.Finding{f}); (matched == 1) != tt.accepted {
			t.Errorf("%s: matched %d", name, matched)
		}
	}

	three := slices.Repeat(fixtureFindings("infra/main.tf")[:1], 3)
	three[0].Severity = finding.Notice
	if kept, matched := baseline.Filter(dir, three); matched != 2 || kept[0].Severity != finding.Notice {
		t.Errorf("one more than accepted: matched %d, kept %+v", matched, kept)
	}
	if kept, _ := (Baseline{}).Filter(dir, three); len(kept) != 3 {
		t.Errorf("the zero Baseline kept %d", len(kept))
	}
}

func TestBaselineOutsideTheRepositoryFollowsTheCheckout(t *testing.T) {
	dir := testtree.Write(t, "one/.git", "", "two/.git", "")
	path := filepath.Join(dir, "artifacts", "b.json")
	if err := Write(path, filepath.Join(dir, "one"), fixtureFindings("main.tf")); err != nil {
		t.Fatal(err)
	}
	if _, matched := readBaseline(t, path).Filter(filepath.Join(dir, "two"), fixtureFindings("main.tf")); matched != 3 {
		t.Errorf("matched %d", matched)
	}
}

func TestOnlyVersion2TellsEnvironmentsApart(t *testing.T) {
	in := func(environment string) []finding.Finding {
		f := fault("infra/main.tf", "wrong-key-id", finding.Error)
		f.Environment = environment
		return []finding.Finding{f}
	}
	dir := testtree.Write(t, "1.json", fixture(t))
	if err := Write("2.json", dir, in("dev")); err != nil {
		t.Fatal(err)
	}
	for _, environment := range []string{"dev", "prod", "dev, prod", ""} {
		if _, matched := readBaseline(t, filepath.Join(dir, "1.json")).Filter(dir, in(environment)); matched != 1 {
			t.Errorf("version 1 does not accept the finding in %q", environment)
		}
		if _, matched := readBaseline(t, filepath.Join(dir, "2.json")).Filter(dir, in(environment)); (matched == 1) != (environment == "dev") {
			t.Errorf("version 2 matched %d in %q", matched, environment)
		}
	}
}

func TestEmptyBaselineRoundTrips(t *testing.T) {
	dir := t.TempDir()
	if err := Write("b.json", dir, nil); err != nil {
		t.Fatal(err)
	}
	if _, matched := readBaseline(t, filepath.Join(dir, "b.json")).Filter(dir, fixtureFindings("main.tf")); matched != 0 {
		t.Errorf("matched %d", matched)
	}
}

func TestReadBaselineErrors(t *testing.T) {
	for _, tt := range [][2]string{
		{"", "not valid JSON"},
		{"{\n\"version\": 1,\n<<<<<<< HEAD\n", "b.json:3: the baseline is not valid JSON"},
		{strings.Repeat("[", 100_000), "not valid JSON"},
		{strings.Replace(fixture(t), `"count": 2`, `"count": "2"`, 1), `b.json:10: "count" in the baseline has a value of the wrong type`},
		{"[]", "not a kmscheck baseline"},
		{`{"version": 1, "findings": []}`, "not a kmscheck baseline"},
		{`{"version": 3, "accepted": "anything"}`, "not 3: upgrade kmscheck"},
		{`{"version": 1, "accepted": [{"rule": "a", "severity": "error", "count": -1}]}`, "entry 1"},
		{testtree.UTF16(fixture(t)), "UTF-16"},
	} {
		if _, err := Read(filepath.Join(testtree.Write(t, "b.json", tt[0]), "b.json")); err == nil || !strings.Contains(err.Error(), tt[1]) {
			t.Errorf("%.40q: got %v, want %q", tt[0], err, tt[1])
		}
	}
	if _, err := Read(filepath.Join(t.TempDir(), "b.json")); err == nil || !strings.Contains(err.Error(), "create it with --write-baseline") {
		t.Errorf("missing file: %v", err)
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add(fixture(f))
	f.Add(`{"version": 1, "accepted": [null]}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := parse(filepath.Join(dir, "b.json"), []byte(text))
		kept, matched := baseline.Filter(dir, fixtureFindings("infra/main.tf"))
		if len(kept)+matched != 3 || err != nil && matched > 0 {
			t.Fatalf("matched %d and kept %d, with error %v", matched, len(kept), err)
		}
	})
}
