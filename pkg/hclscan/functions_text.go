package hclscan

import (
	"net/url"
	"strings"
)

// cutFrom is a result that was computed from the text of subject.
func (c *call) cutFrom(result, subject Value, args []Value) Value {
	result = computed(result, c.hop(hopCut), subject)
	for _, arg := range args {
		result = result.marked(arg.trail)
	}
	return result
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
			token = c.opaque(c.name(), c.symbolAt(token).value()).ofType(typeString).symbol.token
		}
		out.WriteString(token)
	}
	return c.cutFrom(c.text(out.String()), v, nil)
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
		values[i] = c.text(piece)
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
