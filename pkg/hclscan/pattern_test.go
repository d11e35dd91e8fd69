package hclscan

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func randomPattern(random *rand.Rand, depth int) string {
	if depth == 0 {
		return oneOf(random, `a`, `1`, `:`, `:`, `-`, `.`, `.`, `[^:]`, `[^:]`, `[0-9a-f]`, `[0-9a-f-]`, `\d`, `\w`, `\b`, `^`, `$`, `(?i:A)`, `é`, `s:e`, `us`)
	}
	a, b := randomPattern(random, depth-1), randomPattern(random, random.IntN(depth))
	return oneOf(random, a+b, a+b, a+b, "(?:"+a+"|"+b+")", "("+a+")", "(?:"+a+")"+oneOf(random, "*", "+", "?", "*?", "+?", "{4}", "{0}"))
}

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
		pairs = append(pairs, token, spellOut(random, e.symbolAt(token).shape))
	}
	return strings.NewReplacer(pairs...)
}

func someStandIns(e *Evaluation) []string {
	return []string{e.StandIn(shapeOf("guid")), e.StandIn(shapeOf("guid")), e.StandIn(shapeOf("service")), e.StandIn(shapeOf("region"))}
}

func TestSureMatchesHoldForEverySpelling(t *testing.T) {
	random, cases := seeded(t, 10_000)
	root := fixtureRoot(t, "")
	var complaints []string
	matched := 0
	for range cases {
		inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
			tokens := someStandIns(e)
			expression, text, limit := randomPattern(random, random.IntN(5)), randomText(random, tokens), oneOf(random, 1, -1)
			found, sure := e.find(e.compile(expression), text, limit)
			if !sure {
				return
			}
			if len(found) > 0 && !IsLiteral(text) {
				matched++
			}
			oracle := regexp.MustCompile(expression)
			for range 6 {
				spell := spellTokens(e, random, tokens)
				sameOffset := func(got, want int) bool {
					return got == want && got < 0 || (got == insideToken && want > 0) || (got >= 0 && len(spell.Replace(text[:got])) == want)
				}
				want := oracle.FindAllStringSubmatchIndex(spell.Replace(text), limit)
				if !slices.EqualFunc(found, want, func(got, want []int) bool { return slices.EqualFunc(got, want, sameOffset) }) {
					complaints = append(complaints, fmt.Sprintf("%s in %q as %q: %v, want %v", expression, text, spell.Replace(text), found, want))
					return
				}
			}
		})
	}
	t.Logf("%d patterns, %d sure to match text with stand-ins", cases, matched)
	if matched < cases/10 {
		t.Errorf("only %d of %d patterns are sure to match", matched, cases)
	}
	reportShortest(t, complaints)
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
			if e.differ(text, other) || e.differ(other, text) {
				t.Errorf("%q and %q are said to differ", text, other)
			}
			if !e.differ(text, other+":") {
				t.Errorf("%q and %q differ in their number of colons", text, other+":")
			}
		})
	}
}
