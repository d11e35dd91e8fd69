package report

import (
	"cmp"
	"io"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// Compact writes one line per finding or problem, in the form that compilers
// use and editors parse. A clean run writes nothing, unless nothing was checked.
func Compact(w io.Writer, r validate.Report, o Options) error {
	var p page
	if checkedNothing(r) {
		p.line(toolName, ": ", nothingChecked, ". ", totals(r))
	}
	for _, f := range r.Findings {
		p.line(cmp.Or(place(f.File, f.Line, f.Column), toolName), ": ",
			o.paint(severityStyle(f.Severity), f.Severity.String()+":"), " ", Escape(f.Message), " [", Escape(f.Rule), "]")
	}
	if o.Verbose {
		for _, u := range r.Unchecked {
			p.line(cmp.Or(place(u.File, u.Line, 1), toolName), ": unchecked: ", join(": ", uncheckedName(u), Escape(u.Reason)))
		}
	}
	for _, problem := range r.Problems {
		p.line(cmp.Or(place(problem.File, problem.Line, 1), toolName), ": ",
			o.paint(red, "error:"), " ", Escape(problem.Message), " [", problemRule, "]")
	}
	return p.writeTo(w)
}
