package report

import "github.com/kmscheck/kmscheck/pkg/finding"

// style is the parameters of an ANSI SGR sequence. Only the eight basic colours
// are used, since they follow the terminal's theme.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "1;36"
)

func (o Options) paint(s style, text string) string {
	if !o.Color || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func severityStyle(severity finding.Severity) style {
	switch severity {
	case finding.Error:
		return red
	case finding.Warning:
		return yellow
	}
	return cyan
}
