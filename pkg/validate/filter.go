package validate

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/ignore"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/rules"
)

// filter puts in the report what the choice of rules, the config, the ignore
// comments and the baseline leave of the findings. Environments are merged last,
// so that what is accepted in one still shows in another.
func (r *run) filter(report *Report, targets []*target, finished bool) {
	isOut := func(f finding.Finding) bool { return !r.isEnabled(f.Rule) || r.config.Excludes(r.absolute(f.File)) }
	findings := slices.DeleteFunc(findingsOf(targets, finished), isOut)
	complete := finished && !slices.ContainsFunc(targets, func(t *target) bool { return !t.checked || len(t.problems) > 0 })
	comments := r.comments(targets, findings, report.Unchecked, complete)

	causes := r.countCauses(findings)
	report.Accepted = slices.DeleteFunc(slices.Clone(report.Unchecked), func(u finding.Unchecked) bool { return !comments.Accepts(u) })
	findings, report.Unchecked = slices.DeleteFunc(findings, comments.Covers), slices.DeleteFunc(report.Unchecked, comments.Accepts)
	report.Summary.Ignored, report.Summary.UncheckedAccepted = causes-r.countCauses(findings), len(report.Accepted)

	sawEveryUse := complete && !r.leavesOutEnvironments(targets)
	findings = append(findings, slices.DeleteFunc(comments.Notices(r.ruleNames, func(rule string, lines finding.Range) bool {
		if rule == ignore.Unchecked {
			return sawEveryUse && r.FailOnUnchecked
		}
		return sawEveryUse && r.isEnabled(rule) && r.couldFire(r.rules[rule], lines, targets)
	}), isOut)...)

	report.ByEnvironment = r.finish(merge(findings, r.inItsEnvironment))
	if r.baseline != nil && r.baseline.RecordsEnvironments() {
		report.ByEnvironment, _ = r.baseline.Filter(r.Dir, report.ByEnvironment)
		isNew := map[cause]bool{}
		for _, f := range report.ByEnvironment {
			isNew[r.inItsEnvironment(f)] = true
		}
		causes = r.countCauses(findings)
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return !isNew[r.inItsEnvironment(f)] })
		report.Summary.Baselined = causes - r.countCauses(findings)
	}
	report.Findings = r.finish(merge(findings, r.inAnyEnvironment))
	if r.baseline != nil && !r.baseline.RecordsEnvironments() {
		report.Findings, report.Summary.Baselined = r.baseline.Filter(r.Dir, report.Findings)
	}
}

// finish gives merged findings their configured severity, and sorts them.
func (r *run) finish(findings []finding.Finding) []finding.Finding {
	for i := range findings {
		f := &findings[i]
		f.Severity = cmp.Or(r.config.Severities[f.Rule], f.Severity)
		if f.Trail == nil {
			f.Trail = []finding.Step{}
		}
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(a.Compare(b.Range), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	return findings
}

// isEnabled lets --only bring back a rule that is off, by default or in the config.
func (r *run) isEnabled(rule string) bool {
	if slices.Contains(r.Disable, rule) {
		return false
	}
	if len(r.Only) > 0 {
		return slices.Contains(r.Only, rule)
	}
	if r.rules[rule].OffByDefault && !r.EnableAll {
		return slices.Contains(r.config.Enabled, rule)
	}
	return !slices.Contains(r.config.Disabled, rule)
}

// couldFire is false for a rule that lacked its input, so that a comment which
// ignores it in CI is not called unused in a hook.
func (r *run) couldFire(rule rules.Rule, lines finding.Range, targets []*target) bool {
	isOnLines := func(at finding.Range) bool {
		return at.File == lines.File && lines.Line <= at.Line && at.Line <= lines.EndLine
	}
	lacksLookup := rule.UsesLookups && slices.ContainsFunc(targets, func(t *target) bool { return slices.ContainsFunc(t.notLookedUp, isOnLines) })
	return r.availableInputs().Has(rule.Needs) && !lacksLookup
}

func (r *run) availableInputs() rules.Inputs {
	var inputs rules.Inputs
	for input, isThere := range map[rules.Inputs]bool{
		rules.Cloud: r.askedCloud, rules.State: r.inputs.Snapshot != nil, rules.Plan: r.Plan != "", rules.FixedToken: r.fixedToken,
	} {
		if isThere {
			inputs |= input
		}
	}
	return inputs
}

// comments reads the ignore comments that may cover something and, after a complete run, all others too.
func (r *run) comments(targets []*target, findings []finding.Finding, unchecked []finding.Unchecked, complete bool) *ignore.Set {
	files := map[string]bool{}
	for _, f := range findings {
		files[f.File] = true
		for _, step := range f.Trail {
			files[step.File] = true
		}
	}
	for _, u := range unchecked {
		files[u.File] = true
	}
	for _, t := range targets {
		if complete {
			for _, file := range t.root.Files() {
				files[file] = true
			}
		}
	}
	var all []ignore.Comments
	for file := range files {
		all = append(all, ignore.Parse(file, r.source(file)))
	}
	return ignore.NewSet(all...)
}
