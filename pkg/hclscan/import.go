package hclscan

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Import makes a value of one that the root named origin exported, with its
// history there. translate gives a text this evaluation's tokens in place of that root's.
func (e *Evaluation) Import(x Exported, origin string, translate func(text string) string) Value {
	return Value{importer{e, origin, translate}.value(x)}
}

type importer struct {
	e         *Evaluation
	origin    string
	translate func(string) string
}

func (im importer) value(x Exported) symbolic.Value {
	cx := im.e.values
	var v symbolic.Value
	switch {
	case x.Kind == Null:
		v = cx.Null()
	case !x.scalar.IsNull():
		v = cx.FromCty(x.scalar)
	case x.Kind == Collection:
		v = im.collection(x)
	case x.Kind == Unknown && x.Text == "":
		v = cx.Symbols.Uncomputed("in " + im.origin + ", " + x.Reason)
	default:
		v = cx.String(im.translate(x.Text))
	}
	v = v.WithMarks(&symbolic.Trail{Secret: x.secret, Defaulted: x.defaulted})
	for _, step := range x.steps {
		v = v.WithHop(symbolic.Trail{Hop: symbolic.HopImported, Name: step.Text, Expr: &hclsyntax.LiteralValueExpr{SrcRange: hclRange(step.Range)}})
	}
	if x.mayBeNull {
		return cx.Either(cx.Symbols.Atom(""), v, cx.Null())
	}
	return v
}

func (im importer) collection(x Exported) symbolic.Value {
	cx := im.e.values
	later := func(x Exported) *symbolic.Lazy { return symbolic.Later(func() symbolic.Value { return im.value(x) }) }
	if x.Entries == nil {
		items := make([]symbolic.Item, len(x.Elements))
		for i, element := range x.Elements {
			items[i].Lazy = later(element)
		}
		return cx.List(symbolic.FlavorUnsettled, items)
	}
	entries := symbolic.NewMapBuilder(cx)
	if x.Open {
		entries.AddUnknownRest("this part of the state of " + im.origin + " is known only after its apply")
	}
	for _, name := range slices.Sorted(maps.Keys(x.Entries)) {
		entries.Add(symbolic.Item{Key: name, Lazy: later(x.Entries[name])})
	}
	object := entries.Value(symbolic.FlavorUnsettled)
	object.Provided = true
	return object
}

func hclRange(at finding.Range) hcl.Range {
	return hcl.Range{
		Filename: at.File,
		Start:    hcl.Pos{Line: at.Line, Column: at.Column, Byte: at.StartByte},
		End:      hcl.Pos{Line: at.EndLine, Column: at.EndColumn, Byte: at.EndByte},
	}
}
