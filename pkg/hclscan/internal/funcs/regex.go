package funcs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// search compiles a function's pattern and runs it. If the pattern is invalid or the matches are not
// certain, the third result is set, and the function should return it.
func (c *call) search(expression string, subject symbolic.Value, limit int, args []symbolic.Value) (*shapematch.Pattern, shapematch.Matches, symbolic.Value) {
	if !shapematch.IsLiteral(expression) {
		return nil, nil, c.unknown(args...)
	}
	p := c.patterns.Compile(expression)
	if p == nil {
		return nil, nil, c.invalid("gets an invalid pattern")
	}
	found, sure := c.patterns.Find(p, symbolic.ScalarText(subject), limit)
	if !sure {
		return nil, nil, c.unknown(args...)
	}
	return p, found, symbolic.Value{}
}

// wordList matches the patterns that only list words, as ^(a|b)$ and ^a$|^b$ do.
var wordList = regexp.MustCompile(`^(\^\([\w-]+(\|[\w-]+)+\)\$|\^[\w-]+\$(\|\^[\w-]+\$)+)$`)

// regexOfWords tries each word of such a pattern for an unknown text, so that a
// validation written this way agrees with the comparisons elsewhere.
func regexOfWords(c *call, args []symbolic.Value) symbolic.Value {
	result := c.cutFrom(c.invalid("does not match"), args[1], args)
	for _, word := range strings.FieldsFunc(args[0].Text, func(r rune) bool { return strings.ContainsRune("^$()|", r) }) {
		text := c.String(word).WithTrail(args[1].Trail)
		result = c.Either(c.Equal(args[1], c.String(word)), regex(c, []symbolic.Value{args[0], text}), result)
	}
	return result
}

func regex(c *call, args []symbolic.Value) symbolic.Value {
	if subject := args[1]; subject.Kind == symbolic.KindUnknown && subject.Symbol.Kind() == configs.TypeString && wordList.MatchString(args[0].Text) {
		return regexOfWords(c, args)
	}
	p, found, result := c.search(symbolic.ScalarText(args[0]), args[1], 1, args)
	switch {
	case result.Node != nil:
		return result
	case len(found) == 0:
		return c.cutFrom(c.invalid("does not match"), args[1], args)
	}
	return c.cutFrom(c.captured(p, found[0], args), args[1], args)
}

func regexAll(c *call, args []symbolic.Value) symbolic.Value {
	p, found, result := c.search(symbolic.ScalarText(args[0]), args[1], -1, args)
	if result.Node != nil {
		return result
	}
	values := make([]symbolic.Value, len(found))
	for i, match := range found {
		values[i] = c.captured(p, match, append(slices.Clip(args), c.Int(i)))
	}
	return c.cutFrom(c.WithFailures(c.ListOf(values...)), args[1], args)
}

// captured is a match as Terraform gives it: the text, or its groups by position or by name.
func (c *call) captured(p *shapematch.Pattern, match []int, args []symbolic.Value) symbolic.Value {
	group := func(n int) symbolic.Value {
		start, end := match[2*n], match[2*n+1]
		switch {
		case start == shapematch.InsideToken || end == shapematch.InsideToken:
			return c.Symbols.UnknownResult("group", append(slices.Clip(args), c.Int(n))...).OfType(configs.TypeString)
		case start < 0:
			return c.Null()
		}
		return c.NormalizedString(symbolic.ScalarText(args[1])[start:end])
	}
	names := p.SubexpNames()[1:]
	if len(names) == 0 {
		return group(0)
	}
	var positional []symbolic.Item
	named := symbolic.NewMapBuilder(c.Context)
	for i, name := range names {
		if it := (symbolic.Item{Key: name, Lazy: symbolic.Ready(group(i + 1))}); name == "" {
			positional = append(positional, it)
		} else {
			named.Add(it)
		}
	}
	switch len(positional) {
	case 0:
		return named.Value(symbolic.FlavorStructural)
	case len(names):
		return c.List(symbolic.FlavorStructural, positional)
	}
	return c.invalid("gets both named and unnamed groups")
}

func replace(c *call, args []symbolic.Value) symbolic.Value {
	text, sought, replacement := symbolic.ScalarText(args[0]), symbolic.ScalarText(args[1]), symbolic.ScalarText(args[2])
	var p *shapematch.Pattern
	var found shapematch.Matches
	if len(sought) > 1 && sought[0] == '/' && sought[len(sought)-1] == '/' {
		var result symbolic.Value
		if p, found, result = c.search(sought[1:len(sought)-1], args[0], -1, args); result.Node != nil {
			return result
		}
	} else {
		sure := shapematch.IsLiteral(sought)
		if sure {
			found, sure = c.patterns.FindText(sought, text)
		}
		if !sure {
			return c.unknown(args...)
		}
	}
	// A token may hold a $, or continue the name after one.
	mayExpand := !shapematch.IsLiteral(replacement) && (c.Symbols.FreeSymbol(replacement) != nil || strings.Contains(replacement, "$"))
	if !found.KeepTokensWhole() || (p != nil && mayExpand) {
		return c.unknown(args...)
	}
	var out []byte
	from := 0
	for _, match := range found {
		out = append(out, text[from:match[0]]...)
		if len(out)+len(replacement)+strings.Count(replacement, "$")*(match[1]-match[0]) > symbolic.MaxTextSize {
			return c.TooMuchText()
		}
		if from = match[1]; p == nil {
			out = append(out, replacement...)
		} else {
			out = p.ExpandString(out, replacement, text, match)
		}
	}
	return c.cutFrom(c.NormalizedString(string(out)+text[from:]), args[0], args)
}
