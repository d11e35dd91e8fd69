package shapematch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
)

// Cache remembers where patterns match texts of one shape. A root cuts many
// CRNs in the same way, and they differ only in which stand-ins they hold.
type Cache struct {
	searches memo.Map[string, *search]
}

type search struct {
	// found counts each token as one byte.
	found Matches
	sure  bool
	steps int
}

func (sr *Searcher) findByShape(p *Pattern, text string, limit int) (Matches, bool) {
	key, offsets := sr.shapeOf(text)
	key = strconv.Itoa(limit) + strconv.Quote(p.String()) + key
	sr.meter.Spend(1 + len(key)/budget.BytesPerStep)
	known := sr.cache.searches.Compute(key, func() *search {
		before := sr.meter.Steps()
		found, sure := sr.findInSpellings(p, text, limit)
		sr.searched[key] = true
		return &search{sure: sure, steps: sr.meter.Steps() - before, found: found.moved(func(at int) int {
			position, _ := slices.BinarySearch(offsets, at)
			return position
		})}
	})
	if !sr.searched[key] {
		// Each root pays once, so that no limit depends on which came first.
		sr.meter.Spend(known.steps)
	}
	sr.searched[key] = true
	return known.found.moved(func(position int) int { return offsets[position] }), known.sure
}

// shapeOf describes a text without the identity of its stand-ins. It also gives
// the offset of each literal byte and each token, and of the end.
func (sr *Searcher) shapeOf(text string) (string, []int) {
	var key strings.Builder
	var tokens []string
	offsets := make([]int, 0, len(text)+1)
	for rest := text; rest != ""; {
		at := len(text) - len(rest)
		var literal, token string
		literal, token, rest = CutToken(rest)
		key.WriteString(literal)
		for i := range len(literal) {
			offsets = append(offsets, at+i)
		}
		if token != "" {
			tokens, offsets = append(tokens, token), append(offsets, at+len(literal))
			key.WriteString(TokenStart + strconv.Itoa(slices.Index(tokens, token)) + ":")
			key.WriteString(strings.Join(sr.shapeAt(token).Samples, ":") + TokenEnd)
		}
	}
	return key.String(), append(offsets, len(text))
}

// moved is a copy with each real offset translated.
func (m Matches) moved(translate func(int) int) Matches {
	var all Matches
	for _, match := range m {
		match = slices.Clone(match)
		for i, at := range match {
			if at >= 0 {
				match[i] = translate(at)
			}
		}
		all = append(all, match)
	}
	return all
}
