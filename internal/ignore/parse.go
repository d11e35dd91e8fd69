package ignore

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/rivo/uniseg"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	marker = "kmscheck-ignore"
	// maxSnippetColumn keeps a line of thousands of comments from being padded
	// once for each.
	maxSnippetColumn = 200
)

// Comments holds the ignore comments of one file.
type Comments struct {
	file       string
	directives []directive
}

// directive is one "kmscheck-ignore: …".
type directive struct {
	at    finding.Range
	rules []mention
	// from and to are the lines covered; both are zero if there is none.
	from, to int
	snippet  string
}

// mention is a rule's name in a directive.
type mention struct {
	name string
	at   finding.Range
}

// Parse finds the ignore comments in src. The name file must be spelled
// as in the findings. JSON has no comments, and so no ignores.
func Parse(file string, src []byte) Comments {
	ignores := Comments{file: file}
	if strings.HasSuffix(file, ".json") || !bytes.Contains(src, []byte(marker)) {
		return ignores
	}
	body, err := source.ParseHCL(file, src)
	if err != nil {
		return ignores
	}
	tokens, _ := hclsyntax.LexConfig(src, file, hcl.InitialPos)
	targets, ends := targetLines(tokens), lastLines(body)
	for i, token := range tokens {
		if token.Type != hclsyntax.TokenComment {
			continue
		}
		for _, d := range directivesIn(file, token) {
			d.from, d.to = targets[i], max(targets[i], ends[targets[i]])
			ignores.directives = append(ignores.directives, d)
		}
	}
	return ignores
}

// targetLines gives, for each comment, the line it speaks of: its own if code
// precedes it there, or else the next code, unless a blank line comes first.
func targetLines(tokens hclsyntax.Tokens) []int {
	targets := make([]int, len(tokens))
	var waiting []int
	codeLine, filledLine := 0, 0
	for i, token := range tokens {
		start := token.Range.Start.Line
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenEOF:
			if start > filledLine {
				waiting = nil
			}
		case hclsyntax.TokenComment:
			if start == codeLine {
				targets[i] = start
			} else {
				waiting = append(waiting, i)
			}
			filledLine = start + bytes.Count(bytes.TrimSuffix(token.Bytes, []byte("\n")), []byte("\n"))
		default:
			for _, comment := range waiting {
				targets[comment] = start
			}
			waiting = nil
			codeLine, filledLine = start, start
		}
	}
	return targets
}

// lastLines maps a line to the last line of the longest block, argument or
// expression that starts on it.
func lastLines(body *hclsyntax.Body) map[int]int {
	ends := map[int]int{}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.Block, *hclsyntax.Attribute, hclsyntax.Expression:
			span := node.Range()
			ends[span.Start.Line] = max(ends[span.Start.Line], span.End.Line)
		}
		return nil
	})
	return ends
}

// directivesIn reads the lines of a comment that start with the marker. Prose
// that mentions it, and code that was commented out, are no directives.
func directivesIn(file string, comment hclsyntax.Token) []directive {
	var found []directive
	pos := comment.Range.Start
	for line := range strings.Lines(string(comment.Bytes)) {
		text := strings.TrimRight(line, "\r\n")
		if rest := strings.TrimLeft(text, "#/* \t"); strings.HasPrefix(rest, marker) {
			c := cursor{file: file, pos: pos, rest: text}
			c.take(len(text) - len(rest))
			d := c.directive()
			if pos.Column <= maxSnippetColumn {
				// The code before the comment is left out: it may be a secret.
				d.snippet = strings.Repeat(" ", pos.Column-1) + text
			}
			found = append(found, d)
		}
		pos = hcl.Pos{Line: pos.Line + 1, Column: 1, Byte: pos.Byte + len(line)}
	}
	return found
}

// cursor walks one line of a comment.
type cursor struct {
	file string
	pos  hcl.Pos
	rest string
}

// directive reads from the marker on.
func (c *cursor) directive() directive {
	d := directive{at: c.take(len(marker))}
	for _, reasonStart := range []string{"#", "*/", "//", " --"} {
		c.rest, _, _ = strings.Cut(c.rest, reasonStart)
	}
	for {
		c.take(len(c.rest) - len(strings.TrimLeftFunc(c.rest, func(r rune) bool {
			return r == ':' || r == ',' || unicode.IsSpace(r)
		})))
		name, _, _ := strings.Cut(c.rest, ",")
		if name = strings.TrimSpace(name); name == "" {
			return d
		}
		d.rules = append(d.rules, mention{name: name, at: c.take(len(name))})
	}
}

// take moves past n bytes and returns their range.
func (c *cursor) take(n int) finding.Range {
	start := c.pos
	c.pos.Byte += n
	c.pos.Column += uniseg.GraphemeClusterCount(c.rest[:n])
	c.rest = c.rest[n:]
	return finding.Range{
		File: c.file, Line: start.Line, Column: start.Column, EndLine: start.Line, EndColumn: c.pos.Column,
		StartByte: start.Byte, EndByte: c.pos.Byte,
	}
}
