package funcs

import (
	"regexp"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// whiteSpace is what unicode.IsSpace accepts.
const whiteSpace = " \t\n\v\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

// answer is the outcome of a test on args: known if sure, and otherwise the
// same unknown each time it is asked.
func (c *call) answer(truth, sure bool, args []symbolic.Value) symbolic.Value {
	if !sure {
		return c.BoolWhere(c.Symbols.UnknownTest(c.name(), args...))
	}
	return c.Bool(truth).WithMarks(symbolic.DefaultMark(args[0].Trail, nil))
}

// startsWithText tests for a prefix. If there is one, rest is what follows, or
// InsideToken if the prefix ends within a token.
func (c *Caller) startsWithText(text, prefix string) (rest int, has, sure bool) {
	if strings.HasPrefix(text, prefix) {
		return len(prefix), true, true
	}
	head, _, _ := shapematch.CutToken(text)
	start, _, _ := shapematch.CutToken(prefix)
	if n := min(len(head), len(start)); head[:n] != start[:n] || (head == text && len(start) > len(text)) {
		return 0, false, true
	}
	if !shapematch.IsLiteral(prefix) {
		return 0, false, false
	}
	found, sure := c.patterns.Find(c.patterns.Compile("^"+regexp.QuoteMeta(prefix)), text, 1)
	if len(found) == 0 {
		return 0, false, sure
	}
	return found[0][1], true, true
}

// endsWithText is startsWithText at the other end: kept is where the suffix starts.
func (c *Caller) endsWithText(text, suffix string) (kept int, has, sure bool) {
	if strings.HasSuffix(text, suffix) {
		return len(text) - len(suffix), true, true
	}
	tail := text[strings.LastIndexByte(text, shapematch.TokenEnd[0])+1:]
	end := suffix[strings.LastIndexByte(suffix, shapematch.TokenEnd[0])+1:]
	if n := min(len(tail), len(end)); tail[len(tail)-n:] != end[len(end)-n:] || (tail == text && len(end) > len(text)) {
		return 0, false, true
	}
	if !shapematch.IsLiteral(suffix) {
		return 0, false, false
	}
	found, sure := c.patterns.Find(c.patterns.Compile(regexp.QuoteMeta(suffix)+"$"), text, 1)
	if len(found) == 0 {
		return 0, false, sure
	}
	return found[0][0], true, true
}

func startsWith(c *call, args []symbolic.Value) symbolic.Value {
	_, has, sure := c.startsWithText(symbolic.ScalarText(args[0]), symbolic.ScalarText(args[1]))
	return c.answer(has, sure, args)
}

func endsWith(c *call, args []symbolic.Value) symbolic.Value {
	_, has, sure := c.endsWithText(symbolic.ScalarText(args[0]), symbolic.ScalarText(args[1]))
	return c.answer(has, sure, args)
}

func trimPrefix(c *call, args []symbolic.Value) symbolic.Value {
	text := symbolic.ScalarText(args[0])
	rest, _, sure := c.startsWithText(text, symbolic.ScalarText(args[1]))
	if !sure || rest == shapematch.InsideToken {
		return c.unknown(args...)
	}
	return c.cutFrom(c.NormalizedString(text[rest:]), args[0], args)
}

func trimSuffix(c *call, args []symbolic.Value) symbolic.Value {
	text := symbolic.ScalarText(args[0])
	kept, has, sure := c.endsWithText(text, symbolic.ScalarText(args[1]))
	switch {
	case !sure || kept == shapematch.InsideToken:
		return c.unknown(args...)
	case !has:
		return args[0]
	}
	return c.cutFrom(c.NormalizedString(text[:kept]), args[0], args)
}

func containsText(c *call, args []symbolic.Value) symbolic.Value {
	text, sought := symbolic.ScalarText(args[0]), symbolic.ScalarText(args[1])
	if !shapematch.IsLiteral(sought) {
		return c.answer(true, strings.Contains(text, sought), args)
	}
	if strings.Contains(shapematch.Redact(text, shapematch.TokenStart), sought) {
		return c.answer(true, true, args)
	}
	found, sure := c.patterns.FindText(sought, text)
	return c.answer(len(found) > 0, sure, args)
}

func trimming(cutset string, bothEnds bool) func(*call, []symbolic.Value) symbolic.Value {
	return func(c *call, args []symbolic.Value) symbolic.Value { return c.trimEnds(args, cutset, bothEnds) }
}

func trim(c *call, args []symbolic.Value) symbolic.Value {
	if cutset := symbolic.ScalarText(args[1]); shapematch.IsLiteral(cutset) {
		return c.trimEnds(args, cutset, true)
	}
	return c.unknown(args...)
}

func (c *call) trimEnds(args []symbolic.Value, cutset string, bothEnds bool) symbolic.Value {
	text := symbolic.ScalarText(args[0])
	c.Spend(len(text) * len(cutset) / (64 * budget.BytesPerStep))
	tail := strings.LastIndexByte(text, shapematch.TokenEnd[0]) + 1
	text = text[:tail] + strings.TrimRight(text[tail:], cutset)
	if head, _, _ := shapematch.CutToken(text); bothEnds {
		text = strings.TrimLeft(head, cutset) + text[len(head):]
	}
	// A token left at an end may have more to trim, unless its shape rules that out.
	safe := func(s *symbolic.Symbol) bool {
		return s.Shape != nil && !strings.ContainsAny(cutset, "abcdefghijklmnopqrstuvwxyz0123456789-.")
	}
	if symbols := c.Symbols.SymbolsIn(text); len(symbols) > 0 {
		if (bothEnds && strings.HasPrefix(text, shapematch.TokenStart) && !safe(symbols[0])) || (strings.HasSuffix(text, shapematch.TokenEnd) && !safe(symbols[len(symbols)-1])) {
			return c.unknown(args...)
		}
	}
	return c.cutFrom(c.NormalizedString(text), args[0], args)
}
