package hclscan

import (
	"slices"
	"strings"
)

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
			return c.opaque("group", append(slices.Clip(args), c.int(n))...).ofType(typeString)
		case start < 0:
			return c.Null()
		}
		return c.text(scalarText(args[1])[start:end])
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
	// A token may hold a $, or continue the name after one.
	mayExpand := !IsLiteral(replacement) && (c.freeSymbol(replacement) != nil || strings.Contains(replacement, "$"))
	if !found.keepTokensWhole() || (p != nil && mayExpand) {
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
	return c.cutFrom(c.text(string(out)+text[from:]), args[0], args)
}
