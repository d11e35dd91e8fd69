package hclscan

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A token in a string stands for a symbol. Its marks are bytes that UTF-8
// never uses, so no input can forge one.
const (
	tokenStart = "\xff"
	tokenEnd   = "\xfe"
)

// Shape is what is known of a stand-in's text. It never holds a colon, a
// slash, a space or a capital, and is never empty.
type Shape struct {
	// Samples are the texts it may be. In them, # is any hexadecimal digit.
	Samples []string
	// Open admits other words of letters, digits and dashes. A pattern is
	// still taken to treat those as it treats all the samples.
	Open bool
}

// StandIn returns a new token for text of a known shape. It may be joined with
// other text, and survives split, regex and their kin.
func (e *Evaluation) StandIn(shape *Shape) string {
	s := e.newSymbol("")
	s.shape, s.notNull, s.notEmpty = shape, true, true
	return s.token
}

// IsLiteral reports whether text is free of tokens.
func IsLiteral(text string) bool { return strings.IndexByte(text, tokenStart[0]) < 0 }

// Redact replaces each token in text with mark.
func Redact(text, mark string) string {
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		out.WriteString(literal)
		if token != "" {
			out.WriteString(mark)
		}
	}
	return out.String()
}

// cutToken splits text around its first token.
func cutToken(text string) (before, token, after string) {
	start := strings.IndexByte(text, tokenStart[0])
	if start < 0 {
		return text, "", ""
	}
	end := start + strings.IndexByte(text[start:], tokenEnd[0]) + 1
	return text[:start], text[start:end], text[end:]
}

// outside makes text from the environment or a file safe to hold beside tokens.
// That includes names, in which HCL lets some invalid bytes pass.
func outside(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// text makes a string that was computed, in the normal form that Terraform keeps all strings in.
func (e *Evaluation) text(text string) Value {
	v := e.String(cty.NormalizeString(text))
	if v.kind == kindUnknown {
		return e.view(v.symbol, &typeSpec{kind: typeString}).value()
	}
	return v
}

func (e *Evaluation) symbolAt(token string) *symbol {
	id, _ := strconv.Atoi(token[1 : len(token)-1])
	return e.symbols[id]
}

// soleSymbol is the symbol of a text that is just one token, or nil.
func (e *Evaluation) soleSymbol(text string) *symbol {
	if text == "" || text[0] != tokenStart[0] || strings.IndexByte(text, tokenEnd[0]) != len(text)-1 {
		return nil
	}
	return e.symbolAt(text)
}

func (e *Evaluation) symbolsIn(text string) []*symbol {
	var symbols []*symbol
	for {
		_, token, rest := cutToken(text)
		if token == "" {
			e.spend(len(symbols) / 4)
			return symbols
		}
		symbols, text = append(symbols, e.symbolAt(token)), rest
	}
}

// freeSymbol is the first symbol in text that could be anything, or nil.
func (e *Evaluation) freeSymbol(text string) *symbol {
	for _, s := range e.symbolsIn(text) {
		if s.shape == nil {
			return s
		}
	}
	return nil
}

// scalarText is a scalar or an unknown as a template would insert it.
func scalarText(v Value) string {
	switch v.kind {
	case kindBool:
		return strconv.FormatBool(v.truth)
	case kindNumber:
		if n, ok := v.wholeNumber(); ok && (n != 0 || !v.number.Signbit()) {
			return strconv.Itoa(n)
		}
		return v.number.Text('f', -1)
	case kindUnknown:
		return v.symbol.token
	}
	return v.text
}

// difference drops the start and the end that two texts share, keeping tokens whole.
func difference(a, b string) (string, string) {
	shared, safe, inToken := 0, 0, false
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		inToken = a[shared] == tokenStart[0] || (inToken && a[shared] != tokenEnd[0])
		if shared++; !inToken {
			safe = shared
		}
	}
	a, b = a[safe:], b[safe:]
	shared, safe, inToken = 0, 0, false
	for shared < len(a) && shared < len(b) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		c := a[len(a)-1-shared]
		inToken = c == tokenEnd[0] || (inToken && c != tokenStart[0])
		if shared++; !inToken {
			safe = shared
		}
	}
	return a[:len(a)-safe], b[:len(b)-safe]
}

// differ reports whether two texts are unequal whatever their tokens stand for.
func (e *Evaluation) differ(a, b string) bool {
	e.spend(1 + min(len(a), len(b))/bytesPerStep)
	a, b = difference(a, b)
	switch {
	case a == b:
		return false
	case IsLiteral(a):
		return !e.couldSpell(b, a)
	case IsLiteral(b):
		return !e.couldSpell(a, b)
	case a[0] != tokenStart[0] && b[0] != tokenStart[0]:
		return true
	case a[len(a)-1] != tokenEnd[0] && b[len(b)-1] != tokenEnd[0]:
		return true
	}
	// Stand-ins hold no colon, so their neighbours give the number of segments.
	moreInA := strings.Count(a, ":") - strings.Count(b, ":")
	return (moreInA > 0 && e.freeSymbol(b) == nil) || (moreInA < 0 && e.freeSymbol(a) == nil)
}

// couldSpell reports whether some values of the tokens in text turn it into literal.
func (e *Evaluation) couldSpell(text, literal string) bool {
	before, token, after := cutToken(text)
	if token == "" {
		return text == literal
	}
	literal, ok := strings.CutPrefix(literal, before)
	if !ok {
		return false
	}
	s := e.symbolAt(token)
	if s.shape == nil {
		if s.notEmpty && literal == "" {
			return false
		}
		// Looking for the literal parts in order is enough to tell names apart.
		for after != "" {
			before, token, after = cutToken(after)
			if token == "" {
				return strings.HasSuffix(literal, before)
			}
			if _, literal, ok = strings.Cut(literal, before); !ok {
				return false
			}
		}
		return true
	}
	const longestShape = 128
	for n := 1; n <= min(len(literal), longestShape); n++ {
		e.spend(n / bytesPerStep)
		if s.shape.admits(literal[:n]) && e.couldSpell(after, literal[n:]) {
			return true
		}
	}
	return false
}

const hexDigits = "0123456789abcdef"

func (s *Shape) admits(text string) bool {
	if s.Open {
		return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
	}
	for _, sample := range s.Samples {
		fits := len(sample) == len(text)
		for i := 0; fits && i < len(text); i++ {
			fits = sample[i] == text[i] && text[i] != '#' || (sample[i] == '#' && strings.IndexByte(hexDigits, text[i]) >= 0)
		}
		if fits {
			return true
		}
	}
	return false
}

// sameText holds where two texts are equal.
func (e *Evaluation) sameText(a, b string) formula {
	if a == b {
		for _, s := range e.symbolsIn(a) {
			if s.summary {
				// The two sides may be different elements of one collection.
				return e.atom("", s)
			}
		}
		return always
	}
	if e.differ(a, b) {
		return never
	}
	a, b = difference(a, b)
	if s := e.soleSymbol(a); s != nil && IsLiteral(b) {
		return e.isLiteral(s, b)
	}
	if s := e.soleSymbol(b); s != nil && IsLiteral(a) {
		return e.isLiteral(s, a)
	}
	return e.atom("same"+strconv.Itoa(len(min(a, b)))+":"+min(a, b)+max(a, b), e.symbolsIn(a+b)...)
}

// orderIsKnown reports whether two texts sort alike whatever their tokens stand for.
func orderIsKnown(a, b string) bool {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	if strings.LastIndexByte(a[:shared], tokenStart[0]) > strings.LastIndexByte(a[:shared], tokenEnd[0]) {
		return false
	}
	return !strings.HasPrefix(a[shared:], tokenStart) && !strings.HasPrefix(b[shared:], tokenStart)
}

// Show spells text for a user: a root variable's token by its name, and any
// other token as an ellipsis. It may be called after the evaluation has ended.
func (e *Evaluation) Show(text string) string {
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		out.WriteString(literal)
		if token == "" {
			break
		}
		if label := e.symbolAt(token).label; label != "" {
			out.WriteString("${" + label + "}")
		} else {
			out.WriteString("…")
		}
	}
	return out.String()
}
