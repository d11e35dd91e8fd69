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
	var terragrunt []string
	switchedOff := 0
	for _, t := range targets {
		report.Summary.Roots++
		report.Summary.Arguments += t.coverage.Arguments
		report.Summary.Resolved += t.coverage.Resolved
		report.Summary.Verified += t.coverage.Verified
		switchedOff += t.coverage.SwitchedOff
		report.Unchecked = append(report.Unchecked, t.coverage.Unchecked...)
		report.Inventory = append(report.Inventory, t.inventory...)
		unverified, r.problems = append(unverified, t.coverage.Unverified...), append(r.problems, t.problems...)
		if r.Plan == "" && t.root.HasTerragrunt() {
			terragrunt = append(terragrunt, t.root.Name())
		}
	}
	if r.Cloud == Live && len(unverified) > 0 {
		first := unverified[0]
		r.problems = append(r.problems, finding.Problem{File: first.File, Line: first.Line, Message: fmt.Sprintf(
			"--live needs everything that exists to be verified, and %d of the arguments were not; the first is %s of %s, %s",
			len(unverified), first.Argument, first.Address, first.Reason)})
	}
	report.Findings = r.filter(r.merge(targets, finished), targets, finished, &report.Summary)
	if finished {
		report.Findings = r.agreeWithWholeRun(ctx, report.Findings, targets, &report.Summary)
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
	report.Unchecked = mergeUnchecked(report.Unchecked)
	slices.SortFunc(r.problems, func(a, b finding.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	report.Problems = append([]finding.Problem{}, slices.Compact(r.problems)...)

	if switchedOff > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("Not counted above: variable values switch off %d more. Only the form of their values was checked.", switchedOff))
	}
	if r.noCloud != "" {
		report.Notes = append(report.Notes, "Not verified in IBM Cloud: "+r.noCloud+".")
	}
	report.Notes = append(report.Notes, r.notes...)
	if terragrunt = slices.Compact(terragrunt); len(terragrunt) > 0 {
		where := terragrunt[0]
		if len(terragrunt) > 1 {
			where += fmt.Sprintf(" and %d other roots", len(terragrunt)-1)
		}
		report.Notes = append(report.Notes, "The inputs in terragrunt.hcl were not read in "+where+
			`: to supply them, run "terragrunt plan -out=plan" and "terragrunt show -json plan | kmscheck --plan -".`)
	}
	return report
}

// mergeUnchecked sorts the entries, and makes one of those that several roots share.
func mergeUnchecked(all []finding.Unchecked) []finding.Unchecked {
	compare := func(a, b finding.Unchecked) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Address, b.Address),
			cmp.Compare(a.Argument, b.Argument), cmp.Compare(a.Reason, b.Reason))
	}
	slices.SortStableFunc(all, compare)
	merged := all[:0]
	for _, u := range all {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], u) == 0 {
			merged[last].Arguments += u.Arguments
		} else {
			merged = append(merged, u)
		}
	}
	return merged
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// merge makes one finding of those that share a rule and a place: the first of the highest severity.
func (r *run) merge(targets []*target, withEdits bool) []finding.Finding {
	type cause struct {
		rule, resource string
		at             finding.Range
	}
	var merged []finding.Finding
	index := map[cause]int{}
	environments := map[cause][]string{}
	for _, t := range targets {
		for _, f := range t.findings {
			if f.Fix != nil && !withEdits {
				f.Fix.Edits = []finding.Edit{}
			}
			id := cause{rule: f.Rule, at: f.Range}
			if r.PerResource {
				id.resource = f.Address
			}
			i, seen := index[id]
			switch {
			case !seen:
				index[id], merged = len(merged), append(merged, f)
			case f.Severity > merged[i].Severity:
				merged[i], environments[id] = f, nil
			case f.Severity < merged[i].Severity:
				continue
			default:
				addEdits(&merged[i], f)
			}
			if t.environment != "" && !slices.Contains(environments[id], t.environment) {
				environments[id] = append(environments[id], t.environment)
			}
		}
	}
	for id, names := range environments {
		merged[index[id]].Environment = strings.Join(names, ", ")
	}
	return merged
}

// addEdits keeps the edits of a finding that is merged away, such as that for a conditional's other side.
func addEdits(kept *finding.Finding, other finding.Finding) {
	if kept.Fix == nil || other.Fix == nil {
		return
	}
	kept.Fix.Secrets = joinSecrets(kept.Fix.Secrets, other.Fix.Secrets)
	for _, edit := range other.Fix.Edits {
		if len(kept.Fix.Edits) == 0 {
			kept.Fix.Description = other.Fix.Description
		}
		if !slices.ContainsFunc(kept.Fix.Edits, func(e finding.Edit) bool { return e.Range == edit.Range }) {
			kept.Fix.Edits = append(kept.Fix.Edits, edit)
		}
	}
}
