package hclscan

import (
	"strconv"
	"strings"
)

// tokenInDocument spells a token's marks inside JSON or YAML, which must be
// valid UTF-8. Unicode reserves this code point for a program's own use.
const tokenInDocument = "\uFDD0"

// document is JSON or YAML text that is being decoded.
type document struct {
	e      *Evaluation
	whole  Value
	tokens bool
}

// newDocument returns the text to parse. It fails if tokens cannot be told from the rest.
func (e *Evaluation) newDocument(whole Value) (d document, text string, ok bool) {
	text = scalarText(whole)
	d = document{e: e, whole: whole, tokens: !IsLiteral(text)}
	if !d.tokens {
		return d, text, true
	}
	if lower := strings.ToLower(text); strings.Contains(text, tokenInDocument) || strings.Contains(lower, `\ufdd0`) || strings.Contains(lower, `\u0000fdd0`) {
		return d, "", false
	}
	return d, strings.NewReplacer(tokenStart, tokenInDocument, tokenEnd, tokenInDocument).Replace(text), true
}

// text restores a string's tokens. If it is one operand of the template that
// made the document, it gets that operand's history.
func (d document) text(text string) Value {
	if d.tokens {
		pieces := strings.Split(text, tokenInDocument)
		for i := 1; i < len(pieces); i += 2 {
			if id, err := strconv.Atoi(pieces[i]); err == nil && id >= 0 && id < len(d.e.symbols) {
				pieces[i] = d.e.symbols[id].token
			}
		}
		text = strings.Join(pieces, "")
	}
	if part, ok := d.operand(d.whole, text); ok {
		return d.e.toString(part).marked(secretMark(d.whole.trail))
	}
	if len(d.whole.parts) > 0 {
		return d.e.text(text).marked(d.whole.trail)
	}
	return d.e.text(text).through(d.whole.trail)
}

// operand finds text among what was put into a template, its loops and conditions included.
func (d document) operand(template Value, text string) (Value, bool) {
	d.e.spend(len(template.parts) / 16)
	for _, part := range template.parts {
		if scalarText(part) == text {
			return part, true
		}
		if encoded := part.encodes; encoded != nil && encoded.kind == kindString && encoded.text == text {
			return *encoded, true
		}
		if len(part.parts) > 0 && text != "" && strings.Contains(part.text, text) {
			d.e.descend()
			inner, ok := d.operand(part, text)
			if d.e.depth--; ok {
				return inner, true
			}
		}
	}
	return Value{}, false
}

// encodedIn is the operand of the jsonencode or yamlencode that made a text. A
// template that holds only such a call adds a line end.
func encodedIn(text Value) (Value, bool) {
	if text.encodes != nil {
		return text.encodes.through(text.trail), true
	}
	if len(text.parts) == 1 && text.parts[0].encodes != nil && strings.TrimRight(text.text, "\r\n") == scalarText(text.parts[0]) {
		return text.parts[0].encodes.through(text.parts[0].trail).marked(text.trail), true
	}
	return Value{}, false
}

// secretMark is the part of a text's history that every piece of it must keep.
func secretMark(t *trail) *trail { return &trail{secret: t != nil && t.secret} }
