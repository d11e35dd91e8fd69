package hclscan

import (
	"regexp"
	"strings"
)

// whiteSpace is what unicode.IsSpace accepts.
const whiteSpace = " \t\n\v\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

// answer is the outcome of a test on args: known if sure, and otherwise the
// same unknown each time it is asked.
func (c *call) answer(truth, sure bool, args []Value) Value {
	if !sure {
		return c.holds(c.undecided(c.name(), args...))
	}
	return c.bool(truth).marked(defaultMark(args[0].trail, nil))
}

// startsWithText tests for a prefix. If there is one, rest is what follows, or
// insideToken if the prefix ends within a token.
func (e *Evaluation) startsWithText(text, prefix string) (rest int, has, sure bool) {
	if strings.HasPrefix(text, prefix) {
		return len(prefix), true, true
	}
	head, _, _ := cutToken(text)
	start, _, _ := cutToken(prefix)
	if n := min(len(head), len(start)); head[:n] != start[:n] || (head == text && len(start) > len(text)) {
		return 0, false, true
	}
	if !IsLiteral(prefix) {
		return 0, false, false
	}
	found, sure := e.find(e.compile("^"+regexp.QuoteMeta(prefix)), text, 1)
	if len(found) == 0 {
		return 0, false, sure
	}
	return found[0][1], true, true
}

// endsWithText is startsWithText at the other end: kept is where the suffix starts.
func (e *Evaluation) endsWithText(text, suffix string) (kept int, has, sure bool) {
	if strings.HasSuffix(text, suffix) {
		return len(text) - len(suffix), true, true
	}
	tail := text[strings.LastIndexByte(text, tokenEnd[0])+1:]
	end := suffix[strings.LastIndexByte(suffix, tokenEnd[0])+1:]
	if n := min(len(tail), len(end)); tail[len(tail)-n:] != end[len(end)-n:] || (tail == text && len(end) > len(text)) {
		return 0, false, true
	}
	if !IsLiteral(suffix) {
		return 0, false, false
	}
	found, sure := e.find(e.compile(regexp.QuoteMeta(suffix)+"$"), text, 1)
	if len(found) == 0 {
		return 0, false, sure
	}
	return found[0][0], true, true
}

func (c *call) startsWith(args []Value) Value {
	_, has, sure := c.startsWithText(scalarText(args[0]), scalarText(args[1]))
	return c.answer(has, sure, args)
}

func (c *call) endsWith(args []Value) Value {
	_, has, sure := c.endsWithText(scalarText(args[0]), scalarText(args[1]))
	return c.answer(has, sure, args)
}

func (c *call) trimPrefix(args []Value) Value {
	text := scalarText(args[0])
	rest, _, sure := c.startsWithText(text, scalarText(args[1]))
	if !sure || rest == insideToken {
		return c.unknown(args...)
	}
	return c.cutFrom(c.text(text[rest:]), args[0], args)
}

func (c *call) trimSuffix(args []Value) Value {
	text := scalarText(args[0])
	kept, has, sure := c.endsWithText(text, scalarText(args[1]))
	switch {
	case !sure || kept == insideToken:
		return c.unknown(args...)
	case !has:
		return args[0]
	}
	return c.cutFrom(c.text(text[:kept]), args[0], args)
}

func (c *call) containsText(args []Value) Value {
	text, sought := scalarText(args[0]), scalarText(args[1])
	if !IsLiteral(sought) {
		return c.answer(true, strings.Contains(text, sought), args)
	}
	if strings.Contains(Redact(text, tokenStart), sought) {
		return c.answer(true, true, args)
	}
	found, sure := c.findText(sought, text)
	return c.answer(len(found) > 0, sure, args)
}

func trimming(cutset string, bothEnds bool) func(*call, []Value) Value {
	return func(c *call, args []Value) Value { return c.trimEnds(args, cutset, bothEnds) }
}

func (c *call) trim(args []Value) Value {
	if cutset := scalarText(args[1]); IsLiteral(cutset) {
		return c.trimEnds(args, cutset, true)
	}
	return c.unknown(args...)
}

func (c *call) trimEnds(args []Value, cutset string, bothEnds bool) Value {
	text := scalarText(args[0])
	c.spend(len(text) * len(cutset) / (64 * bytesPerStep))
	tail := strings.LastIndexByte(text, tokenEnd[0]) + 1
	text = text[:tail] + strings.TrimRight(text[tail:], cutset)
	if head, _, _ := cutToken(text); bothEnds {
		text = strings.TrimLeft(head, cutset) + text[len(head):]
	}
	// A token left at an end may have more to trim, unless its shape rules that out.
	safe := func(s *symbol) bool {
		return s.shape != nil && !strings.ContainsAny(cutset, "abcdefghijklmnopqrstuvwxyz0123456789-.")
	}
	if symbols := c.symbolsIn(text); len(symbols) > 0 {
		if (bothEnds && strings.HasPrefix(text, tokenStart) && !safe(symbols[0])) || (strings.HasSuffix(text, tokenEnd) && !safe(symbols[len(symbols)-1])) {
			return c.unknown(args...)
		}
	}
	return c.cutFrom(c.text(text), args[0], args)
}
