// Package ignore finds the kmscheck-ignore comments, and drops the findings that they cover.
package ignore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// UnusedRule is the rule of the notices about ignore comments themselves.
const UnusedRule = "unused-ignore"

// Ran reports whether a rule had all that it needs to judge some lines of a file.
type Ran func(rule string, lines finding.Range) bool

// Apply drops the findings that a comment covers, and appends a notice
// for each comment that names no rule, an unknown rule, or a rule that ran and
// found nothing there. A file may be given more than once.
func Apply(findings []finding.Finding, files []Comments, ruleNames []string, ran Ran) (kept []finding.Finding, ignored int) {
	byFile := map[string][]directive{}
	for _, file := range files {
		if len(file.directives) > 0 {
			byFile[file.file] = file.directives
		}
	}

	used := map[finding.Range]bool{}
	kept = make([]finding.Finding, 0, len(findings))
	for _, f := range findings {
		if cover(f, byFile[f.File], used) {
			ignored++
		} else {
			kept = append(kept, f)
		}
	}

	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		for _, d := range byFile[file] {
			kept = append(kept, d.notices(used, ruleNames, ran)...)
		}
	}
	return kept, ignored
}

// cover reports whether any directive covers f, and marks all that do as used.
func cover(f finding.Finding, directives []directive, used map[finding.Range]bool) bool {
	covered := false
	for _, d := range directives {
		if d.from == 0 || f.Line < d.from || f.Line > d.to {
			continue
		}
		for _, rule := range d.rules {
			if rule.name == f.Rule {
				used[rule.at], covered = true, true
			}
		}
	}
	return covered
}

func (d directive) notices(used map[finding.Range]bool, ruleNames []string, ran Ran) []finding.Finding {
	var notices []finding.Finding
	add := func(at finding.Range, message, advice string) {
		notices = append(notices, finding.Finding{
			Rule: UnusedRule, Severity: finding.Notice, Message: message, Range: at, Snippet: d.snippet,
			Trail: []finding.Step{},
			Fix:   &finding.Fix{Description: advice, Edits: []finding.Edit{}},
		})
	}
	if len(d.rules) == 0 {
		add(d.at, "this ignore comment names no rule, so it ignores nothing", "write # "+marker+": RULE # reason")
	}
	mayBeUnused := slices.ContainsFunc(d.rules, func(m mention) bool { return m.name == UnusedRule })
	for _, rule := range d.rules {
		switch {
		case !slices.Contains(ruleNames, rule.name):
			advice := "correct the name"
			if strings.ContainsAny(rule.name, " \t") {
				advice = "separate rules with commas, and start the reason with #"
			}
			hint := suggest.Hint(rule.name, ruleNames, `"kmscheck rules" lists them`)
			add(rule.at, fmt.Sprintf("this ignore comment names an unknown rule %.100q: %s", rule.name, hint), advice)
		case used[rule.at] || mayBeUnused || !ran(rule.name, finding.Range{File: d.at.File, Line: d.from, EndLine: d.to}):
		case d.from == 0:
			add(rule.at, "no code follows this ignore comment, so it does not ignore "+rule.name, "put it directly above the argument or its block")
		default:
			add(rule.at, "there is no "+rule.name+" finding here to ignore", "remove "+rule.name+" from the comment")
		}
	}
	return notices
}
