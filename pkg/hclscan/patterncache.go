package hclscan

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// searchCache remembers where patterns match texts of one shape. A root cuts many
// CRNs in the same way, and they differ only in which stand-ins they hold.
type searchCache struct {
	mutex    sync.Mutex
	searches map[string]*search
}

type search struct {
	// found counts each token as one byte.
	found matches
	sure  bool
	steps int
}

func (e *Evaluation) findByShape(p *pattern, text string, limit int) (matches, bool) {
	key, offsets := e.shapeOf(text)
	key = strconv.Itoa(limit) + strconv.Quote(p.String()) + key
	e.spend(1 + len(key)/bytesPerStep)
	cache := &e.root.workspace.searches
	cache.mutex.Lock()
	known := cache.searches[key]
	cache.mutex.Unlock()

	if known == nil {
		before := e.Steps()
		found, sure := e.findInSpellings(p, text, limit)
		known = &search{sure: sure, steps: e.Steps() - before, found: found.moved(func(at int) int {
			position, _ := slices.BinarySearch(offsets, at)
			return position
		})}
		cache.mutex.Lock()
		if cache.searches == nil {
			cache.searches = map[string]*search{}
		}
		cache.searches[key] = known
		cache.mutex.Unlock()
	} else if !e.searched[key] {
		// Each root pays once, so that no limit depends on which came first.
		e.spend(known.steps)
	}
	e.searched[key] = true
	return known.found.moved(func(position int) int { return offsets[position] }), known.sure
}

// shapeOf describes a text without the identity of its stand-ins. It also gives
// the offset of each literal byte and each token, and of the end.
func (e *Evaluation) shapeOf(text string) (string, []int) {
	var key strings.Builder
	var tokens []string
	offsets := make([]int, 0, len(text)+1)
	for rest := text; rest != ""; {
		at := len(text) - len(rest)
		var literal, token string
		literal, token, rest = cutToken(rest)
		key.WriteString(literal)
		for i := range len(literal) {
			offsets = append(offsets, at+i)
		}
		if token != "" {
			tokens, offsets = append(tokens, token), append(offsets, at+len(literal))
			key.WriteString(tokenStart + strconv.Itoa(slices.Index(tokens, token)) + ":")
			key.WriteString(strings.Join(e.symbolAt(token).shape.Samples, ":") + tokenEnd)
		}
	}
	return key.String(), append(offsets, len(text))
}

// moved is a copy with each real offset translated.
func (m matches) moved(translate func(int) int) matches {
	var all matches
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
