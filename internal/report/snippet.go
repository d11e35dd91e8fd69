package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/kmscheck/kmscheck/internal/cilog"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	// snippetWidth is the most characters of a source line that are shown.
	snippetWidth = 120
	// snippetLead is how many of them precede the range on a line that is cut.
	snippetLead = 40
	tabWidth    = 4
	ellipsis    = "..."
)

// snippet lays out a finding's source line, and returns where the carets under
// it start and how many there are, in terminal cells.
func snippet(f finding.Finding) (text string, indent, carets int) {
	source := strings.TrimRight(strings.TrimPrefix(f.Snippet, "\uFEFF"), " \t\r\n")
	length := uniseg.GraphemeClusterCount(source)
	start := min(max(f.Column-1, 0), length)
	end := length
	if f.EndLine <= f.Line {
		end = min(max(f.EndColumn-1, start), length)
	}
	first := 0
	if end > snippetWidth {
		first = max(0, min(start-snippetLead, length-snippetWidth))
	}
	last := min(length, first+snippetWidth)

	var out strings.Builder
	if first > 0 {
		out.WriteString(ellipsis)
	}
	width := out.Len()
	indent = width
	characters := uniseg.NewGraphemes(source)
	for i := 0; i < last && characters.Next(); i++ {
		if i < first {
			continue
		}
		shown := Escape(characters.Str())
		switch {
		case characters.Str() == "\t":
			shown = strings.Repeat(" ", tabWidth-width%tabWidth)
		case strings.HasPrefix(shown, "[") && cilog.OpensCommand(out.String()):
			shown = `\` + shown
		}
		out.WriteString(shown)
		width += uniseg.StringWidth(shown)
		switch {
		case i < start:
			indent = width
		case i < end:
			carets = width - indent
		}
	}
	if last < length {
		out.WriteString(ellipsis)
	}
	return out.String(), indent, max(carets, 1)
}
