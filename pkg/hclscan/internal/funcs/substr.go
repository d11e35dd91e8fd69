package funcs

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func (c *Caller) textLength(v symbolic.Value) symbolic.Value {
	if shapematch.IsLiteral(v.Text) {
		c.Spend(len(v.Text) / 16)
		length, _ := stdlib.Strlen(cty.StringVal(v.Text))
		return c.FromCty(length)
	}
	if s, ok := c.patterns.SpelledAlike(v.Text); ok {
		return c.Int(len(s.Runes))
	}
	length := c.Symbols.UnknownResult("length", v).Symbol
	length.Natural, length.NotNull, length.NotEmpty = true, true, c.Symbols.Differ(v.Text, "")
	return length.Value()
}

func substring(c *call, args []symbolic.Value) symbolic.Value {
	if args[0].Kind != symbolic.KindString || shapematch.IsLiteral(args[0].Text) {
		return c.callCty(stdlib.SubstrFunc, args)
	}
	text := args[0].Text
	offset, offsetKnown := args[1].WholeNumber()
	length, lengthKnown := args[2].WholeNumber()
	if !offsetKnown || !lengthKnown {
		return c.unknown(args...)
	}
	// Counted from one end, the stand-ins at the other do not matter.
	if head, _, _ := shapematch.CutToken(text); offset >= 0 && length > 0 && offset+length < len(head) {
		if _, plain := c.patterns.SpelledAlike(head); plain {
			return c.cutFrom(c.NormalizedString(head[offset:offset+length]), args[0], args)
		}
	}
	s, alike := c.patterns.SpelledAlike(text)
	if tail := text[strings.LastIndexByte(text, ':')+1:]; !alike && offset < 0 {
		text = tail
		s, alike = c.patterns.SpelledAlike(text)
	}
	if offset < 0 {
		offset += len(s.Runes)
	}
	if !alike || offset < 0 || length == 0 {
		return c.unknown(args...)
	}
	start, end := min(offset, len(s.Runes)), len(s.Runes)
	if length > 0 {
		end = min(start+length, end)
	}
	if s.Offsets[start] == shapematch.InsideToken || s.Offsets[end] == shapematch.InsideToken {
		return c.unknown(args...)
	}
	return c.cutFrom(c.NormalizedString(text[s.Offsets[start]:s.Offsets[end]]), args[0], args)
}
