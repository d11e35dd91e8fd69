package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/kmscheck/kmscheck/internal/cilog"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	tabWidth = 4
	ellipsis = "..."
)

// cell is one character of a source line, as it is shown.
type cell struct {
	text  string
	width int
}

// snippet lays out a finding's source line in at most room terminal cells, so
// that it never wraps away from its carets. It returns where the carets start
// and how many there are.
func snippet(f finding.Finding, room int) (text string, indent, carets int) {
	cells := layOut(strings.TrimRight(strings.TrimPrefix(f.Snippet, "\uFEFF"), " \t\r\n"))
	start := min(max(f.Column-1, 0), len(cells))
	end := len(cells)
	if f.EndLine <= f.Line {
		end = min(max(f.EndColumn-1, start), len(cells))
	}
	first, last := window(cells, start, end, room)

	var out strings.Builder
	if first > 0 {
		out.WriteString(ellipsis)
	}
	indent = out.Len() + widthOf(cells[first:start])
	for _, c := range cells[first:last] {
		out.WriteString(c.text)
	}
	if last < len(cells) {
		out.WriteString(ellipsis)
	}
	return out.String(), indent, max(widthOf(cells[start:min(end, last)]), 1)
}

// window chooses the cells to show: the whole line if it fits, and otherwise as
// much of the range from start to end as possible, with a little of what precedes it.
func window(cells []cell, start, end, room int) (first, last int) {
	if widthOf(cells) <= room {
		return 0, len(cells)
	}
	room -= len(ellipsis)
	if widthOf(cells[:end]) > room {
		room -= len(ellipsis)
		lead := max(room-widthOf(cells[start:end]), room/3)
		for first = start; first > 0 && cells[first-1].width <= lead; first-- {
			lead -= cells[first-1].width
		}
	}
	for last = first; last < len(cells) && cells[last].width <= room; last++ {
		room -= cells[last].width
	}
	return first, last
}

func layOut(source string) []cell {
	var cells []cell
	var out strings.Builder
	column := 0
	for characters := uniseg.NewGraphemes(source); characters.Next(); {
		shown := Escape(characters.Str())
		switch {
		case characters.Str() == "\t":
			shown = strings.Repeat(" ", tabWidth-column%tabWidth)
		case strings.HasPrefix(shown, "[") && cilog.OpensCommand(out.String()):
			shown = `\` + shown
		}
		out.WriteString(shown)
		cells = append(cells, cell{shown, uniseg.StringWidth(shown)})
		column += cells[len(cells)-1].width
	}
	return cells
}

func widthOf(cells []cell) int {
	width := 0
	for _, c := range cells {
		width += c.width
	}
	return width
}
