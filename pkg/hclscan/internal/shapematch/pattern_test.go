package shapematch_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// shapes gives the tokens that the tests use.
func shapes() map[string]*shapematch.Shape {
	all := map[string]*shapematch.Shape{}
	for i, samples := range [][]string{{"####-####"}, {"####-####"}, {"kms", "hs-crypto"}, {"us-south", "eu-de"}} {
		all[token(i)] = &shapematch.Shape{Samples: samples}
	}
	return all
}

func token(number int) string {
	return shapematch.TokenStart + strconv.Itoa(number) + shapematch.TokenEnd
}

func newSearcher(t *testing.T, cache *shapematch.Cache) *shapematch.Searcher {
	all := shapes()
	return shapematch.NewSearcher(budget.NewMeter(t.Context(), "root", budget.Limits{}), cache, func(token string) *shapematch.Shape { return all[token] }, 100)
}

func oneOf[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomPattern(random *rand.Rand, depth int) string {
	if depth == 0 {
		return oneOf(random, `a`, `1`, `:`, `:`, `-`, `.`, `.`, `[^:]`, `[^:]`, `[0-9a-f]`, `[0-9a-f-]`, `\d`, `\w`, `\b`, `^`, `$`, `(?i:A)`, `é`, `s:e`, `us`)
	}
	a, b := randomPattern(random, depth-1), randomPattern(random, random.IntN(depth))
	return oneOf(random, a+b, a+b, a+b, "(?:"+a+"|"+b+")", "("+a+")", "(?:"+a+")"+oneOf(random, "*", "+", "?", "*?", "+?", "{4}", "{0}"))
}

// randomSpelling picks a real text for each token.
func randomSpelling(random *rand.Rand) *strings.Replacer {
	var pairs []string
	all := shapes()
	for i := range len(all) {
		pairs = append(pairs, token(i), strings.Map(func(r rune) rune {
			if r == '#' {
				return oneOf(random, []rune("ab10123456789abcdef")...)
			}
			return r
		}, oneOf(random, all[token(i)].Samples...)))
	}
	return strings.NewReplacer(pairs...)
}

func TestSureMatchesHoldForEverySpelling(t *testing.T) {
	const cases = 10_000
	random, cache, matched := rand.New(rand.NewPCG(1, 0)), &shapematch.Cache{}, 0
	for range cases {
		text := ""
		for range 1 + random.IntN(4) {
			text += oneOf(random, ":", ":", "a", "-", "é", "kms", "1a1a-", token(0), token(1), token(2), token(3))
		}
		searcher, expression, limit := newSearcher(t, cache), randomPattern(random, random.IntN(5)), oneOf(random, 1, -1)
		found, sure := searcher.Find(searcher.Compile(expression), text, limit)
		if !sure {
			continue
		}
		if len(found) > 0 && !shapematch.IsLiteral(text) {
			matched++
		}
		oracle := regexp.MustCompile(expression)
		for range 6 {
			spelling := randomSpelling(random)
			sameOffset := func(got, want int) bool {
				return got == want && got < 0 || (got == shapematch.InsideToken && want > 0) || (got >= 0 && len(spelling.Replace(text[:got])) == want)
			}
			want := oracle.FindAllStringSubmatchIndex(spelling.Replace(text), limit)
			if !slices.EqualFunc(found, want, func(got, want []int) bool { return slices.EqualFunc(got, want, sameOffset) }) {
				t.Fatalf("%s in %q as %q: %v, want %v", expression, text, spelling.Replace(text), found, want)
			}
		}
	}
	if matched < cases/10 {
		t.Errorf("only %d of %d patterns are sure to match", matched, cases)
	}
}

func TestATokenWithoutAShapeMakesASearchUnsure(t *testing.T) {
	searcher := newSearcher(t, &shapematch.Cache{})
	if found, sure := searcher.FindText(":", "a:"+token(0)+":b"); !sure || len(found) != 2 {
		t.Errorf("around a GUID: found %v, sure %t", found, sure)
	}
	if _, sure := searcher.FindText(":", "a:"+token(99)+":b"); sure {
		t.Error("a token without a shape may hold a colon")
	}
}
