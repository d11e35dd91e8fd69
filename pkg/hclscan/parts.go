package hclscan

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Part is a leaf of a value: a text, an unknown, a whole resource or a failure. Numbers and booleans are
// left out. So are null and the empty text, unless they come from a root variable's default, which the
// user may replace.
type Part struct {
	// Path has the keys of the maps around it. They may hold tokens and secrets.
	Path []string
	// Text is the text, or an unknown's token.
	Text    string
	IsBlank bool

	e     *Evaluation
	value symbolic.Value
	// argument is the expression that is charged for the steps of searching the part.
	argument hclsyntax.Expression
	// tooCostly marks the one part of a value that could not be taken apart.
	tooCostly bool
}

// Parts takes the value apart. What was encoded as JSON counts as it was before.
func (a Alternative) Parts() []Part {
	var argument hclsyntax.Expression
	if a.field != nil {
		argument = a.field.argument
	}
	if a.Kind == Null && a.Default == "" {
		return nil
	}
	return a.e.partsOf(argument, func() symbolic.Value { return a.value })
}

func (e *Evaluation) partsOf(argument hclsyntax.Expression, value func() symbolic.Value) []Part {
	parts := symbolic.AsTask(e.values, argument, func() []Part { return e.appendParts(nil, nil, value()) }, func(unknown symbolic.Value) []Part {
		return []Part{{Text: unknown.Symbol.Token, e: e, value: unknown, tooCostly: true}}
	})
	for i := range parts {
		parts[i].argument = argument
	}
	return parts
}

func (e *Evaluation) appendParts(parts []Part, path []string, v symbolic.Value) []Part {
	e.meter.Descend()
	for _, o := range e.values.Branches(v) {
		switch v := o.Value; {
		case v.Encodes != nil:
			parts = e.appendParts(parts, path, *v.Encodes)
		case v.Contents != nil:
			for _, it := range v.Items {
				inner := path
				if v.Kind == symbolic.KindMap {
					inner = append(slices.Clip(path), it.Key)
					if it.KeyTrail != nil {
						parts = e.appendParts(parts, nil, e.values.String(it.Key))
					}
				}
				parts = e.appendParts(parts, inner, e.values.Force(it.Lazy))
			}
		case v.TypeKind() == configs.TypeBool || v.TypeKind() == configs.TypeNumber:
		case v.Kind == symbolic.KindNull || (v.Kind == symbolic.KindString && v.Text == ""):
			if v.Trail != nil && v.Trail.Defaulted != nil {
				parts = append(parts, Part{Path: path, IsBlank: true, e: e, value: v})
			}
		case v.Kind == symbolic.KindFailure:
			parts = append(parts, Part{Path: path, e: e, value: v})
		default:
			parts = append(parts, Part{Path: path, Text: symbolic.ScalarText(v), e: e, value: v})
		}
	}
	e.meter.Ascend()
	return parts
}
