package report

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	// DefaultWidth is the number of columns where the terminal's is not known.
	DefaultWidth = 100
	minWidth     = 40
)

func (o Options) width() int { return max(cmp.Or(o.Width, DefaultWidth), minWidth) }

// phrase is escaped text in one style, or in none.
type phrase struct {
	style style
	text  string
	// whole keeps each word on one line however long it is, so that it can be copied.
	whole bool
}

func plain(text string) phrase { return phrase{text: text} }

// prose writes phrases as a paragraph that fits the width.
func (p *page) prose(o Options, phrases ...phrase) { p.hang(o, phrase{}, 0, phrases...) }

// item is prose whose first line starts with lead, and whose other lines are indented as far.
func (p *page) item(o Options, lead phrase, phrases ...phrase) {
	p.hang(o, lead, len(lead.text), phrases...)
}

// hang is prose whose first line starts with lead, and whose other lines start with indent spaces.
func (p *page) hang(o Options, lead phrase, indent int, phrases ...phrase) {
	line, column, gap := o.paint(lead.style, lead.text), len(lead.text), ""
	for _, ph := range phrases {
		// run is the part of the phrase that is on this line.
		run := ""
		for _, word := range splitWords(ph, max(o.width()-indent, minWidth/2)) {
			cells := uniseg.StringWidth(word)
			if gap != "" && column+len(gap)+cells > o.width() {
				p.line(line, o.paint(ph.style, run))
				line, run, column, gap = strings.Repeat(" ", indent), "", indent, ""
			}
			if run == "" {
				line, run = line+gap, word
			} else {
				run += gap + word
			}
			column, gap = column+len(gap)+cells, " "
		}
		line += o.paint(ph.style, run)
	}
	p.line(line)
}

// splitWords cuts a word that is wider than room into pieces that each need a line.
// A CRN stays whole, so that it can be copied.
func splitWords(ph phrase, room int) []string {
	var words []string
	for word := range strings.SplitSeq(ph.text, " ") {
		for !ph.whole && !strings.Contains(word, "crn:v1:") && len(word) > room {
			head := fitting(word, room)
			if head == word {
				break
			}
			// An address or a path reads best if it breaks between its parts.
			if i := strings.LastIndexAny(head, "./:,"); i > len(head)/2 {
				head = head[:i+1]
			}
			words, word = append(words, head), word[len(head):]
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// fitting is the longest start of text that fits in room cells.
func fitting(text string, room int) string {
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if room -= characters.Width(); room < 0 {
			start, _ := characters.Positions()
			return text[:start]
		}
	}
	return text
}
