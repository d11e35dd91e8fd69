package shapematch

import (
	"regexp/syntax"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
)

func (sr *Searcher) findIn(p *Pattern, s Spelling, limit int) (found Matches, sure bool) {
	program := p.program
	m := matcher{program: program, runes: s.Runes}
	states := len(program.Inst) * (len(s.Runes) + 1)
	if states > 1<<20 {
		return nil, false
	}
	m.visited = make([]bool, states)
	for start, previousEnd := 0, -1; start <= len(s.Runes) && len(found) != limit; {
		m.captures = slices.Repeat([]int{-1}, 2*(p.NumSubexp()+1))
		sr.meter.Spend(1 + states/(8*budget.BytesPerStep))
		clear(m.visited)
		for start <= len(s.Runes) && !m.run(uint32(program.Start), start, true) {
			start++
		}
		if start > len(s.Runes) {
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
					m.captures[i] = s.Offsets[at]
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
	for _, digit := range HexDigits {
		if inst.MatchRune(digit) {
			fitting++
		}
	}
	return fitting > 0 && m.run(inst.Out, at+1, sure && fitting == len(HexDigits))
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
