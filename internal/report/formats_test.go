package report

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

func decode[T any](t *testing.T, text string) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return document
}

func decodeXML[T any](t *testing.T, text string) (document T) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return document
}

// inSubdirectory runs in the directory infra of a repository.
func inSubdirectory(t *testing.T) Options {
	t.Helper()
	top := t.TempDir()
	return Options{Top: top, Dir: filepath.Join(top, "infra"), Version: "1.2.3", Rules: []rules.Rule{
		{Name: "not-a-kms", Severity: finding.Error, Summary: "Another service", Doc: "Doc."},
		{Name: "wrong-key-id", Severity: finding.Error, Summary: "Not a key ID", Doc: "Doc."},
	}}
}

func TestJSON(t *testing.T) {
	r := sample()
	got := render(t, JSON, r, Options{})
	if !strings.Contains(got, "<it> read & use") || strings.Contains(got, "null") || decode[validate.Report](t, got).Version != 1 {
		t.Errorf("HTML is escaped, an array is null, or the version is missing:\n%s", got)
	}
	if !reflect.DeepEqual(r, sample()) {
		t.Error("the report was changed")
	}
	if got := render(t, JSON, validate.Report{}, Options{}); strings.Count(got, "[]") != 3 {
		t.Errorf("an empty report:\n%s", got)
	}
}

func TestJSONKeepsHostileTextExactly(t *testing.T) {
	text := strings.ToValidUTF8(hostile, "") + "\U000e0041"
	if got := decode[validate.Report](t, render(t, JSON, everywhere(text), Options{})).Findings[0].File; got != text {
		t.Errorf("got %q, want %q", got, text)
	}
}

func TestGitHub(t *testing.T) {
	r := sample()
	r.Problems = append(r.Problems, finding.Problem{File: "a,b:c%.tf", Message: "100%0A"})
	wantText(t, render(t, GitHub, r, inSubdirectory(t)), `
::error file=infra/broken/main.tf,line=3,title=kmscheck could not check::Unclosed block
::error title=kmscheck could not check::timed out
::error file=infra/a%2Cb%3Ac%25.tf,title=kmscheck could not check::100%250A
::error file=infra/main.tf,line=31,endLine=31,col=12,endColumn=30,title=kmscheck wrong-key-id::crk_id needs a key ID, but gets the key's CRN%0Areaches kms_config.crk_id (../modules/a b/main.tf:7)%0Aapply fails with E94ef%0Afix: ibm_kp_key.root.key_id
::notice file=infra/cos.tf,line=104,endLine=106,title=kmscheck missing-authorization::no policy lets <it> read & use the key%0Aenvironment: prod%0Afix: add%0Apolicy {%0A%0A}
`)
}

func TestSARIFIsSchemaValid(t *testing.T) {
	placeless := sample()
	placeless.Findings[0].Trail[0].Range = finding.Range{}
	placeless.Findings[1].Range = finding.Range{}
	for name, r := range map[string]validate.Report{
		"sample": sample(), "empty": {}, "hostile": everywhere(hostile), "colon": everywhere("a:b #?.tf"), "placeless": placeless,
	} {
		log := decode[sarif.Report](t, render(t, SARIF, r, Options{}))
		if err := log.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSARIFIsUnsuccessfulOnlyIfTheRunWasCutShort(t *testing.T) {
	r := sample()
	// The first problem is a broken file, and the second a time-out.
	for problems, want := range []bool{true, true, false} {
		r.Problems = sample().Problems[:problems]
		text := render(t, SARIF, r, Options{})
		got := *decode[sarif.Report](t, text).Runs[0].Invocations[0].ExecutionSuccessful
		if got != want || strings.Contains(text, "Unclosed block") != (problems > 0) {
			t.Errorf("with %d problems:\n%s", problems, text)
		}
	}
	onlyBroken := validate.Report{Problems: sample().Problems[:1]}
	if *decode[sarif.Report](t, render(t, SARIF, onlyBroken, Options{})).Runs[0].Invocations[0].ExecutionSuccessful {
		t.Error("a run that read nothing would close every alert")
	}
}

func TestSARIF(t *testing.T) {
	run := decode[sarif.Report](t, render(t, SARIF, sample(), inSubdirectory(t))).Runs[0]
	for i, level := range []string{"error", "note"} {
		result := run.Results[i]
		rule := run.Tool.Driver.Rules[result.RuleIndex]
		if *rule.ID != *result.RuleID || result.Level != level || *rule.ShortDescription.Text == "" || *rule.FullDescription.Text == "" || *rule.Help.Text == "" {
			t.Errorf("result %d, of level %s, has rule %+v", i, result.Level, rule)
		}
	}
	result := run.Results[0]
	flow := result.CodeFlows[0].ThreadFlows[0].Locations
	change := result.Fixes[0].ArtifactChanges[0]
	got := []string{
		*result.Locations[0].PhysicalLocation.ArtifactLocation.URI,
		*flow[0].Location.PhysicalLocation.ArtifactLocation.URI, *flow[1].Location.PhysicalLocation.ArtifactLocation.URI,
		*change.ArtifactLocation.URI, *change.Replacements[0].InsertedContent.Text, *run.Tool.Driver.Version,
	}
	if want := []string{"infra/main.tf", "modules/a%20b/main.tf", "infra/main.tf", "infra/main.tf", "key_id", "1.2.3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if region := change.Replacements[0].DeletedRegion; *region.StartLine != 31 || *region.StartColumn != 28 || *region.EndColumn != 30 {
		t.Errorf("the fix deletes %d:%d-%d", *region.StartLine, *region.StartColumn, *region.EndColumn)
	}
	if len(run.Results[1].Fixes) != 0 {
		t.Error("advice became a fix")
	}
}

func TestSARIFFingerprints(t *testing.T) {
	prints := func(o Options, findings ...finding.Finding) (got []string) {
		for _, result := range decode[sarif.Report](t, render(t, SARIF, validate.Report{Findings: findings}, o)).Runs[0].Results {
			got = append(got, result.PartialFingerprints[fingerprintName])
		}
		return got
	}
	f := sample().Findings[0]
	moved, other := f, f
	moved.File, moved.Line, moved.Message = "infra/main.tf", 99, "reworded"
	other.Address += "2"
	got := prints(inSubdirectory(t), f, f, other)
	if again := prints(Options{}, moved); again[0] != got[0] || got[0] == got[1] || got[0] == got[2] {
		t.Errorf("got %q, and %q once moved", got, again)
	}
}

func TestJUnit(t *testing.T) {
	for failOn, failures := range map[finding.Severity]int{0: 0, finding.Warning: 1, finding.Notice: 2} {
		text := render(t, JUnit, sample(), Options{FailOn: failOn})
		got := decodeXML[junitSuites](t, text)
		want := junitCounts{Name: "kmscheck", Tests: 6, Failures: failures, Errors: 2}
		if got.junitCounts != want || got.Suite.junitCounts != want || strings.Count(text, "<testcase ") != 6 ||
			strings.Count(text, "<failure ") != failures || strings.Count(text, "<error ") != 2 || strings.Count(text, "<skipped ") != 1 ||
			!strings.Contains(text, `name="wrong-key-id at main.tf:31:12" classname="main.tf" file="main.tf" line="31"`) ||
			!strings.Contains(text, "fix: ibm_kp_key.root.key_id") {
			t.Errorf("failing on %v:\n%s", failOn, text)
		}
	}
}

func TestCheckstyle(t *testing.T) {
	r := sample()
	r.Findings = r.Findings[1:]
	r.Findings[0].Fix = nil
	wantText(t, render(t, Checkstyle, r, Options{}), xml.Header+`<checkstyle version="4.3">
  <file name=".">
    <error line="0" severity="error" message="timed out" source="kmscheck.problem"></error>
  </file>
  <file name="broken/main.tf">
    <error line="3" severity="error" message="Unclosed block" source="kmscheck.problem"></error>
  </file>
  <file name="cos.tf">
    <error line="104" column="7" severity="info" message="no policy lets &lt;it&gt; read &amp; use the key&#xA;environment: prod" source="kmscheck.missing-authorization"></error>
  </file>
</checkstyle>
`)
}

func markdownAsHTML(t *testing.T, r validate.Report) string {
	t.Helper()
	var out strings.Builder
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := renderer.Convert([]byte(render(t, Markdown, r, Options{Color: true})), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdown(t *testing.T) {
	got := markdownAsHTML(t, sample())
	for _, want := range []string{
		"<strong>Incomplete: 2 problems, 1 error, 1 notice.</strong>", "<h3>error: <code>wrong-key-id</code></h3>",
		"31 |   crk_id = ibm_kp_key.root.id", "<summary>1 unchecked</summary>", "var.key has no value", "inputs were not read",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("lacks %q:\n%s", want, got)
		}
	}
	for _, text := range []string{hostile, "````\n<img src=x> https://example.com", "```", "[a](b)"} {
		got = markdownAsHTML(t, everywhere(text))
		if strings.Contains(got, "<img") || strings.Contains(got, "<a ") || strings.Count(got, "<pre>") != 4 {
			t.Errorf("%q left its fence:\n%s", text, got)
		}
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	r := sample()
	r.Findings[0].Message = strings.Repeat("x", 20_000)
	r.Findings = slices.Repeat(r.Findings, 60)
	r.Unchecked = slices.Repeat(r.Unchecked, 5000)
	got := render(t, Markdown, r, Options{})
	if len(got) >= 1<<20 || !strings.Contains(got, "more did not fit") || !strings.Contains(got, "timed out") {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-100:])
	}
}
