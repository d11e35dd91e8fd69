package shapematch

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
)

// Pattern is a regular expression that can also run over stand-ins.
type Pattern struct {
	*regexp.Regexp
	program *syntax.Prog
}

// Searcher runs patterns over the texts of one evaluation.
type Searcher struct {
	meter *budget.Meter
	// shapeAt is nil for a token that may stand for anything.
	shapeAt func(token string) *Shape
	// mostMatches bounds what one search returns.
	mostMatches int
	cache       *Cache
	patterns    map[string]*Pattern
	// searched holds the searches that this evaluation has paid for.
	searched map[string]bool
}

// NewSearcher returns a searcher that is unsure of more than mostMatches matches.
// shapeAt gives the shape of a token's text, or nil if it may be anything.
func NewSearcher(meter *budget.Meter, cache *Cache, shapeAt func(token string) *Shape, mostMatches int) *Searcher {
	return &Searcher{meter: meter, shapeAt: shapeAt, mostMatches: mostMatches, cache: cache, patterns: map[string]*Pattern{}, searched: map[string]bool{}}
}

func (sr *Searcher) tokensIn(text string) []string {
	var tokens []string
	for _, token, rest := CutToken(text); token != ""; _, token, rest = CutToken(rest) {
		tokens = append(tokens, token)
	}
	sr.meter.Spend(len(tokens) / 4)
	return tokens
}

func (sr *Searcher) hasShapelessToken(text string) bool {
	return slices.ContainsFunc(sr.tokensIn(text), func(token string) bool { return sr.shapeAt(token) == nil })
}

// Compile returns nil for an invalid expression.
func (sr *Searcher) Compile(expression string) *Pattern {
	p, ok := sr.patterns[expression]
	if ok {
		return p
	}
	sr.meter.Spend(len(expression))
	if parsed, err := syntax.Parse(expression, syntax.Perl); err == nil {
		if program, err := syntax.Compile(parsed.Simplify()); err == nil {
			sr.meter.Spend(len(program.Inst))
			p = &Pattern{regexp.MustCompile(expression), program}
		}
	}
	sr.patterns[expression] = p
	return p
}

// Matches are offsets as regexp gives them. An offset that falls inside a token is InsideToken.
type Matches [][]int

// InsideToken is the offset of a place inside a token.
const InsideToken = -2

// KeepTokensWhole reports whether no match starts or ends inside a token.
func (m Matches) KeepTokensWhole() bool {
	return !slices.ContainsFunc(m, func(match []int) bool { return slices.Contains(match, InsideToken) })
}

// LongestSymbolicText bounds the text with stand-ins that a pattern runs over.
const LongestSymbolicText = 2048

// Find returns up to limit matches, all if negative. It is not sure of them if
// they depend on what the tokens in text stand for.
func (sr *Searcher) Find(p *Pattern, text string, limit int) (found Matches, sure bool) {
	if IsLiteral(text) {
		sr.meter.Spend(len(text) * len(p.program.Inst) / budget.BytesPerStep)
		if limit < 0 {
			limit = sr.mostMatches + 1
		}
		found = p.FindAllStringSubmatchIndex(text, limit)
		sr.meter.Spend(len(found))
		return found, len(found) <= sr.mostMatches
	}
	if len(text) > LongestSymbolicText || sr.hasShapelessToken(text) {
		return nil, false
	}
	return sr.findByShape(p, text, limit)
}

// findInSpellings runs a pattern over each text that the stand-ins may make.
func (sr *Searcher) findInSpellings(p *Pattern, text string, limit int) (found Matches, sure bool) {
	spellings := sr.spellings(text)
	for i, s := range spellings {
		again, sure := sr.findIn(p, s, limit)
		if !sure || (i > 0 && !slices.EqualFunc(found, again, slices.Equal)) {
			return nil, false
		}
		found = again
	}
	return found, len(spellings) > 0
}

// FindText finds every occurrence of a literal, as strings.Split does.
func (sr *Searcher) FindText(literal, text string) (found Matches, sure bool) {
	cannotBeInStandIn := strings.Trim(literal, ":/,") == "" && !sr.hasShapelessToken(text)
	if literal == "" || (!IsLiteral(text) && !cannotBeInStandIn) {
		return sr.Find(sr.Compile(regexp.QuoteMeta(literal)), text, -1)
	}
	for from := 0; len(found) <= sr.mostMatches; {
		at := strings.Index(text[from:], literal)
		if at < 0 {
			return found, true
		}
		sr.meter.Spend(1)
		from += at + len(literal)
		found = append(found, []int{from - len(literal), from})
	}
	return nil, false
}
