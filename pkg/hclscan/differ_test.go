package hclscan

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// randomText joins literals and stand-ins.
func randomText(random *rand.Rand, tokens []string) string {
	var text strings.Builder
	for range 1 + random.IntN(4) {
		text.WriteString(oneOf(random, append([]string{":", ":", "a", "-", "é", "kms", "1a1a-"}, tokens...)...))
	}
	return text.String()
}

// spellTokens picks a real text for each stand-in.
func spellTokens(e *Evaluation, random *rand.Rand, tokens []string) *strings.Replacer {
	var pairs []string
	for _, token := range tokens {
		pairs = append(pairs, token, spellOut(random, e.symbols.SymbolAt(token).Shape))
	}
	return strings.NewReplacer(pairs...)
}

func someStandIns(e *Evaluation) []string {
	return []string{e.symbols.StandIn(shapeOf("guid")), e.symbols.StandIn(shapeOf("guid")), e.symbols.StandIn(shapeOf("service")), e.symbols.StandIn(shapeOf("region"))}
}

func TestTextsThatDifferNeverSpellAlike(t *testing.T) {
	random, cases := seeded(t, 10_000)
	root := fixtureRoot(t, "")
	for range cases {
		inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
			tokens := someStandIns(e)
			whole, spell := randomText(random, tokens), spellTokens(e, random, tokens)
			// Each side has some of the stand-ins spelled out.
			partly := func() string {
				text := whole
				for _, token := range tokens {
					text = strings.Replace(text, token, spell.Replace(token), random.IntN(3))
				}
				return text
			}
			text, other := partly(), partly()
			if e.symbols.Differ(text, other) || e.symbols.Differ(other, text) {
				t.Errorf("%q and %q are said to differ", text, other)
			}
			if !e.symbols.Differ(text, other+":") {
				t.Errorf("%q and %q differ in their number of colons", text, other+":")
			}
		})
	}
}
