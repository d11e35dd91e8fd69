package funcs

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// tokenInDocument spells a token's marks inside JSON or YAML, which must be
// valid UTF-8. Unicode reserves this code point for a program's own use.
const tokenInDocument = "\uFDD0"

// document is JSON or YAML text that is being decoded.
type document struct {
	cx     *symbolic.Context
	whole  symbolic.Value
	tokens bool
}

// newDocument returns the text to parse. It fails if tokens cannot be told from the rest.
func newDocument(cx *symbolic.Context, whole symbolic.Value) (d document, text string, ok bool) {
	text = symbolic.ScalarText(whole)
	d = document{cx: cx, whole: whole, tokens: !shapematch.IsLiteral(text)}
	if !d.tokens {
		return d, text, true
	}
	if lower := strings.ToLower(text); strings.Contains(text, tokenInDocument) || strings.Contains(lower, `\ufdd0`) || strings.Contains(lower, `\u0000fdd0`) {
		return d, "", false
	}
	return d, strings.NewReplacer(shapematch.TokenStart, tokenInDocument, shapematch.TokenEnd, tokenInDocument).Replace(text), true
}

// text restores a string's tokens. If it is one operand of the template that
// made the document, it gets that operand's history.
func (d document) text(text string) symbolic.Value {
	if d.tokens {
		pieces := strings.Split(text, tokenInDocument)
		for i := 1; i < len(pieces); i += 2 {
			if token, ok := d.cx.Symbols.TokenNumbered(pieces[i]); ok {
				pieces[i] = token
			}
		}
		text = strings.Join(pieces, "")
	}
	if part, ok := d.operand(d.whole, text); ok {
		return d.cx.ToString(part).WithMarks(secretMark(d.whole.Trail))
	}
	if len(d.whole.Parts) > 0 {
		return d.cx.NormalizedString(text).WithMarks(d.whole.Trail)
	}
	return d.cx.NormalizedString(text).Through(d.whole.Trail)
}

// operand finds text among what was put into a template, its loops and conditions included.
func (d document) operand(template symbolic.Value, text string) (symbolic.Value, bool) {
	d.cx.Spend(len(template.Parts) / 16)
	for _, part := range template.Parts {
		if symbolic.ScalarText(part) == text {
			return part, true
		}
		if encoded := part.Encodes; encoded != nil && encoded.Kind == symbolic.KindString && encoded.Text == text {
			return *encoded, true
		}
		if len(part.Parts) > 0 && text != "" && strings.Contains(part.Text, text) {
			d.cx.Descend()
			inner, ok := d.operand(part, text)
			if d.cx.Ascend(); ok {
				return inner, true
			}
		}
	}
	return symbolic.Value{}, false
}

// encodedIn is the operand of the jsonencode or yamlencode that made a text. A
// template that holds only such a call adds a line end.
func encodedIn(text symbolic.Value) (symbolic.Value, bool) {
	if text.Encodes != nil {
		return text.Encodes.Through(text.Trail), true
	}
	if len(text.Parts) == 1 && text.Parts[0].Encodes != nil && strings.TrimRight(text.Text, "\r\n") == symbolic.ScalarText(text.Parts[0]) {
		return text.Parts[0].Encodes.Through(text.Parts[0].Trail).WithMarks(text.Trail), true
	}
	return symbolic.Value{}, false
}

// secretMark is the part of a text's history that every piece of it must keep.
func secretMark(t *symbolic.Trail) *symbolic.Trail {
	return &symbolic.Trail{Secret: t != nil && t.Secret}
}
