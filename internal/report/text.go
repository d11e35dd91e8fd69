package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// Text writes the report for a person at a terminal.
func Text(w io.Writer, r validate.Report, o Options) error {
	var p page
	for _, f := range r.Findings {
		p.line(o.paint(severityStyle(f.Severity), f.Severity.String()+":"), " ",
			o.paint(bold, Escape(f.Message)), " ", o.paint(faint, "["+Escape(f.Rule)+"]"))
		p.line()
		findingBody(&p, f, o)
		p.line()
	}
	if o.Verbose && len(r.Unchecked) > 0 {
		for _, u := range r.Unchecked {
			p.line(o.paint(bold, "unchecked:"), " ", uncheckedText(u))
		}
		p.line()
	}
	problemLines(&p, r, o)
	p.line(join(" ", o.paint(verdictStyle(r), verdict(r)), coverage(r, !o.Verbose), notes(r)))
	return p.writeTo(w)
}

// findingBody writes the place, the snippet, the trail, the effect and the fix.
func findingBody(p *page, f finding.Finding, o Options) {
	number := fmt.Sprintf("%2s", strconv.Itoa(f.Line))
	margin := strings.Repeat(" ", len(number))
	bar, bullet := o.paint(blue, " |"), o.paint(blue, " =")

	if at := join("  ", place(f.File, f.Line, f.Column), o.paint(faint, Escape(f.Address))); at != "" {
		p.line(margin, o.paint(blue, "-->"), " ", at)
	}
	if text, indent, carets := snippet(f); text != "" {
		p.line(margin, bar)
		p.line(o.paint(blue, number), bar, " ", text)
		p.line(margin, bar, " ", strings.Repeat(" ", indent), o.paint(severityStyle(f.Severity), strings.Repeat("^", carets)))
	}
	for _, line := range explanation(f) {
		p.line(margin, bullet, " ", line)
	}
	for i, line := range advice(f) {
		switch {
		case i == 0:
			p.line(margin, bullet, " ", o.paint(green, "fix:"), " ", line)
		case line == "":
			p.line()
		default:
			p.line(margin, strings.Repeat(" ", len(" = fix: ")), line)
		}
	}
}

func problemLines(p *page, r validate.Report, o Options) {
	for _, problem := range r.Problems {
		p.line(o.paint(red, "problem:"), " ", problemText(problem))
	}
	if len(r.Problems) > 0 {
		p.line()
	}
}

func verdictStyle(r validate.Report) style {
	switch {
	case len(r.Problems) > 0 || r.Summary.Errors > 0:
		return red
	case r.Summary.Warnings > 0:
		return yellow
	}
	return green
}
