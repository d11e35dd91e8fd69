package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// GitHub writes workflow commands that annotate a pull request. Problems come
// first, since GitHub shows only ten annotations of a level.
func GitHub(w io.Writer, r validate.Report, o Options) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	annotate := func(level finding.Severity, at finding.Range, title, message string) {
		fmt.Fprintf(&out, "::%s ", level)
		if at.File != "" {
			fmt.Fprintf(&out, "file=%s,%s", property.Replace(Escape(o.fromTop(at.File))), annotationSpan(at))
		}
		fmt.Fprintf(&out, "title=%s::%s\n", property.Replace(toolName+" "+Escape(title)), data.Replace(message))
	}
	for _, p := range r.Problems {
		annotate(finding.Error, finding.Range{File: p.File, Line: p.Line}, "could not check", Escape(p.Message))
	}
	for _, f := range r.Findings {
		annotate(f.Severity, f.Range, f.Rule, details(f))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func annotationSpan(at finding.Range) string {
	switch {
	case at.Line == 0:
		return ""
	case at.EndLine > at.Line:
		// GitHub refuses columns on a range of several lines.
		return fmt.Sprintf("line=%d,endLine=%d,", at.Line, at.EndLine)
	case at.Column == 0:
		return fmt.Sprintf("line=%d,", at.Line)
	}
	return fmt.Sprintf("line=%d,endLine=%[1]d,col=%d,endColumn=%d,", at.Line, at.Column, max(at.Column, at.EndColumn))
}
