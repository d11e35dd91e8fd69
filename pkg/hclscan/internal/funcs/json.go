package funcs

import (
	"encoding/json"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// jsonEncode keeps its operand, so that the structure can be had back even if
// the text is not known.
func jsonEncode(c *call, args []symbolic.Value) symbolic.Value {
	operand := args[0]
	var text strings.Builder
	var result symbolic.Value
	if c.writeJSON(&text, operand) {
		result = c.NormalizedString(text.String())
	}
	if text.Len() > symbolic.MaxTextSize {
		return c.TooMuchText()
	}
	if result.Node == nil {
		s := c.Symbols.UnknownResult("jsonencode", operand).OfType(configs.TypeString).Symbol
		s.NotEmpty = true
		// Calls share the symbol, but each operand has its own history.
		result = symbolic.Value{Node: &symbolic.Node{Kind: symbolic.KindUnknown, Symbol: s}}
	} else if c.holdsSecret(operand) {
		result = result.Secret()
	}
	result.Encodes = &operand
	return result
}

// writeJSON reports whether the whole text is known.
func (c *Caller) writeJSON(out *strings.Builder, v symbolic.Value) bool {
	c.Descend()
	defer func() { c.Ascend() }()
	switch {
	case out.Len() > symbolic.MaxTextSize:
		return false
	case v.Kind == symbolic.KindNull:
		out.WriteString("null")
	case v.Kind == symbolic.KindString:
		return c.writeJSONString(out, v.Text)
	case v.IsScalar():
		out.WriteString(symbolic.ScalarText(v))
	case !v.Listable():
		return false
	default:
		brackets := "[]"
		if v.Kind == symbolic.KindMap {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, it := range c.Ordered(v) {
			if i > 0 {
				out.WriteByte(',')
			}
			if v.Kind == symbolic.KindMap {
				c.writeJSONString(out, it.Key)
				out.WriteByte(':')
			}
			if !c.writeJSON(out, c.Force(it.Lazy)) {
				return false
			}
		}
		out.WriteByte(brackets[1])
	}
	return true
}

func (c *Caller) writeJSONString(out *strings.Builder, text string) bool {
	if c.Symbols.FreeSymbol(text) != nil {
		return false
	}
	c.Spend(len(text) / budget.BytesPerStep)
	out.WriteByte('"')
	for text != "" {
		var literal, token string
		literal, token, text = shapematch.CutToken(text)
		quoted, _ := json.Marshal(literal) // A string always encodes.
		out.Write(quoted[1 : len(quoted)-1])
		out.WriteString(token)
	}
	out.WriteByte('"')
	return true
}

func jsonDecode(c *call, args []symbolic.Value) symbolic.Value {
	if v, ok := DecodeJSON(c.Context, args[0]); ok {
		f := c.NewFailureSet()
		if c.Symbols.FreeSymbol(args[0].Text) != nil {
			// The unknown text may hold a quote.
			f.MayFail("jsondecode", args...)
		}
		return f.OrValue(v)
	}
	if args[0].Kind == symbolic.KindString {
		return c.uncomputed("cannot follow unknown values through this text")
	}
	return c.unknown(args...)
}

// DecodeJSON reports whether anything is known of the result.
func DecodeJSON(cx *symbolic.Context, v symbolic.Value) (symbolic.Value, bool) {
	if encoded, ok := encodedIn(v); ok {
		return asJSON(cx, encoded), true
	}
	switch {
	case v.Kind == symbolic.KindUnknown:
		return symbolic.Value{}, false
	case !v.IsScalar():
		return cx.Fail("JSON text is needed here").WithMarks(v.Trail), true
	}
	doc, text, ok := newDocument(cx, v)
	if !ok {
		return symbolic.Value{}, false
	}
	d := jsonReader{document: doc}
	cx.Spend(len(text) / 16)
	if err := source.GuardJSON("the JSON text", []byte(text)); err != nil {
		return cx.GiveUp(err.Error()), true
	}
	if !json.Valid([]byte(text)) {
		// With tokens, the real text may yet be valid.
		return cx.Fail("the text is not valid JSON").WithMarks(v.Trail), !d.tokens
	}
	d.Decoder = json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	return d.value(), true
}

// asJSON is v as it comes back from JSON, where a set has become a tuple.
func asJSON(cx *symbolic.Context, v symbolic.Value) symbolic.Value {
	return cx.Map(v, func(v symbolic.Value) symbolic.Value {
		if v.Kind == symbolic.KindUnknown && v.Symbol.Kind() == configs.TypeSet {
			return cx.Symbols.View(v.Symbol, &configs.Type{Kind: configs.TypeList, Element: v.Symbol.Type.Element}).ValueLike(v)
		}
		if v.Contents == nil {
			return v
		}
		cx.Spend(len(v.Items))
		n := *v.Node
		n.Flavor, n.Contents = symbolic.FlavorStructural, &symbolic.Contents{Items: make([]symbolic.Item, len(v.Items)), Index: v.Index}
		for i, it := range v.Items {
			n.Items[i] = it
			n.Items[i].Lazy = symbolic.Later(func() symbolic.Value { return asJSON(cx, cx.Force(it.Lazy)) })
		}
		return symbolic.Value{Node: &n, Trail: v.Trail}
	})
}

// jsonReader reads text that is known to be valid.
type jsonReader struct {
	*json.Decoder
	document
}

func (d jsonReader) value() symbolic.Value {
	cx := d.cx
	cx.Spend(1)
	token, _ := d.Token()
	switch token := token.(type) {
	case string:
		return d.text(token)
	case bool:
		return cx.Bool(token).WithMarks(d.whole.Trail)
	case json.Number:
		return cx.ToNumber(cx.String(token.String())).WithMarks(d.whole.Trail)
	case json.Delim:
		var items []symbolic.Item
		b := symbolic.NewMapBuilder(cx)
		for d.More() {
			if token == '[' {
				items = append(items, symbolic.Item{Lazy: symbolic.Ready(d.value())})
			} else {
				key := d.value()
				b.Add(symbolic.Item{Key: symbolic.ScalarText(key), KeyTrail: key.Trail, Lazy: symbolic.Ready(d.value())})
			}
		}
		_, _ = d.Token()
		if token == '[' {
			return cx.List(symbolic.FlavorStructural, items).WithMarks(d.whole.Trail)
		}
		return b.Value(symbolic.FlavorStructural).WithMarks(d.whole.Trail)
	}
	return cx.Null().WithMarks(d.whole.Trail)
}
