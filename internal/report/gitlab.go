package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

type gitLabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitLabLocation `json:"location"`
}

type gitLabLocation struct {
	Path  string `json:"path"`
	Lines struct {
		Begin int `json:"begin"`
	} `json:"lines"`
}

// GitLab writes a Code Quality report, which GitLab shows in a merge request.
func GitLab(w io.Writer, r validate.Report, o Options) error {
	issues := []gitLabIssue{}
	prints := fingerprints{}
	add := func(f finding.Finding, severity string) {
		issue := gitLabIssue{
			// GitLab shows a description as one line.
			Description: strings.Join(strings.Fields(join("; ", Escape(f.Message), Escape(f.Effect), fixSentence(f))), " "),
			CheckName:   f.Rule, Fingerprint: prints.next(f, o), Severity: severity,
		}
		// GitLab drops a report in which an issue has no path or no line.
		issue.Location.Path, issue.Location.Lines.Begin = o.fromTop(cmp.Or(f.File, o.Top, ".")), max(f.Line, 1)
		issues = append(issues, issue)
	}
	for _, p := range r.Problems {
		add(finding.Finding{Rule: problemRule, Message: "could not check: " + p.Message, Range: finding.Range{File: p.File, Line: p.Line}}, "blocker")
	}
	for _, f := range r.Findings {
		add(f, gitLabSeverity(f.Severity))
	}
	return writeJSON(w, issues)
}

func fixSentence(f finding.Finding) string {
	if fix := advice(f); fix != nil {
		return "fix: " + strings.Join(fix, " ")
	}
	return ""
}

func gitLabSeverity(severity finding.Severity) string {
	switch severity {
	case finding.Error:
		return "critical"
	case finding.Warning:
		return "major"
	}
	return "info"
}
