package hclscan

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// whiteSpace is what unicode.IsSpace accepts.
const whiteSpace = " \t\n\v\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

// cutFrom is a result that was computed from the text of subject.
func (c *call) cutFrom(result, subject Value, args []Value) Value {
	result = computed(result, c.hop(hopCut), subject)
	for _, arg := range args {
		result = result.marked(arg.trail)
	}
	return result
}

// answer is the outcome of a test on args: known if sure, and otherwise the
// same unknown each time it is asked.
func (c *call) answer(truth, sure bool, args []Value) Value {
	if !sure {
		return c.holds(c.undecided(c.expr.Name, args...))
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
	return c.cutFrom(c.String(text[rest:]), args[0], args)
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
	return c.cutFrom(c.String(text[:kept]), args[0], args)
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
	return c.cutFrom(c.String(text), args[0], args)
}

// mapLiterals changes the literal parts of a text in a way that leaves stand-ins as they are.
func (c *call) mapLiterals(v Value, change func(string) string) Value {
	text := scalarText(v)
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		out.WriteString(change(literal))
		if token != "" && c.symbolAt(token).shape == nil {
			changed := c.opaque(c.expr.Name, c.symbolAt(token).value()).symbol
			changed.notNull, token = true, changed.token
		}
		out.WriteString(token)
	}
	return c.cutFrom(c.String(out.String()), v, nil)
}

func (c *call) lower(args []Value) Value     { return c.mapLiterals(args[0], strings.ToLower) }
func (c *call) urlEncode(args []Value) Value { return c.mapLiterals(args[0], url.QueryEscape) }

func (c *call) split(args []Value) Value {
	separator, text := scalarText(args[0]), scalarText(args[1])
	if !IsLiteral(separator) || (separator == "" && !IsLiteral(text)) {
		return c.unknownPieces(args)
	}
	var pieces []string
	if separator == "" {
		c.spend(len(text))
		pieces = strings.Split(text, "")
	} else {
		found, sure := c.findText(separator, text)
		if !sure || !found.keepTokensWhole() {
			return c.unknownPieces(args)
		}
		from := 0
		for _, match := range found {
			pieces, from = append(pieces, text[from:match[0]]), match[1]
		}
		pieces = append(pieces, text[from:])
	}
	values := make([]Value, len(pieces))
	for i, piece := range pieces {
		values[i] = c.String(piece)
	}
	return c.cutFrom(c.List(values...), args[1], args)
}

// unknownPieces is a split that cannot be followed. It still has a first piece.
func (c *call) unknownPieces(args []Value) Value {
	pieces := c.opaque("split", args...)
	s := pieces.symbol
	s.notNull, s.notEmpty, s.typ = true, args[0].text != "", &typeSpec{kind: typeList, element: &typeSpec{kind: typeString}}
	return pieces.then(c.hop(hopCut))
}

// search compiles a function's pattern and runs it. If it returns a value,
// that is the function's result.
func (c *call) search(expression string, subject Value, limit int, args []Value) (*pattern, matches, Value) {
	if !IsLiteral(expression) {
		return nil, nil, c.unknown(args...)
	}
	p := c.compile(expression)
	if p == nil {
		return nil, nil, c.invalid("gets an invalid pattern")
	}
	found, sure := c.find(p, scalarText(subject), limit)
	if !sure {
		return nil, nil, c.unknown(args...)
	}
	return p, found, Value{}
}

func (c *call) regex(args []Value) Value {
	p, found, result := c.search(scalarText(args[0]), args[1], 1, args)
	switch {
	case result.node != nil:
		return result
	case len(found) == 0:
		return c.cutFrom(c.invalid("does not match"), args[1], args)
	}
	return c.cutFrom(c.captured(p, found[0], args), args[1], args)
}

func (c *call) regexAll(args []Value) Value {
	p, found, result := c.search(scalarText(args[0]), args[1], -1, args)
	if result.node != nil {
		return result
	}
	values := make([]Value, len(found))
	for i, match := range found {
		values[i] = c.captured(p, match, append(slices.Clip(args), c.int(i)))
	}
	return c.cutFrom(c.settled(c.List(values...)), args[1], args)
}

// captured is a match as Terraform gives it: the text, or its groups by position or by name.
func (c *call) captured(p *pattern, match []int, args []Value) Value {
	group := func(n int) Value {
		start, end := match[2*n], match[2*n+1]
		switch {
		case start == insideToken || end == insideToken:
			piece := c.opaque("group", append(slices.Clip(args), c.int(n))...).symbol
			piece.notNull = true
			return piece.value()
		case start < 0:
			return c.Null()
		}
		return c.String(scalarText(args[1])[start:end])
	}
	names := p.SubexpNames()[1:]
	if len(names) == 0 {
		return group(0)
	}
	var positional []item
	named := mapBuilder{e: c.Evaluation}
	for i, name := range names {
		if it := (item{key: name, cell: ready(group(i + 1))}); name == "" {
			positional = append(positional, it)
		} else {
			named.add(it)
		}
	}
	switch len(positional) {
	case 0:
		return named.value(structural)
	case len(names):
		return c.list(structural, positional)
	}
	return c.invalid("gets both named and unnamed groups")
}

func (c *call) replace(args []Value) Value {
	text, sought, replacement := scalarText(args[0]), scalarText(args[1]), scalarText(args[2])
	var p *pattern
	var found matches
	if len(sought) > 1 && sought[0] == '/' && sought[len(sought)-1] == '/' {
		var result Value
		if p, found, result = c.search(sought[1:len(sought)-1], args[0], -1, args); result.node != nil {
			return result
		}
	} else {
		sure := IsLiteral(sought)
		if sure {
			found, sure = c.findText(sought, text)
		}
		if !sure {
			return c.unknown(args...)
		}
	}
	if !found.keepTokensWhole() || (p != nil && c.freeSymbol(replacement) != nil) {
		return c.unknown(args...)
	}
	var out []byte
	from := 0
	for _, match := range found {
		out = append(out, text[from:match[0]]...)
		if len(out)+len(replacement)+strings.Count(replacement, "$")*(match[1]-match[0]) > maxTextSize {
			return c.tooMuchText()
		}
		if from = match[1]; p == nil {
			out = append(out, replacement...)
		} else {
			out = p.ExpandString(out, replacement, text, match)
		}
	}
	return c.cutFrom(c.String(string(out)+text[from:]), args[0], args)
}

// spelledAlike spells a text of stand-ins that has one length whatever they stand for.
func (e *Evaluation) spelledAlike(text string) (spelling, bool) {
	if len(text) > longestSymbolicText {
		return spelling{}, false
	}
	for _, s := range e.symbolsIn(text) {
		if s.shape == nil || s.shape.Open || len(s.shape.Samples) > 1 {
			return spelling{}, false
		}
	}
	s := e.spellings(text)[0]
	// Beyond printable ASCII, one character may take several runes.
	return s, !slices.ContainsFunc(s.runes, func(r rune) bool { return r != anyHexDigit && (r < ' ' || r > '~') })
}

func (e *Evaluation) textLength(v Value) Value {
	if IsLiteral(v.text) {
		e.spend(len(v.text) / 16)
		length, _ := stdlib.Strlen(cty.StringVal(v.text))
		return e.fromCty(length)
	}
	if s, ok := e.spelledAlike(v.text); ok {
		return e.int(len(s.runes))
	}
	length := e.opaque("length", v).symbol
	length.natural, length.notNull, length.notEmpty = true, true, e.Differ(v.text, "")
	return length.value()
}

func (c *call) substring(args []Value) Value {
	if args[0].kind != kindString || IsLiteral(args[0].text) {
		return c.callCty(stdlib.SubstrFunc, args)
	}
	text := args[0].text
	offset, offsetKnown := args[1].wholeNumber()
	length, lengthKnown := args[2].wholeNumber()
	if !offsetKnown || !lengthKnown {
		return c.unknown(args...)
	}
	// Counted from one end, the stand-ins at the other do not matter.
	if head, _, _ := cutToken(text); offset >= 0 && length > 0 && offset+length < len(head) {
		if _, plain := c.spelledAlike(head); plain {
			return c.cutFrom(c.String(head[offset:offset+length]), args[0], args)
		}
	}
	s, alike := c.spelledAlike(text)
	if tail := text[strings.LastIndexByte(text, ':')+1:]; !alike && offset < 0 {
		text = tail
		s, alike = c.spelledAlike(text)
	}
	if offset < 0 {
		offset += len(s.runes)
	}
	if !alike || offset < 0 || length == 0 {
		return c.unknown(args...)
	}
	start, end := min(offset, len(s.runes)), len(s.runes)
	if length > 0 {
		end = min(start+length, end)
	}
	if s.offsets[start] == insideToken || s.offsets[end] == insideToken {
		return c.unknown(args...)
	}
	return c.cutFrom(c.String(text[s.offsets[start]:s.offsets[end]]), args[0], args)
}

// format follows tokens through plain %s and %v, and leaves the rest to cty.
func (c *call) format(args []Value) Value {
	layout := args[0]
	if layout.kind != kindString || !IsLiteral(layout.text) {
		return c.callCty(stdlib.FormatFunc, args)
	}
	if parts, ok := c.plainFormat(layout.text, args[1:]); ok {
		return c.concatenate(parts, c.hop(hopCut)).marked(layout.trail)
	}
	size := 0
	for _, arg := range args {
		if arg.kind == kindString && IsLiteral(arg.text) && len(arg.text) < longestSymbolicText {
			// A verb may read this as a number, and print every digit.
			if n := c.toNumber(arg); n.kind == kindUnknown {
				return n
			}
		}
		size += len(arg.text)
	}
	verbs := strings.Count(layout.text, "%")
	if c.compile(`%[-+# 0]*\d*\.?\d{5,}`).MatchString(layout.text) || verbs*max(size, 10_000) > 16*maxTextSize {
		return c.tooMuchText()
	}
	c.spend(len(layout.text))
	return c.callCty(stdlib.FormatFunc, args)
}

func (c *call) plainFormat(layout string, args []Value) (parts []Value, ok bool) {
	for {
		literal, rest, found := strings.Cut(layout, "%")
		parts = append(parts, c.String(literal))
		switch {
		case !found:
			return parts, len(args) == 0
		case strings.HasPrefix(rest, "%"):
			parts = append(parts, c.String("%"))
		case len(args) == 0 || rest == "":
			return nil, false
		case (rest[0] == 's' || rest[0] == 'v') && (args[0].kind == kindString || args[0].kind == kindUnknown):
			parts, args = append(parts, args[0]), args[1:]
		case rest[0] == 's' || rest[0] == 'd':
			if _, whole := args[0].wholeNumber(); !whole {
				return nil, false
			}
			parts, args = append(parts, args[0]), args[1:]
		default:
			return nil, false
		}
		layout = rest[1:]
	}
}
