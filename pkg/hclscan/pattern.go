package hclscan

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// pattern is a regular expression that can also run over stand-ins.
type pattern struct {
	*regexp.Regexp
	program *syntax.Prog
}

// compile returns nil for an invalid expression.
func (e *Evaluation) compile(expression string) *pattern {
	p, ok := e.patterns[expression]
	if ok {
		return p
	}
	e.spend(len(expression))
	if parsed, err := syntax.Parse(expression, syntax.Perl); err == nil {
		if program, err := syntax.Compile(parsed.Simplify()); err == nil {
			e.spend(len(program.Inst))
			p = &pattern{regexp.MustCompile(expression), program}
		}
	}
	e.patterns[expression] = p
	return p
}

// matches are offsets as regexp gives them. An offset that falls inside a token is insideToken.
type matches [][]int

const insideToken = -2

func (m matches) keepTokensWhole() bool {
	return !slices.ContainsFunc(m, func(match []int) bool { return slices.Contains(match, insideToken) })
}

// longestSymbolicText bounds the text with stand-ins that a pattern runs over.
const longestSymbolicText = 2048

// find returns up to limit matches, all if negative. It is not sure of them if
// they depend on what the tokens in text stand for.
func (e *Evaluation) find(p *pattern, text string, limit int) (found matches, sure bool) {
	if IsLiteral(text) {
		e.spend(len(text) * len(p.program.Inst) / bytesPerStep)
		if limit < 0 {
			limit = maxElements + 1
		}
		found = p.FindAllStringSubmatchIndex(text, limit)
		e.spend(len(found))
		return found, len(found) <= maxElements
	}
	if len(text) > longestSymbolicText || e.freeSymbol(text) != nil {
		return nil, false
	}
	return e.findByShape(p, text, limit)
}

// findInSpellings runs a pattern over each text that the stand-ins may make.
func (e *Evaluation) findInSpellings(p *pattern, text string, limit int) (found matches, sure bool) {
	spellings := e.spellings(text)
	for i, s := range spellings {
		again, sure := e.findIn(p, s, limit)
		if !sure || (i > 0 && !slices.EqualFunc(found, again, slices.Equal)) {
			return nil, false
		}
		found = again
	}
	return found, len(spellings) > 0
}

// findText finds every occurrence of a literal, as strings.Split does.
func (e *Evaluation) findText(literal, text string) (found matches, sure bool) {
	cannotBeInStandIn := strings.Trim(literal, ":/,") == "" && e.freeSymbol(text) == nil
	if literal == "" || (!IsLiteral(text) && !cannotBeInStandIn) {
		return e.find(e.compile(regexp.QuoteMeta(literal)), text, -1)
	}
	for from := 0; len(found) <= maxElements; {
		at := strings.Index(text[from:], literal)
		if at < 0 {
			return found, true
		}
		e.spend(1)
		from += at + len(literal)
		found = append(found, []int{from - len(literal), from})
	}
	return nil, false
}

// spelling is a text with a sample in place of each token.
type spelling struct {
	runes []rune
	// offsets has the place in the text of each rune, and of the end.
	offsets []int
}

const anyHexDigit rune = -2

// maxSpellings bounds the combinations of samples that a pattern runs over.
const maxSpellings = 256

// spellings has every combination of the samples of the stand-ins in text, or
// none if there are too many.
func (e *Evaluation) spellings(text string) []spelling {
	count := 1
	// A spelling's number has a digit for each stand-in, at this place value.
	places := map[*symbol]int{}
	for _, s := range e.symbolsIn(text) {
		if places[s] == 0 {
			places[s] = count
			if count *= len(s.shape.Samples); count > maxSpellings {
				return nil
			}
		}
	}
	all := make([]spelling, count)
	for i := range all {
		s := &all[i]
		s.runes, s.offsets = make([]rune, 0, 2*len(text)), make([]int, 0, 2*len(text))
		for rest := text; rest != ""; {
			at := len(text) - len(rest)
			var literal, token string
			literal, token, rest = cutToken(rest)
			for offset, r := range literal {
				s.runes, s.offsets = append(s.runes, r), append(s.offsets, at+offset)
			}
			if token == "" {
				break
			}
			standIn := e.symbolAt(token)
			samples := standIn.shape.Samples
			offset := at + len(literal)
			for _, r := range samples[i/places[standIn]%len(samples)] {
				if r == '#' {
					r = anyHexDigit
				}
				s.runes, s.offsets = append(s.runes, r), append(s.offsets, offset)
				offset = insideToken
			}
		}
		s.offsets = append(s.offsets, len(text))
		e.spend(len(s.runes) / bytesPerStep)
	}
	return all
}

func (e *Evaluation) findIn(p *pattern, s spelling, limit int) (found matches, sure bool) {
	program := p.program
	m := matcher{program: program, runes: s.runes}
	states := len(program.Inst) * (len(s.runes) + 1)
	if states > 1<<20 {
		return nil, false
	}
	m.visited = make([]bool, states)
	for start, previousEnd := 0, -1; start <= len(s.runes) && len(found) != limit; {
		m.captures = slices.Repeat([]int{-1}, 2*(p.NumSubexp()+1))
		e.spend(1 + states/(8*bytesPerStep))
		clear(m.visited)
		for start <= len(s.runes) && !m.run(uint32(program.Start), start, true) {
			start++
		}
		if start > len(s.runes) {
			break
		}
		if !m.sure {
			return nil, false
		}
		m.captures[0] = start
		end := m.captures[1]
		// As in regexp, an empty match right after another does not count.
		if end > start || start != previousEnd {
			for i, at := range m.captures {
				if at >= 0 {
					m.captures[i] = s.offsets[at]
				}
			}
			found = append(found, m.captures)
		}
		start, previousEnd = max(end, start+1), end
	}
	return found, true
}

// matcher backtracks in the order that gives regexp's match. A digit that may
// or may not fit is taken, and makes the match unsure; so a sure match is the
// one that every real text gives.
type matcher struct {
	program  *syntax.Prog
	runes    []rune
	visited  []bool
	captures []int
	sure     bool
}

func (m *matcher) run(pc uint32, at int, sure bool) bool {
	state := int(pc)*(len(m.runes)+1) + at
	if m.visited[state] {
		return false
	}
	m.visited[state] = true
	inst := &m.program.Inst[pc]
	switch inst.Op {
	case syntax.InstFail:
		return false
	case syntax.InstMatch:
		m.captures[1], m.sure = at, sure
		return true
	case syntax.InstNop:
		return m.run(inst.Out, at, sure)
	case syntax.InstAlt, syntax.InstAltMatch:
		return m.run(inst.Out, at, sure) || m.run(inst.Arg, at, sure)
	case syntax.InstEmptyWidth:
		return inst.MatchEmptyWidth(m.neighbour(at-1), m.neighbour(at)) && m.run(inst.Out, at, sure)
	case syntax.InstCapture:
		before := m.captures[inst.Arg]
		m.captures[inst.Arg] = at
		if m.run(inst.Out, at, sure) {
			return true
		}
		m.captures[inst.Arg] = before
		return false
	}
	if at == len(m.runes) {
		return false
	}
	if m.runes[at] != anyHexDigit {
		return inst.MatchRune(m.runes[at]) && m.run(inst.Out, at+1, sure)
	}
	fitting := 0
	for _, digit := range hexDigits {
		if inst.MatchRune(digit) {
			fitting++
		}
	}
	return fitting > 0 && m.run(inst.Out, at+1, sure && fitting == len(hexDigits))
}

func (m *matcher) neighbour(at int) rune {
	switch {
	case at < 0 || at == len(m.runes):
		return -1
	case m.runes[at] == anyHexDigit:
		return '0'
	}
	return m.runes[at]
}
