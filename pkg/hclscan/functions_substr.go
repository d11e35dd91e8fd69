package hclscan

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// spelledAlike spells a text of stand-ins that has one length whatever they stand for.
func (e *Evaluation) spelledAlike(text string) (spelling, bool) {
	if len(text) > longestSymbolicText {
		return spelling{}, false
	}
	for _, s := range e.symbolsIn(text) {
		if s.shape == nil || s.shape.Open || len(s.shape.Samples) > 1 {
			return spelling{}, false
		}
	}
	s := e.spellings(text)[0]
	// Beyond printable ASCII, one character may take several runes.
	return s, !slices.ContainsFunc(s.runes, func(r rune) bool { return r != anyHexDigit && (r < ' ' || r > '~') })
}

func (e *Evaluation) textLength(v Value) Value {
	if IsLiteral(v.text) {
		e.spend(len(v.text) / 16)
		length, _ := stdlib.Strlen(cty.StringVal(v.text))
		return e.fromCty(length)
	}
	if s, ok := e.spelledAlike(v.text); ok {
		return e.int(len(s.runes))
	}
	length := e.opaque("length", v).symbol
	length.natural, length.notNull, length.notEmpty = true, true, e.differ(v.text, "")
	return length.value()
}

func (c *call) substring(args []Value) Value {
	if args[0].kind != kindString || IsLiteral(args[0].text) {
		return c.callCty(stdlib.SubstrFunc, args)
	}
	text := args[0].text
	offset, offsetKnown := args[1].wholeNumber()
	length, lengthKnown := args[2].wholeNumber()
	if !offsetKnown || !lengthKnown {
		return c.unknown(args...)
	}
	// Counted from one end, the stand-ins at the other do not matter.
	if head, _, _ := cutToken(text); offset >= 0 && length > 0 && offset+length < len(head) {
		if _, plain := c.spelledAlike(head); plain {
			return c.cutFrom(c.text(head[offset:offset+length]), args[0], args)
		}
	}
	s, alike := c.spelledAlike(text)
	if tail := text[strings.LastIndexByte(text, ':')+1:]; !alike && offset < 0 {
		text = tail
		s, alike = c.spelledAlike(text)
	}
	if offset < 0 {
		offset += len(s.runes)
	}
	if !alike || offset < 0 || length == 0 {
		return c.unknown(args...)
	}
	start, end := min(offset, len(s.runes)), len(s.runes)
	if length > 0 {
		end = min(start+length, end)
	}
	if s.offsets[start] == insideToken || s.offsets[end] == insideToken {
		return c.unknown(args...)
	}
	return c.cutFrom(c.text(text[s.offsets[start]:s.offsets[end]]), args[0], args)
}
