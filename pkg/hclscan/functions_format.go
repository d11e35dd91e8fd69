package hclscan

import (
	"strings"

	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// format follows tokens through plain %s and %v, and leaves the rest to cty.
func (c *call) format(args []Value) Value {
	layout := args[0]
	if layout.kind != kindString || !IsLiteral(layout.text) {
		return c.callCty(stdlib.FormatFunc, args)
	}
	if parts, ok := c.plainFormat(layout.text, args[1:]); ok {
		return c.eachOf(parts, func(parts []Value) Value { return c.concatenate(parts, c.hop(hopCut)) }).marked(layout.trail)
	}
	size := 0
	for _, arg := range args {
		if arg.kind == kindString && IsLiteral(arg.text) && len(arg.text) < longestSymbolicText {
			// A verb may read this as a number, and print every digit.
			if n := c.toNumber(arg); n.kind == kindUnknown || n.kind == kindChoice {
				return c.unknown(args...)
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
		parts = append(parts, c.text(literal))
		switch {
		case !found:
			return parts, len(args) == 0
		case strings.HasPrefix(rest, "%"):
			parts = append(parts, c.text("%"))
		case len(args) == 0 || rest == "":
			return nil, false
		case rest[0] == 'v' && args[0].kind == kindUnknown && (!args[0].symbol.notNull || args[0].typeKind() != typeString):
			// This verb also spells null and collections.
			parts, args = append(parts, c.opaque("%v", args[0]).ofType(typeString)), args[1:]
		case (rest[0] == 's' || rest[0] == 'v') && (args[0].kind == kindString || args[0].kind == kindUnknown):
			parts, args = append(parts, c.insertable(args[0])), args[1:]
		case rest[0] == 's' || rest[0] == 'd':
			if n, whole := args[0].wholeNumber(); !whole || (n == 0 && args[0].number.Signbit()) {
				return nil, false
			}
			parts, args = append(parts, args[0]), args[1:]
		default:
			return nil, false
		}
		layout = rest[1:]
	}
}
