package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kmscheck/kmscheck/internal/cilog"
)

// Escape makes s one line of inert text. What a terminal would obey or hide is
// spelled out, as in a Go string.
func Escape(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case hidden(r):
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		case r == '[' && cilog.OpensCommand(out.String()):
			out.WriteString(`\[`)
		default:
			out.WriteRune(r)
		}
		s = s[size:]
	}
	return out.String()
}

// EscapeLines is Escape for text that keeps its line breaks and may start a
// line of a log.
func EscapeLines(s string) string {
	return defuse(strings.Join(escapedLines(s), "\n"))
}

func escapedLines(s string) []string {
	lines := strings.Split(strings.TrimRight(s, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Escape(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// hidden reports whether r acts on the display instead of appearing in it, or
// is not allowed in XML. The joiners are exempt: scripts and emoji need them.
func hidden(r rune) bool {
	if r == '\u200c' || r == '\u200d' {
		return false
	}
	return r == '\ufffe' || r == '\uffff' || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// defuse breaks the "::" that makes a line a workflow command.
func defuse(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if cilog.IsCommandLine(line) {
			line = strings.Replace(line, "::", `\::`, 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// page collects the lines of a line-oriented format.
type page struct{ strings.Builder }

func (p *page) line(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
	p.WriteByte('\n')
}

func (p *page) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, defuse(p.String()))
	return err
}
