package symbolic

import (
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// StandIn returns a new token for text of a known shape. It may be joined with
// other text, and survives split, regex and their kin.
func (st *Symbols) StandIn(shape *shapematch.Shape) string {
	s := st.NewSymbol("")
	s.Shape, s.NotNull, s.NotEmpty = shape, true, true
	return s.Token
}

// SymbolAt is the symbol that a token stands for.
func (st *Symbols) SymbolAt(token string) *Symbol {
	id, _ := strconv.Atoi(token[1 : len(token)-1])
	return st.all[id]
}

// soleSymbol is the symbol of a text that is just one token, or nil.
func (st *Symbols) soleSymbol(text string) *Symbol {
	if text == "" || text[0] != shapematch.TokenStart[0] || strings.IndexByte(text, shapematch.TokenEnd[0]) != len(text)-1 {
		return nil
	}
	return st.SymbolAt(text)
}

// SymbolsIn lists the symbols of the tokens in text.
func (st *Symbols) SymbolsIn(text string) []*Symbol {
	var symbols []*Symbol
	for {
		_, token, rest := shapematch.CutToken(text)
		if token == "" {
			st.meter.Spend(len(symbols) / 4)
			return symbols
		}
		symbols, text = append(symbols, st.SymbolAt(token)), rest
	}
}

// FreeSymbol is the first symbol in text that could be anything, or nil.
func (st *Symbols) FreeSymbol(text string) *Symbol {
	for _, s := range st.SymbolsIn(text) {
		if s.Shape == nil {
			return s
		}
	}
	return nil
}

// trimCommonEnds drops the start and the end that two texts share, keeping tokens whole.
func trimCommonEnds(a, b string) (string, string) {
	shared, safe, inToken := 0, 0, false
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		inToken = a[shared] == shapematch.TokenStart[0] || (inToken && a[shared] != shapematch.TokenEnd[0])
		if shared++; !inToken {
			safe = shared
		}
	}
	a, b = a[safe:], b[safe:]
	shared, safe, inToken = 0, 0, false
	for shared < len(a) && shared < len(b) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		c := a[len(a)-1-shared]
		inToken = c == shapematch.TokenEnd[0] || (inToken && c != shapematch.TokenStart[0])
		if shared++; !inToken {
			safe = shared
		}
	}
	return a[:len(a)-safe], b[:len(b)-safe]
}

// Differ reports whether two texts are unequal whatever their tokens stand for.
func (st *Symbols) Differ(a, b string) bool {
	st.meter.Spend(1 + min(len(a), len(b))/budget.BytesPerStep)
	a, b = trimCommonEnds(a, b)
	switch {
	case a == b:
		return false
	case shapematch.IsLiteral(a):
		return !st.couldSpell(b, a)
	case shapematch.IsLiteral(b):
		return !st.couldSpell(a, b)
	case a[0] != shapematch.TokenStart[0] && b[0] != shapematch.TokenStart[0]:
		return true
	case a[len(a)-1] != shapematch.TokenEnd[0] && b[len(b)-1] != shapematch.TokenEnd[0]:
		return true
	}
	// Stand-ins hold no colon, so their neighbours give the number of segments.
	moreInA := strings.Count(a, ":") - strings.Count(b, ":")
	return (moreInA > 0 && st.FreeSymbol(b) == nil) || (moreInA < 0 && st.FreeSymbol(a) == nil)
}

// couldSpell reports whether some values of the tokens in text turn it into literal.
func (st *Symbols) couldSpell(text, literal string) bool {
	before, token, after := shapematch.CutToken(text)
	if token == "" {
		return text == literal
	}
	literal, ok := strings.CutPrefix(literal, before)
	if !ok {
		return false
	}
	s := st.SymbolAt(token)
	if s.Shape == nil {
		if s.NotEmpty && literal == "" {
			return false
		}
		// Looking for the literal parts in order is enough to tell names apart.
		for after != "" {
			before, token, after = shapematch.CutToken(after)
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
		st.meter.Spend(n / budget.BytesPerStep)
		if s.Shape.Admits(literal[:n]) && st.couldSpell(after, literal[n:]) {
			return true
		}
	}
	return false
}

// SameText holds where two texts are equal.
func (st *Symbols) SameText(a, b string) logic.Formula {
	if a == b {
		for _, s := range st.SymbolsIn(a) {
			if s.Summary {
				// The two sides may be different elements of one collection.
				return st.Atom("", s)
			}
		}
		return logic.Always
	}
	if st.Differ(a, b) {
		return logic.Never
	}
	a, b = trimCommonEnds(a, b)
	if s := st.soleSymbol(a); s != nil && shapematch.IsLiteral(b) {
		return st.equalsLiteral(s, b)
	}
	if s := st.soleSymbol(b); s != nil && shapematch.IsLiteral(a) {
		return st.equalsLiteral(s, a)
	}
	return st.Atom("same"+strconv.Itoa(len(min(a, b)))+":"+min(a, b)+max(a, b), st.SymbolsIn(a+b)...)
}

// orderIsKnown reports whether two texts sort alike whatever their tokens stand for.
func orderIsKnown(a, b string) bool {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	if strings.LastIndexByte(a[:shared], shapematch.TokenStart[0]) > strings.LastIndexByte(a[:shared], shapematch.TokenEnd[0]) {
		return false
	}
	return !strings.HasPrefix(a[shared:], shapematch.TokenStart) && !strings.HasPrefix(b[shared:], shapematch.TokenStart)
}

// Show spells text for a user: a root variable's token by its name, and any
// other token as an ellipsis. It may be called after the evaluation has ended.
func (st *Symbols) Show(text string) string {
	return shapematch.ReplaceTokens(text, func(token string) string {
		if label := st.SymbolAt(token).Label; label != "" {
			return "${" + label + "}"
		}
		return "…"
	})
}

// ShapeOf is the shape of a token's text, or nil if it may be anything.
func (st *Symbols) ShapeOf(token string) *shapematch.Shape { return st.SymbolAt(token).Shape }

// TokenNumbered is the token with a number between its marks, if there is one.
func (st *Symbols) TokenNumbered(number string) (string, bool) {
	if id, err := strconv.Atoi(number); err == nil && id >= 0 && id < len(st.all) {
		return st.all[id].Token, true
	}
	return "", false
}
