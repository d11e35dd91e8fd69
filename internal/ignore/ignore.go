// Package ignore finds the kmscheck-ignore comments, and drops the findings that they cover.
package ignore

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// UnusedRule is the rule of the notices about ignore comments themselves.
const UnusedRule = "unused-ignore"

// Unchecked stands in a comment where a rule would, to accept what could not be checked.
const Unchecked = "unchecked"

// Ran reports whether a rule had all that it needs to judge some lines of a file.
type Ran func(rule string, lines finding.Range) bool

// Set is the ignore comments of a run. It remembers which of them were used.
type Set struct {
	byFile map[string][]directive
	used   map[finding.Range]bool
}

// NewSet may be given a file more than once.
func NewSet(files ...Comments) *Set {
	s := &Set{byFile: map[string][]directive{}, used: map[finding.Range]bool{}}
	for _, file := range files {
		if len(file.directives) > 0 {
			s.byFile[file.file] = file.directives
		}
	}
	return s
}

// Covers reports whether a comment covers the finding's place, or the line of a
// variable file that its value comes from.
func (s *Set) Covers(f finding.Finding) bool {
	covered := s.cover(f.Rule, f.File, f.Line)
	for _, step := range f.Trail {
		if extension := path.Ext(step.File); extension != ".tf" && extension != ".tofu" && s.cover(f.Rule, step.File, step.Line) {
			covered = true
		}
	}
	return covered
}

// Accepts reports whether a comment for Unchecked covers u.
func (s *Set) Accepts(u finding.Unchecked) bool { return s.cover(Unchecked, u.File, u.Line) }

// cover marks every comment that covers the line as used.
func (s *Set) cover(name, file string, line int) bool {
	covered := false
	for _, d := range s.byFile[file] {
		if d.from == 0 || line < d.from || line > d.to {
			continue
		}
		for _, rule := range d.rules {
			if rule.name == name {
				s.used[rule.at], covered = true, true
			}
		}
	}
	return covered
}

// Notices gives one for each comment that names no rule, an unknown rule, or a
// rule that ran and has not been covered there.
func (s *Set) Notices(ruleNames []string, ran Ran) []finding.Finding {
	ruleNames = append(slices.Clip(ruleNames), Unchecked)
	var notices []finding.Finding
	for _, file := range slices.Sorted(maps.Keys(s.byFile)) {
		for _, d := range s.byFile[file] {
			notices = append(notices, d.notices(s.used, ruleNames, ran)...)
		}
	}
	return notices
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
		case rule.name == Unchecked:
			add(rule.at, "nothing here is unchecked", "remove "+rule.name+" from the comment")
		default:
			add(rule.at, "there is no "+rule.name+" finding here to ignore", "remove "+rule.name+" from the comment")
		}
	}
	return notices
}
