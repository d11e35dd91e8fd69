package validate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// assemble makes one report of all targets. finished is false if the run was cut short.
func (r *run) assemble(ctx context.Context, targets []*target, finished bool) Report {
	report := Report{Version: ReportVersion, Unchecked: []finding.Unchecked{}}
	if finished {
		r.checkVariableNames(ctx, targets)
	}
	var unverified []finding.Unchecked
	switchedOff := 0
	for _, t := range targets {
		report.Summary.Roots++
		report.Summary.Arguments += t.coverage.Arguments
		report.Summary.Resolved += t.coverage.Resolved
		report.Summary.Verified += t.coverage.Verified
		switchedOff += t.coverage.SwitchedOff
		report.Unchecked = append(report.Unchecked, t.coverage.Unchecked...)
		t.inventory.addTo(&report)
		unverified, r.problems = append(unverified, t.coverage.Unverified...), append(r.problems, t.problems...)
	}
	joinLinkedKeys(report.Keys)
	if r.Cloud == Live && len(unverified) > 0 {
		first := unverified[0]
		r.problems = append(r.problems, finding.Problem{File: first.File, Line: first.Line, Message: fmt.Sprintf(
			"--live needs everything that exists to be verified, and %d of the arguments were not; the first is %s of %s, %s",
			len(unverified), first.Argument, first.Address, first.Reason)})
	}
	report.Unchecked = mergeUnchecked(report.Unchecked)
	r.filter(&report, targets, finished)
	if finished {
		r.agreeWithWholeRun(ctx, &report, targets)
	}
	if r.FailOnUnchecked {
		for _, u := range report.Unchecked {
			r.problems = append(r.problems, uncheckedProblem(u))
		}
	}
	for _, f := range report.Findings {
		switch f.Severity {
		case finding.Error:
			report.Summary.Errors++
		case finding.Warning:
			report.Summary.Warnings++
		default:
			report.Summary.Notices++
		}
	}
	slices.SortFunc(r.problems, func(a, b finding.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	report.Problems = append([]finding.Problem{}, slices.Compact(r.problems)...)

	if switchedOff > 0 && !r.Inventory {
		report.Notes = append(report.Notes, fmt.Sprintf(
			"The total leaves out the KMS arguments that variable values switch off (%d). Those were checked only for faults that other values would bring about.", switchedOff))
	}
	if r.noCloud != "" {
		report.Notes = append(report.Notes, "Not verified in IBM Cloud: "+r.noCloud+".")
	}
	report.Notes = slices.Concat(report.Notes, r.notes, moduleNotes(targets))
	report.Environments = r.listEnvironments(targets)
	if finished {
		var notes []string
		report.NotRead, notes = r.findUnread(ctx, targets)
		report.Notes = slices.Concat(report.Notes, r.varFileNotes(targets), notes)
	}
	return report
}

func uncheckedProblem(u finding.Unchecked) finding.Problem {
	what := strings.Join(slices.DeleteFunc([]string{u.Argument, u.Address}, func(part string) bool { return part == "" }), " of ")
	return finding.Problem{File: u.File, Line: u.Line, Message: fmt.Sprintf(
		`%s is unchecked (%s): supply its value, or accept it with "# kmscheck-ignore: unchecked"`, cmp.Or(what, "this"), u.Reason)}
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// moduleNotes says, once each, how the descriptions in use may differ from their modules.
func moduleNotes(targets []*target) []string {
	var notes []string
	for _, t := range targets {
		if t.checked {
			notes = append(notes, t.root.Notes()...)
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}
