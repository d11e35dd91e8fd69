package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// The phrases that the formats share. All of them come escaped.

// Count is "1 noun" or "n nouns".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// nonzero is Count, or nothing for none.
func nonzero(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return Count(n, noun)
}

// place is file:line:column, as far as it is known.
func place(file string, line, column int) string {
	text := Escape(file)
	if file != "" && line > 0 {
		text += ":" + strconv.Itoa(line)
		if column > 0 {
			text += ":" + strconv.Itoa(column)
		}
	}
	return text
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

func problemText(p finding.Problem) string {
	return join(": ", place(p.File, p.Line, 0), Escape(p.Message))
}

func uncheckedName(u finding.Unchecked) string {
	return Escape(join(" of ", u.Argument, u.Address))
}

func uncheckedText(u finding.Unchecked) string {
	return join(": ", place(u.File, u.Line, 0), uncheckedName(u), Escape(u.Reason))
}

// explanation is the trail, the environments and the effect, one to a line.
func explanation(f finding.Finding) []string {
	var lines []string
	for _, step := range f.Trail {
		text := Escape(step.Text)
		if step.File != "" && (step.File != f.File || step.Line != f.Line) {
			text += " (" + place(step.File, step.Line, 0) + ")"
		}
		lines = append(lines, text)
	}
	if f.Environment != "" {
		lines = append(lines, "environment: "+Escape(f.Environment))
	}
	if f.Effect != "" {
		lines = append(lines, Escape(f.Effect))
	}
	return lines
}

// advice is the lines of the fix's description, if there is one.
func advice(f finding.Finding) []string {
	if f.Fix == nil || f.Fix.Description == "" {
		return nil
	}
	return escapedLines(f.Fix.Description)
}

// details is all that a finding says, for formats that have one text for it.
func details(f finding.Finding) string {
	lines := append([]string{Escape(f.Message)}, explanation(f)...)
	if fix := advice(f); fix != nil {
		lines = append(lines, "fix: "+strings.Join(fix, "\n"))
	}
	return defuse(strings.Join(lines, "\n"))
}

// verdict says what was found. It never sounds like a pass if the run is
// incomplete.
func verdict(r validate.Report) string {
	s := r.Summary
	found := join(", ", nonzero(s.Errors, "error"), nonzero(s.Warnings, "warning"), nonzero(s.Notices, "notice"))
	switch {
	case len(r.Problems) > 0:
		return join(", ", "Incomplete: "+Count(len(r.Problems), "problem"), found) + "."
	case checkedNothing(r):
		return join(", ", nothingChecked, found) + "."
	case found != "":
		return found + "."
	case s.Baselined > 0:
		return "No new findings."
	}
	return "No findings."
}

const nothingChecked = "Nothing could be checked"

// checkedNothing reports whether keys or instances enter the code, and not one was checked.
func checkedNothing(r validate.Report) bool {
	return r.Summary.Resolved == 0 && (r.Summary.Arguments > 0 || len(r.Unchecked) > 0)
}

// coverage says how much was checked, and what was left out of the findings.
func coverage(r validate.Report) string { return join(" ", counts(r), environments(r)) }

// counts is the part of the coverage that holds no text of the user's.
func counts(r validate.Report) string {
	s := r.Summary
	text := fmt.Sprintf("%d of %s checked in %s", s.Resolved, Count(s.Arguments, "KMS argument"), Count(rootModules(r), "root module"))
	if s.Arguments == 0 {
		text = "No KMS arguments found in " + Count(rootModules(r), "root module")
	}
	if s.Verified > 0 {
		text += fmt.Sprintf(", %d of them verified in IBM Cloud", s.Verified)
	}
	text += "."
	if s.Ignored > 0 {
		text += " " + Count(s.Ignored, "finding") + " ignored by comments."
	}
	if s.Baselined > 0 {
		text += " " + Count(s.Baselined, "finding") + " accepted by the baseline."
	}
	if arguments, places := accepted(r); arguments+places > 0 {
		text += " Comments accept " + join(" and ", nonzero(arguments, "unchecked argument"), nonzero(places, "unchecked place")) + "."
	}
	return text
}

// rootModules counts a root once, where the summary counts it for each of its environments.
func rootModules(r validate.Report) int {
	roots := slices.Compact(slices.Sorted(slices.Values(each(r.Environments, func(env validate.Environment) string { return env.Root }))))
	return r.Summary.Roots - len(r.Environments) + len(roots)
}

// environments names each environment once, however many roots have it.
func environments(r validate.Report) string {
	const mostNamed = 12
	names := slices.Compact(slices.Sorted(slices.Values(each(r.Environments, func(env validate.Environment) string { return env.Name }))))
	switch {
	case len(names) == 0:
		return ""
	case len(names) > mostNamed:
		names = append(names[:mostNamed], fmt.Sprintf("and %d more", len(names)-mostNamed))
	}
	return "Environments: " + Escape(strings.Join(names, ", ")) + "."
}

// notes is the report's notes, one to a line.
func notes(r validate.Report) string {
	lines := make([]string, len(r.Notes))
	for i, note := range r.Notes {
		lines[i] = Escape(note)
	}
	return defuse(strings.Join(lines, "\n"))
}

// totals is the coverage, and how much was not checked.
func totals(r validate.Report) string { return join(" ", coverage(r), gapSentences(r)) }

func gapSentences(r validate.Report) string {
	return strings.Join(each(gaps(r), func(g gap) string { return g.sentence + "." }), " ")
}

// closing is the verdict, the totals and the notes.
func closing(r validate.Report) string {
	return join(" ", verdict(r), totals(r), notes(r))
}
