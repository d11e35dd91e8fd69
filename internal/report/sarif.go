package report

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// fingerprintName changes if the recipe does, so that hosts do not compare the two.
const fingerprintName = "kmscheck/v1"

// SARIF writes a SARIF 2.1.0 log for code scanning.
func SARIF(w io.Writer, r validate.Report, o Options) error {
	driver := sarif.NewToolComponent().WithName(toolName)
	if o.Version != "" {
		driver.WithVersion(o.Version)
	}
	ruleIndex := map[string]int{}
	describe := func(rule rules.Rule) int {
		if _, ok := ruleIndex[rule.Name]; !ok {
			ruleIndex[rule.Name] = len(driver.Rules)
			driver.AddRule(sarifRule(rule))
		}
		return ruleIndex[rule.Name]
	}
	for _, rule := range o.Rules {
		describe(rule)
	}

	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints")
	run.AddInvocation(sarifInvocation(r, o))
	prints := fingerprints{}
	for _, f := range r.Findings {
		result := sarifResult(f, o).WithRuleIndex(describe(rules.Rule{Name: f.Rule, Severity: f.Severity}))
		result.PartialFingerprints = map[string]string{fingerprintName: prints.next(f, o)}
		run.Results = append(run.Results, result)
	}
	log := sarif.NewReport()
	log.AddRun(run)
	return writeJSON(w, log)
}

func sarifRule(rule rules.Rule) *sarif.ReportingDescriptor {
	summary := cmp.Or(rule.Summary, rule.Name)
	doc := cmp.Or(rule.Doc, summary)
	text := func(s string) *sarif.MultiformatMessageString { return sarif.NewMultiformatMessageString().WithText(s) }
	return sarif.NewReportingDescriptor().WithID(rule.Name).
		WithShortDescription(text(summary)).
		WithFullDescription(text(summary)).
		WithHelp(text(doc).WithMarkdown(doc)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevel(rule.Severity)))
}

func sarifInvocation(r validate.Report, o Options) *sarif.Invocation {
	// GitHub rejects an unsuccessful log whole, and keeps its old alerts. That is right after a
	// time-out or when nothing was read, but one broken file must not hide every root's alerts.
	sawNothing := r.Summary.Arguments == 0 && len(r.Findings) == 0
	failed := slices.ContainsFunc(r.Problems, func(p finding.Problem) bool { return p.File == "" || sawNothing })
	invocation := sarif.NewInvocation().WithExecutionSuccessful(!failed)
	notify := func(level, text, file string, line int) {
		notification := sarif.NewNotification().WithLevel(level).WithMessage(sarifMessage(text))
		if file != "" {
			notification.AddLocation(sarifLocation(finding.Range{File: file, Line: line}, o))
		}
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, notification)
	}
	for _, p := range r.Problems {
		notify(sarif.LevelError, Escape(p.Message), p.File, p.Line)
	}
	for _, u := range r.Unchecked {
		notify(sarif.LevelNote, join(": ", "unchecked", uncheckedName(u), Escape(u.Reason)), u.File, u.Line)
	}
	notify(sarif.LevelNote, closing(r), "", 0)
	return invocation
}

func sarifResult(f finding.Finding, o Options) *sarif.Result {
	location := sarifLocation(f.Range, o)
	if f.Address != "" {
		location.AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(Escape(f.Address)).WithKind("resource"))
	}
	result := sarif.NewResult().WithRuleID(f.Rule).WithLevel(sarifLevel(f.Severity)).
		WithMessage(sarifMessage(details(f))).AddLocation(location)
	if len(f.Trail) > 0 {
		result.AddCodeFlow(sarifFlow(f, o))
	}
	if f.Fix != nil && len(f.Fix.Edits) > 0 {
		result.Fixes = append(result.Fixes, sarifFix(*f.Fix, o))
	}
	return result
}

// sarifFlow is the trail, ending at the finding as viewers expect.
func sarifFlow(f finding.Finding, o Options) *sarif.CodeFlow {
	thread := sarif.NewThreadFlow()
	for _, step := range append(slices.Clip(f.Trail), finding.Step{Range: f.Range, Text: f.Message}) {
		if step.File == "" {
			// GitHub refuses a step without a file, such as a --var.
			step.Range = f.Range
		}
		location := sarifLocation(step.Range, o).WithMessage(sarifMessage(Escape(step.Text)))
		thread.AddLocation(sarif.NewThreadFlowLocation().WithLocation(location))
	}
	return sarif.NewCodeFlow().AddThreadFlow(thread)
}

func sarifFix(fix finding.Fix, o Options) *sarif.Fix {
	result := sarif.NewFix().WithDescription(sarifMessage(EscapeLines(fix.Description)))
	changes := map[string]*sarif.ArtifactChange{}
	for _, edit := range fix.Edits {
		if changes[edit.File] == nil {
			changes[edit.File] = sarif.NewArtifactChange().WithArtifactLocation(sarifArtifact(edit.File, o))
			result.AddArtifactChange(changes[edit.File])
		}
		changes[edit.File].AddReplacement(sarif.NewReplacement().
			WithDeletedRegion(sarifRegion(edit.Range)).
			WithInsertedContent(sarif.NewArtifactContent().WithText(edit.Text)))
	}
	return result
}

func sarifLocation(at finding.Range, o Options) *sarif.Location {
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(sarifArtifact(at.File, o))
	if at.Line > 0 {
		physical.WithRegion(sarifRegion(at))
	}
	return sarif.NewLocation().WithPhysicalLocation(physical)
}

func sarifArtifact(file string, o Options) *sarif.ArtifactLocation {
	uri := url.URL{Path: cmp.Or(o.fromTop(file), ".")}
	return sarif.NewArtifactLocation().WithURI(uri.String()).WithURIBaseID("%SRCROOT%")
}

func sarifRegion(at finding.Range) *sarif.Region {
	region := sarif.NewRegion().WithStartLine(at.Line).WithEndLine(max(at.Line, at.EndLine))
	if at.Column > 0 && at.EndColumn > 0 {
		region.WithStartColumn(at.Column).WithEndColumn(at.EndColumn)
	}
	return region
}

// sarifMessage breaks up "[text](target)", which is a link even in plain text.
func sarifMessage(text string) *sarif.Message {
	return sarif.NewMessage().WithText(cmp.Or(strings.ReplaceAll(text, "](", "] ("), toolName))
}

func sarifLevel(severity finding.Severity) string {
	switch severity {
	case finding.Error:
		return sarif.LevelError
	case finding.Warning:
		return sarif.LevelWarning
	}
	return sarif.LevelNote
}
