package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// listedRepeats is how many further places of a repeated notice are named.
const listedRepeats = 3

// Text writes the report for a person at a terminal.
func Text(w io.Writer, r validate.Report, o Options) error {
	var p page
	if checkedNothing(r) && len(r.Findings) > 0 {
		p.line(o.paint(yellow, nothingChecked+"."))
		p.line()
	}
	for _, alike := range groupNotices(r.Findings, o) {
		writeFinding(&p, alike, o)
	}
	problemLines(&p, r, o)
	p.prose(o, phrase{style: verdictStyle(r), text: verdict(r)}, plain(coverage(r)))
	writeUnchecked(&p, r, o)
	for _, note := range r.Notes {
		p.prose(o, plain(Escape(note)))
	}
	return p.writeTo(w)
}

// groupNotices puts together the notices that say the same of different places.
// Errors and warnings each stand alone, as does everything in a verbose report.
func groupNotices(findings []finding.Finding, o Options) [][]finding.Finding {
	type saying struct{ rule, message, effect, environment string }
	var groups [][]finding.Finding
	index := map[saying]int{}
	for _, f := range findings {
		if f.Severity == finding.Notice && !o.Verbose {
			says := saying{f.Rule, o.shorten(strings.ReplaceAll(f.Message, f.Address, "")), f.Effect, f.Environment}
			if i, seen := index[says]; seen {
				groups[i] = append(groups[i], f)
				continue
			}
			index[says] = len(groups)
		}
		groups = append(groups, []finding.Finding{f})
	}
	return groups
}

// writeFinding writes the first of alike in full, and the places of the others.
func writeFinding(p *page, alike []finding.Finding, o Options) {
	f := alike[0]
	label := f.Severity.String()
	if len(alike) > 1 {
		label += fmt.Sprintf(" (%d times)", len(alike))
	}
	p.hang(o, phrase{}, len("  "), phrase{style: severityStyle(f.Severity), text: label + ":"},
		phrase{style: bold, text: o.shorten(Escape(f.Message))}, phrase{style: faint, text: "[" + Escape(f.Rule) + "]"})
	p.line()
	findingBody(p, f, o)
	if others := alike[1:]; len(others) > 0 {
		places := each(others[:min(len(others), listedRepeats)], func(f finding.Finding) string { return place(f.File, f.Line, 0) })
		if more := len(others) - len(places); more > 0 {
			places = append(places, fmt.Sprintf("and %d more (--verbose lists them)", more))
		}
		bullet(p, f, o, phrase{text: "also at " + strings.Join(places, ", "), whole: true})
	}
	p.line()
}

// gutter is the line's number, as wide as the margin of all that is said under it.
func gutter(f finding.Finding) string { return fmt.Sprintf("%2s", strconv.Itoa(f.Line)) }

func bullet(p *page, f finding.Finding, o Options, phrases ...phrase) {
	p.item(o, phrase{style: blue, text: strings.Repeat(" ", len(gutter(f))) + " = "}, phrases...)
}

// findingBody writes the place, the snippet, the trail, the effect and the fix.
func findingBody(p *page, f finding.Finding, o Options) {
	number := gutter(f)
	margin := strings.Repeat(" ", len(number))
	bar := o.paint(blue, " |")

	writePlace(p, f, margin, o)
	if text, indent, carets := snippet(f, o.width()-len(number+" | ")); text != "" {
		p.line(margin, bar)
		p.line(o.paint(blue, number), bar, " ", text)
		p.line(margin, bar, " ", strings.Repeat(" ", indent), o.paint(severityStyle(f.Severity), strings.Repeat("^", carets)))
	}
	for _, line := range explanation(f) {
		bullet(p, f, o, plain(o.shorten(line)))
	}
	fix := advice(f)
	if fix == nil {
		return
	}
	// The lines after the first are code to copy, so they are never wrapped.
	sentence, code := fix[0], fix[1:]
	if f.Severity == finding.Notice && len(code) > 0 && !o.Verbose && !o.noticeCode {
		sentence, code = strings.TrimSuffix(sentence, ":")+" (--verbose shows the code)", nil
	}
	bullet(p, f, o, phrase{style: green, text: "fix:"}, phrase{text: sentence, whole: true})
	for _, line := range code {
		p.line(strings.TrimRight(margin+"   "+line, " "))
	}
}

// writePlace never breaks the path, which terminals and editors turn into a link.
func writePlace(p *page, f finding.Finding, margin string, o Options) {
	at, address := place(f.File, f.Line, f.Column), Escape(f.Address)
	if at == "" && address == "" {
		return
	}
	arrow, indent := margin+o.paint(blue, "-->")+" ", len(margin+"--> ")
	room := o.width() - indent - uniseg.StringWidth(at+"  ")
	beside := address
	if !o.Verbose {
		beside, address = shortAddress(address, room), shortAddress(address, o.width()-indent)
	}
	if address == "" || uniseg.StringWidth(beside) <= room {
		p.line(arrow, join("  ", at, o.paint(faint, beside)))
		return
	}
	p.line(arrow, at)
	p.item(o, plain(strings.Repeat(" ", indent)), phrase{style: faint, text: address})
}

func problemLines(p *page, r validate.Report, o Options) {
	for _, problem := range r.Problems {
		p.hang(o, phrase{}, len("  "), phrase{style: red, text: "problem:"}, phrase{text: problemText(problem), whole: true})
	}
	if len(r.Problems) > 0 {
		p.line()
	}
}

func verdictStyle(r validate.Report) style {
	switch {
	case len(r.Problems) > 0 || r.Summary.Errors > 0:
		return red
	case r.Summary.Warnings > 0 || checkedNothing(r):
		return yellow
	}
	return green
}
