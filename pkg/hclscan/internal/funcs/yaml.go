package funcs

import (
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// maxYAMLSteps keeps one text from using up the steps of its root.
const maxYAMLSteps = budget.MaxSteps / 8

// yamlEncode keeps its operand, as jsonEncode does.
func yamlEncode(c *call, args []symbolic.Value) symbolic.Value {
	operand := args[0]
	return c.Map(c.callCty(yaml.YAMLEncodeFunc, args), func(text symbolic.Value) symbolic.Value {
		// Calls may share the node, but each operand has its own history.
		n := *text.Node
		n.Encodes = &operand
		return symbolic.Value{Node: &n, Trail: text.Trail}
	})
}

func yamlDecode(c *call, args []symbolic.Value) symbolic.Value {
	whole := args[0]
	if encoded, ok := encodedIn(whole); ok {
		return asJSON(c.Context, encoded)
	}
	if whole.Kind == symbolic.KindUnknown {
		return c.unknown(args...)
	}
	d, text, ok := newDocument(c.Context, whole)
	if !ok {
		return c.uncomputed("cannot follow unknown values through this text")
	}
	work := ctyfuncs.YAMLWork(text)
	if work > maxYAMLSteps {
		return c.rejected(ctyfuncs.ErrTooCostly)
	}
	c.Spend(work)
	decoded, err := ctyfuncs.YAMLDecode(symbolic.MaxElements).Call([]cty.Value{cty.StringVal(text)})
	if err != nil && d.tokens {
		// The real text may yet be valid.
		return c.uncomputed("cannot follow unknown values through this text")
	}
	if err != nil {
		return c.rejected(err)
	}
	f := c.NewFailureSet()
	if c.Symbols.FreeSymbol(whole.Text) != nil {
		f.MayFail("yamldecode", args...)
	}
	return f.OrValue(d.fromYAML(decoded))
}

func (d document) fromYAML(v cty.Value) symbolic.Value {
	cx := d.cx
	switch t := v.Type(); {
	case v.IsNull():
	case t == cty.String:
		return d.scalar(v.AsString())
	case t == cty.Number && !symbolic.IsOrdinary(v.AsBigFloat()):
		return cx.Symbols.Uncomputed(cx.Where() + "yamldecode() gives a number that is too large").WithMarks(d.whole.Trail)
	case t.IsObjectType():
		b := symbolic.NewMapBuilder(cx)
		for name, element := range v.Elements() {
			key := d.text(name.AsString())
			b.Add(symbolic.Item{Key: symbolic.ScalarText(key), KeyTrail: key.Trail, Lazy: cx.Delay(func() symbolic.Value { return d.fromYAML(element) })})
		}
		return b.Value(symbolic.FlavorStructural).WithMarks(d.whole.Trail)
	case t.IsTupleType():
		var items []symbolic.Item
		for _, element := range v.Elements() {
			items = append(items, symbolic.Item{Lazy: cx.Delay(func() symbolic.Value { return d.fromYAML(element) })})
		}
		return cx.List(symbolic.FlavorStructural, items).WithMarks(d.whole.Trail)
	}
	return cx.FromCty(v).WithMarks(d.whole.Trail)
}

// scalar is text for a YAML value. YAML needs no quotes, so an unknown that a template put in may come
// back as a number or a bool, and loses its string type.
func (d document) scalar(text string) symbolic.Value {
	v := d.text(text)
	if v.Kind != symbolic.KindUnknown {
		return v
	}
	if part, ok := d.operand(d.whole, v.Symbol.Token); ok && part.Encodes != nil {
		return asJSON(d.cx, *part.Encodes).WithMarks(secretMark(d.whole.Trail))
	}
	return v.Symbol.Origin().ValueLike(v)
}
