package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// later puts off evaluating an element until something reads it.
func (e *Evaluation) later(expr hclsyntax.Expression, s *scope) *symbolic.Lazy {
	return e.values.Delay(func() symbolic.Value { return e.bounded(expr, s) })
}

// eval evaluates an expression. It does the bookkeeping that all kinds share, and leaves the rest to
// evalKind.
func (e *Evaluation) eval(expr hclsyntax.Expression, s *scope) symbolic.Value {
	outer := e.meter.At
	// Messages point at meter.At, and the user cannot open a catalog description.
	if !s.module.call.Described {
		e.meter.At, e.meter.Last = expr, expr
	}
	e.meter.Descend()
	if e.readers != nil {
		e.readers.markOperands(expr)
	}
	v := e.evalKind(expr, s)
	e.values.PlaceAbsences(v, expr, &s.module.frame)
	if e.readers != nil {
		e.readers.observeOperand(expr, v)
	}
	e.meter.Ascend()
	e.meter.At = outer
	return v
}

func (e *Evaluation) evalKind(expr hclsyntax.Expression, s *scope) symbolic.Value {
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.values.FromCty(x.Val).WithHop(s.Hop(symbolic.HopLiteral, x))
	case *hclsyntax.TemplateExpr:
		return e.template(x, s)
	case *hclsyntax.TemplateWrapExpr:
		return e.eval(x.Wrapped, s)
	case *hclsyntax.TemplateJoinExpr:
		return e.values.Join("", e.eval(x.Tuple, s), s.Hop(symbolic.HopCut, x))
	case *hclsyntax.ParenthesesExpr:
		return e.eval(x.Expression, s)
	case *hclsyntax.ScopeTraversalExpr:
		v, rest := e.resolve(x.Traversal, s)
		return e.traverse(v, rest, s.Hop(symbolic.HopReference, x))
	case *hclsyntax.RelativeTraversalExpr:
		return e.traverse(e.eval(x.Source, s), x.Traversal, s.Hop(symbolic.HopReference, x))
	case *hclsyntax.AnonSymbolExpr:
		return e.values.Force(s.find(splatElement))
	case *hclsyntax.IndexExpr:
		return e.values.MapCombinations([]symbolic.Value{e.eval(x.Collection, s), e.eval(x.Key, s)}, func(v []symbolic.Value) symbolic.Value {
			return e.values.Index(v[0], v[1]).WithHop(symbolic.Picked(s.Hop(symbolic.HopIndex, x), v[0], v[1].Text))
		})
	case *hclsyntax.SplatExpr:
		return e.splat(x, s)
	case *hclsyntax.ForExpr:
		return e.forExpression(x, s)
	case *hclsyntax.ConditionalExpr:
		return e.conditional(x, s)
	case *hclsyntax.UnaryOpExpr:
		return e.unary(x, s)
	case *hclsyntax.BinaryOpExpr:
		return e.binary(x, s)
	case *hclsyntax.FunctionCallExpr:
		return e.functions.Call(x, s)
	case *hclsyntax.TupleConsExpr:
		items := make([]symbolic.Item, len(x.Exprs))
		for i, element := range x.Exprs {
			items[i].Lazy = e.later(element, s)
		}
		return e.values.WithFailures(e.values.List(symbolic.FlavorStructural, items))
	case *hclsyntax.ObjectConsExpr:
		return e.object(x, s)
	case *hclsyntax.ObjectConsKeyExpr:
		return e.eval(x.Wrapped, s)
	}
	return e.symbols.Uncomputed(e.meter.Where() + "this kind of expression is not evaluated")
}

// traverse follows attributes and literal indexes from v.
func (e *Evaluation) traverse(v symbolic.Value, steps hcl.Traversal, hop symbolic.Trail) symbolic.Value {
	if len(steps) == 0 {
		return v.WithHop(hop)
	}
	for i, step := range steps {
		v = e.values.Map(v, func(from symbolic.Value) symbolic.Value {
			var result symbolic.Value
			var name string
			switch step := step.(type) {
			case hcl.TraverseAttr:
				name = cty.NormalizeString(configs.SanitizeUTF8(step.Name))
				result = e.values.Attribute(from, name)
			case hcl.TraverseIndex:
				key := e.values.FromCty(step.Key)
				result, name = e.values.Index(from, key), key.Text
			}
			if i < len(steps)-1 {
				return result
			}
			return result.WithHop(symbolic.Picked(hop, from, name))
		})
	}
	return v
}

func (e *Evaluation) conditional(x *hclsyntax.ConditionalExpr, s *scope) symbolic.Value {
	f := e.values.NewFailureSet()
	test := f.Test(logic.Always, e.eval(x.Condition, s))
	c := symbolic.NewChooser(e.values)
	if test.Yes != logic.Never {
		c.Add(test.Yes, e.branch(x.TrueResult, x.FalseResult, s))
	}
	if test.No != logic.Never {
		c.Add(test.No, e.branch(x.FalseResult, x.TrueResult, s))
	}
	if e.values.InTry || len(c.Options) == 0 {
		c.Add(f.When, f.First)
	}
	return c.Value().WithMarks(test.Marks)
}

// branch evaluates one side of a conditional. Terraform converts both sides to one type. The other side is
// not evaluated here, so it forces a conversion only if it is visibly a string.
func (e *Evaluation) branch(taken, other hclsyntax.Expression, s *scope) symbolic.Value {
	v := e.eval(taken, s)
	if _, isString := other.(*hclsyntax.TemplateExpr); isString && v.Kind != symbolic.KindString {
		return e.values.ToString(v)
	}
	return e.values.Unsettle(v)
}

func (e *Evaluation) object(x *hclsyntax.ObjectConsExpr, s *scope) symbolic.Value {
	f := e.values.NewFailureSet()
	b := symbolic.NewMapBuilder(e.values)
	b.Expect(len(x.Items))
	for _, entry := range x.Items {
		value := e.later(entry.ValueExpr, s)
		if e.values.InTry {
			// This fails even if a later entry replaces it.
			f.Succeeding(logic.Always, value.Value)
		}
		if name := keywordOf(entry.KeyExpr); name != "" {
			b.Add(symbolic.Item{Key: name, Lazy: value})
			continue
		}
		for _, key := range f.Keys(logic.Always, e.eval(entry.KeyExpr, s)) {
			key.Lazy = value
			b.Add(key)
		}
	}
	return f.OrValue(b.Value(symbolic.FlavorStructural))
}

// keywordOf is the name of an object's entry if that is written as a bare word, and otherwise empty.
func keywordOf(key hclsyntax.Expression) string {
	if x, ok := key.(*hclsyntax.ObjectConsKeyExpr); ok && !x.ForceNonLiteral {
		return cty.NormalizeString(configs.SanitizeUTF8(hcl.ExprAsKeyword(x.Wrapped)))
	}
	return ""
}

func (e *Evaluation) template(x *hclsyntax.TemplateExpr, s *scope) symbolic.Value {
	if len(x.Parts) == 0 {
		return e.values.String("").WithHop(s.Hop(symbolic.HopLiteral, x))
	}
	parts := make([]symbolic.Value, len(x.Parts))
	written := 0
	for i, part := range x.Parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok {
			parts[i] = e.values.FromCty(literal.Val)
			written++
		} else {
			parts[i] = e.values.Insertable(e.eval(part, s))
		}
	}
	hop := s.Hop(symbolic.HopCut, x)
	if written == len(parts) {
		hop.Hop = symbolic.HopLiteral
		if written == 1 && parts[0].Kind == symbolic.KindString {
			return parts[0].WithHop(hop)
		}
	}
	return e.values.MapCombinations(parts, func(parts []symbolic.Value) symbolic.Value { return e.values.Concatenate(parts, hop) })
}
