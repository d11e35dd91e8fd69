package funcs

import (
	"net/url"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// cutFrom gives result the history of subject, whose text it was computed from, and the marks of args.
func (c *call) cutFrom(result, subject symbolic.Value, args []symbolic.Value) symbolic.Value {
	result = symbolic.Computed(result, c.hop(symbolic.HopCut), subject)
	for _, arg := range args {
		result = result.WithMarks(arg.Trail)
	}
	return result
}

// mapLiterals changes the literal parts of a text in a way that leaves stand-ins as they are.
func (c *call) mapLiterals(v symbolic.Value, change func(string) string) symbolic.Value {
	text := symbolic.ScalarText(v)
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = shapematch.CutToken(text)
		out.WriteString(change(literal))
		if token != "" && c.Symbols.SymbolAt(token).Shape == nil {
			token = c.Symbols.UnknownResult(c.name(), c.Symbols.SymbolAt(token).Value()).OfType(configs.TypeString).Symbol.Token
		}
		out.WriteString(token)
	}
	return c.cutFrom(c.NormalizedString(out.String()), v, nil)
}

func lowerCase(c *call, args []symbolic.Value) symbolic.Value {
	return c.mapLiterals(args[0], strings.ToLower)
}
func urlEncode(c *call, args []symbolic.Value) symbolic.Value {
	return c.mapLiterals(args[0], url.QueryEscape)
}

func split(c *call, args []symbolic.Value) symbolic.Value {
	separator, text := symbolic.ScalarText(args[0]), symbolic.ScalarText(args[1])
	if !shapematch.IsLiteral(separator) || (separator == "" && !shapematch.IsLiteral(text)) {
		return c.unknownPieces(args)
	}
	var pieces []string
	if separator == "" {
		c.Spend(len(text))
		pieces = strings.Split(text, "")
	} else {
		found, sure := c.patterns.FindText(separator, text)
		if !sure || !found.KeepTokensWhole() {
			return c.unknownPieces(args)
		}
		from := 0
		for _, match := range found {
			pieces, from = append(pieces, text[from:match[0]]), match[1]
		}
		pieces = append(pieces, text[from:])
	}
	values := make([]symbolic.Value, len(pieces))
	for i, piece := range pieces {
		values[i] = c.NormalizedString(piece)
	}
	return c.cutFrom(c.ListOf(values...), args[1], args)
}

// unknownPieces is a split that cannot be followed. It still has a first piece, and no piece is null.
func (c *call) unknownPieces(args []symbolic.Value) symbolic.Value {
	pieces := c.Symbols.UnknownResult("split", args...)
	s := pieces.Symbol
	s.NotNull, s.NotEmpty, s.Type = true, args[0].Text != "", &configs.Type{Kind: configs.TypeList, Element: &configs.Type{Kind: configs.TypeString}}
	s.HasNoNulls = true
	return pieces.WithHop(c.hop(symbolic.HopCut))
}
