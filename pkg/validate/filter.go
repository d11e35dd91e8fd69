package validate

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/ignore"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/rules"
)

// filter applies the ignore comments, the choice of rules, the config and the baseline, and sorts what is left.
func (r *run) filter(findings []finding.Finding, targets []*target, finished bool, summary *Summary) []finding.Finding {
	isOut := func(f finding.Finding) bool { return !r.isEnabled(f.Rule) || r.config.Excludes(r.absolute(f.File)) }
	findings = slices.DeleteFunc(findings, isOut)
	complete := finished && !slices.ContainsFunc(targets, func(t *target) bool { return !t.checked || len(t.problems) > 0 })
	findings, summary.Ignored = ignore.Apply(findings, r.ignores(targets, findings, complete), r.ruleNames, func(rule string, lines finding.Range) bool {
		return complete && r.isEnabled(rule) && r.couldFire(r.rules[rule], lines, targets)
	})
	findings = slices.DeleteFunc(findings, isOut)
	for i := range findings {
		f := &findings[i]
		f.Severity = cmp.Or(r.config.Severities[f.Rule], f.Severity)
		if f.Trail == nil {
			f.Trail = []finding.Step{}
		}
	}
	slices.SortFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(a.Compare(b.Range), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	if r.baseline != nil {
		findings, summary.Baselined = r.baseline.Filter(r.Dir, findings)
	}
	return append([]finding.Finding{}, findings...)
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

func (r *run) ignores(targets []*target, findings []finding.Finding, complete bool) []ignore.Comments {
	var files []string
	for _, f := range findings {
		files = append(files, f.File)
	}
	// Only a file that parsed is safe to scan, and those with findings have.
	for _, t := range targets {
		if complete {
			files = append(files, t.root.Files()...)
		}
	}
	slices.Sort(files)
	var all []ignore.Comments
	for _, file := range slices.Compact(files) {
		all = append(all, ignore.Parse(file, r.workspace.Source(file)))
	}
	return all
}
