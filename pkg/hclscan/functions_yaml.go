package hclscan

import (
	"github.com/zclconf/go-cty/cty"

	yaml "github.com/zclconf/go-cty-yaml"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
)

// maxYAMLSteps keeps one text from using up the steps of its root.
const maxYAMLSteps = maxSteps / 8

// yamlEncode keeps its operand, as jsonEncode does.
func (c *call) yamlEncode(args []Value) Value {
	operand := args[0]
	return c.each(c.callCty(yaml.YAMLEncodeFunc, args), func(text Value) Value {
		// Calls may share the node, but each operand has its own history.
		n := *text.node
		n.encodes = &operand
		return Value{&n, text.trail}
	})
}

func (c *call) yamlDecode(args []Value) Value {
	whole := args[0]
	if encoded, ok := encodedIn(whole); ok {
		return c.asJSON(encoded)
	}
	if whole.kind == kindUnknown {
		return c.unknown(args...)
	}
	d, text, ok := c.newDocument(whole)
	if !ok {
		return c.uncomputed("cannot follow unknown values through this text")
	}
	work := ctyfuncs.YAMLWork(text)
	if work > maxYAMLSteps {
		return c.rejected(ctyfuncs.ErrTooCostly)
	}
	c.spend(work)
	decoded, err := ctyfuncs.YAMLDecode(maxElements).Call([]cty.Value{cty.StringVal(text)})
	if err != nil && d.tokens {
		// The real text may yet be valid.
		return c.uncomputed("cannot follow unknown values through this text")
	}
	if err != nil {
		return c.rejected(err)
	}
	f := c.newFaults()
	if c.freeSymbol(whole.text) != nil {
		f.mayFail("yamldecode", args...)
	}
	return f.or(d.fromYAML(decoded))
}

func (d document) fromYAML(v cty.Value) Value {
	e := d.e
	switch t := v.Type(); {
	case v.IsNull():
	case t == cty.String:
		return d.scalar(v.AsString())
	case t == cty.Number && !isOrdinary(v.AsBigFloat()):
		return e.Uncomputed(e.where() + "yamldecode() gives a number that is too large").marked(d.whole.trail)
	case t.IsObjectType():
		b := mapBuilder{e: e}
		for name, element := range v.Elements() {
			key := d.text(name.AsString())
			b.add(item{key: scalarText(key), keyTrail: key.trail, cell: e.delay(func() Value { return d.fromYAML(element) })})
		}
		return b.value(structural).marked(d.whole.trail)
	case t.IsTupleType():
		var items []item
		for _, element := range v.Elements() {
			items = append(items, item{cell: e.delay(func() Value { return d.fromYAML(element) })})
		}
		return e.list(structural, items).marked(d.whole.trail)
	}
	return e.fromCty(v).marked(d.whole.trail)
}

// scalar allows for YAML's lack of quotes: an unknown that was put in need not come back as a string.
func (d document) scalar(text string) Value {
	v := d.text(text)
	if v.kind != kindUnknown {
		return v
	}
	if part, ok := d.operand(d.whole, v.symbol.token); ok && part.encodes != nil {
		return d.e.asJSON(*part.encodes).marked(secretMark(d.whole.trail))
	}
	return v.symbol.origin().valueLike(v)
}
