package source

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// minPart is the least number of bytes to parse at a time.
const minPart = 1 << 10

// parseInParts gives the same result as parsing src at once. The parser holds
// all tokens of its input in one growing slice, at about 100 bytes each, so that
// a large file takes several times the memory and time that its parts do.
func parseInParts(name string, src []byte, minSize int) (*hclsyntax.Body, error) {
	var blocks hclsyntax.Blocks
	var first *hclsyntax.Body
	at := hcl.InitialPos
	budget := int64(maxTemplateWork)
	for {
		part := nextPart(src[at.Byte:], minSize)
		c := count(part)
		if budget -= c.templateWork; len(part) == 0 || !c.clear() || budget < 0 {
			break
		}
		// A cut inside a block, a heredoc or a comment leaves it open, which is an
		// error. Attributes need one parser to see that they are set twice.
		body, diags := parseBody(name, part, at)
		if diags.HasErrors() || len(body.Attributes) > 0 {
			break
		}
		if first == nil {
			first = body
		}
		blocks = append(blocks, body.Blocks...)
		at.Byte += len(part)
		at.Line += bytes.Count(part, []byte("\n"))
	}

	rest := src[at.Byte:]
	if err := guard(name, rest, at, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	body, diags := parseBody(name, rest, at)
	if diags.HasErrors() {
		return nil, syntaxError(name, rest, at, diags)
	}
	if first != nil {
		body.Blocks = append(blocks, body.Blocks...)
		body.SrcRange.Start = first.SrcRange.Start
	}
	return body, nil
}

func parseBody(name string, src []byte, start hcl.Pos) (*hclsyntax.Body, hcl.Diagnostics) {
	file, diags := hclsyntax.ParseConfig(src, name, start)
	return file.Body.(*hclsyntax.Body), diags
}

// nextPart is the start of src up to a line that holds only a closing brace, or
// nothing if no text follows such a line.
func nextPart(src []byte, minSize int) []byte {
	for end := minSize; end < len(src); {
		brace := bytes.Index(src[end:], []byte("\n}"))
		if brace < 0 {
			break
		}
		end += brace + len("\n}")
		after, endsLine := bytes.CutPrefix(bytes.TrimPrefix(src[end:], []byte("\r")), []byte("\n"))
		// The parser would skip a stray byte order mark at the start of a part.
		if endsLine && len(after) > 0 && !bytes.HasPrefix(after, []byte("\ufeff")) {
			return src[:len(src)-len(after)]
		}
	}
	return nil
}
