package shapematch

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
)

// Spelling is a text with a sample in place of each token.
type Spelling struct {
	Runes []rune
	// Offsets has the place in the text of each rune, and of the end.
	Offsets []int
}

const anyHexDigit rune = -2

// maxSpellings bounds the combinations of samples that a pattern runs over.
const maxSpellings = 256

// spellings has every combination of the samples of the stand-ins in text, or
// none if there are too many.
func (sr *Searcher) spellings(text string) []Spelling {
	count := 1
	// A spelling's number has a digit for each stand-in, at this place value.
	places := map[string]int{}
	for _, token := range sr.tokensIn(text) {
		if places[token] == 0 {
			places[token] = count
			if count *= len(sr.shapeAt(token).Samples); count > maxSpellings {
				return nil
			}
		}
	}
	all := make([]Spelling, count)
	for i := range all {
		s := &all[i]
		s.Runes, s.Offsets = make([]rune, 0, 2*len(text)), make([]int, 0, 2*len(text))
		for rest := text; rest != ""; {
			at := len(text) - len(rest)
			var literal, token string
			literal, token, rest = CutToken(rest)
			for offset, r := range literal {
				s.Runes, s.Offsets = append(s.Runes, r), append(s.Offsets, at+offset)
			}
			if token == "" {
				break
			}
			samples := sr.shapeAt(token).Samples
			offset := at + len(literal)
			for _, r := range samples[i/places[token]%len(samples)] {
				if r == '#' {
					r = anyHexDigit
				}
				s.Runes, s.Offsets = append(s.Runes, r), append(s.Offsets, offset)
				offset = InsideToken
			}
		}
		s.Offsets = append(s.Offsets, len(text))
		sr.meter.Spend(len(s.Runes) / budget.BytesPerStep)
	}
	return all
}

// SpelledAlike returns a spelling of text in which positions can be counted. It returns false if the
// length depends on what the tokens stand for.
func (sr *Searcher) SpelledAlike(text string) (Spelling, bool) {
	if len(text) > LongestSymbolicText {
		return Spelling{}, false
	}
	for _, token := range sr.tokensIn(text) {
		if shape := sr.shapeAt(token); shape == nil || shape.Open || len(shape.Samples) > 1 {
			return Spelling{}, false
		}
	}
	s := sr.spellings(text)[0]
	// Beyond printable ASCII, one character may take several runes.
	return s, !slices.ContainsFunc(s.Runes, func(r rune) bool { return r != anyHexDigit && (r < ' ' || r > '~') })
}
