package funcs

import (
	"strings"

	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// formatText follows tokens through plain %s and %v, and leaves the rest to cty.
func formatText(c *call, args []symbolic.Value) symbolic.Value {
	layout := args[0]
	if layout.Kind != symbolic.KindString || !shapematch.IsLiteral(layout.Text) {
		return c.callCty(stdlib.FormatFunc, args)
	}
	if parts, ok := c.plainFormat(layout.Text, args[1:]); ok {
		return c.MapCombinations(parts, func(parts []symbolic.Value) symbolic.Value { return c.Concatenate(parts, c.hop(symbolic.HopCut)) }).WithMarks(layout.Trail)
	}
	size := 0
	for _, arg := range args {
		if arg.Kind == symbolic.KindString && shapematch.IsLiteral(arg.Text) && len(arg.Text) < shapematch.LongestSymbolicText {
			// A verb may read this as a number, and print every digit.
			if n := c.ToNumber(arg); n.Kind == symbolic.KindUnknown || n.Kind == symbolic.KindChoice {
				return c.unknown(args...)
			}
		}
		size += len(arg.Text)
	}
	verbs := strings.Count(layout.Text, "%")
	if c.patterns.Compile(`%[-+# 0]*\d*\.?\d{5,}`).MatchString(layout.Text) || verbs*max(size, 10_000) > 16*symbolic.MaxTextSize {
		return c.TooMuchText()
	}
	c.Spend(len(layout.Text))
	return c.callCty(stdlib.FormatFunc, args)
}

func (c *call) plainFormat(layout string, args []symbolic.Value) (parts []symbolic.Value, ok bool) {
	for {
		literal, rest, found := strings.Cut(layout, "%")
		parts = append(parts, c.NormalizedString(literal))
		switch {
		case !found:
			return parts, len(args) == 0
		case strings.HasPrefix(rest, "%"):
			parts = append(parts, c.NormalizedString("%"))
		case len(args) == 0 || rest == "":
			return nil, false
		case rest[0] == 'v' && args[0].Kind == symbolic.KindUnknown && (!args[0].Symbol.NotNull || args[0].TypeKind() != configs.TypeString):
			// This verb also spells null and collections.
			parts, args = append(parts, c.Symbols.UnknownResult("%v", args[0]).OfType(configs.TypeString)), args[1:]
		case (rest[0] == 's' || rest[0] == 'v') && (args[0].Kind == symbolic.KindString || args[0].Kind == symbolic.KindUnknown):
			parts, args = append(parts, c.Insertable(args[0])), args[1:]
		case rest[0] == 's' || rest[0] == 'd':
			if n, whole := args[0].WholeNumber(); !whole || (n == 0 && args[0].Number.Signbit()) {
				return nil, false
			}
			parts, args = append(parts, args[0]), args[1:]
		default:
			return nil, false
		}
		layout = rest[1:]
	}
}
