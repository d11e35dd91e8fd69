package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// scope is where an expression is evaluated: a module instance, and the names
// that loops have bound.
type scope struct {
	module *instance
	name   string
	value  *cell
	outer  *scope
	// many is set inside a loop's pass that stands for several.
	many bool
	// templates counts the calls of templatefile and templatestring that this is inside.
	templates int
}

func (s *scope) bind(name string, value *cell) *scope {
	return &scope{module: s.module, name: name, value: value, outer: s, many: s.many, templates: s.templates}
}

func (s *scope) find(name string) *cell {
	for ; s.outer != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

func (s *scope) hop(kind hopKind, expr hclsyntax.Expression) trail {
	return trail{hop: kind, expr: expr, module: s.module}
}

func (e *Evaluation) later(expr hclsyntax.Expression, s *scope) *cell {
	return e.delay(func() Value { return e.bounded(expr, s) })
}

func (e *Evaluation) eval(expr hclsyntax.Expression, s *scope) Value {
	outer := e.at
	// A catalog description is no place to send a user.
	if !s.module.call.described {
		e.at, e.last = expr, expr
	}
	e.descend()
	if e.options.FindReaders {
		e.markOperands(expr)
	}
	v := e.evalKind(expr, s)
	if e.options.FindReaders {
		e.observeOperand(expr, v)
	}
	e.depth--
	e.at = outer
	return v
}

func (e *Evaluation) evalKind(expr hclsyntax.Expression, s *scope) Value {
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.fromCty(x.Val).then(s.hop(hopLiteral, x))
	case *hclsyntax.TemplateExpr:
		return e.template(x, s)
	case *hclsyntax.TemplateWrapExpr:
		return e.eval(x.Wrapped, s)
	case *hclsyntax.TemplateJoinExpr:
		return e.join("", e.eval(x.Tuple, s), s.hop(hopCut, x))
	case *hclsyntax.ParenthesesExpr:
		return e.eval(x.Expression, s)
	case *hclsyntax.ScopeTraversalExpr:
		v, rest := e.resolve(x.Traversal, s)
		return e.traverse(v, rest, s.hop(hopReference, x))
	case *hclsyntax.RelativeTraversalExpr:
		return e.traverse(e.eval(x.Source, s), x.Traversal, s.hop(hopReference, x))
	case *hclsyntax.AnonSymbolExpr:
		return e.force(s.find(splatElement))
	case *hclsyntax.IndexExpr:
		return e.eachOf([]Value{e.eval(x.Collection, s), e.eval(x.Key, s)}, func(v []Value) Value {
			return e.index(v[0], v[1]).then(picked(s.hop(hopIndex, x), v[0], v[1].text))
		})
	case *hclsyntax.SplatExpr:
		return e.splat(x, s)
	case *hclsyntax.ForExpr:
		return e.comprehension(x, s)
	case *hclsyntax.ConditionalExpr:
		return e.conditional(x, s)
	case *hclsyntax.UnaryOpExpr:
		return e.unary(x, s)
	case *hclsyntax.BinaryOpExpr:
		return e.binary(x, s)
	case *hclsyntax.FunctionCallExpr:
		return e.callFunction(x, s)
	case *hclsyntax.TupleConsExpr:
		items := make([]item, len(x.Exprs))
		for i, element := range x.Exprs {
			items[i].cell = e.later(element, s)
		}
		return e.settled(e.list(structural, items))
	case *hclsyntax.ObjectConsExpr:
		return e.object(x, s)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(x.Wrapped); name != "" && !x.ForceNonLiteral {
			return e.text(outside(name))
		}
		return e.eval(x.Wrapped, s)
	}
	return e.Uncomputed(e.where() + "this kind of expression is not evaluated")
}

// picked notes on a hop which attribute it took from which object.
func picked(hop trail, from Value, name string) trail {
	if from.kind == kindMap {
		hop.from, hop.name = from.node, name
	}
	return hop
}

// traverse follows attributes and literal indexes from v.
func (e *Evaluation) traverse(v Value, steps hcl.Traversal, hop trail) Value {
	if len(steps) == 0 {
		return v.then(hop)
	}
	for i, step := range steps {
		v = e.each(v, func(from Value) Value {
			var result Value
			var name string
			switch step := step.(type) {
			case hcl.TraverseAttr:
				name = cty.NormalizeString(outside(step.Name))
				result = e.attribute(from, name)
			case hcl.TraverseIndex:
				key := e.fromCty(step.Key)
				result, name = e.index(from, key), key.text
			}
			if i < len(steps)-1 {
				return result
			}
			return result.then(picked(hop, from, name))
		})
	}
	return v
}

func (e *Evaluation) conditional(x *hclsyntax.ConditionalExpr, s *scope) Value {
	f := e.newFaults()
	test := f.test(always, e.eval(x.Condition, s))
	c := chooser{e: e}
	if test.yes != never {
		c.add(test.yes, e.branch(x.TrueResult, x.FalseResult, s))
	}
	if test.no != never {
		c.add(test.no, e.branch(x.FalseResult, x.TrueResult, s))
	}
	if e.strict || len(c.options) == 0 {
		c.add(f.when, f.first)
	}
	return c.value().marked(test.marks)
}

// branch evaluates one side of a conditional. Terraform gives both sides one
// type; without evaluating the other, only a written string can have a say.
func (e *Evaluation) branch(taken, other hclsyntax.Expression, s *scope) Value {
	v := e.eval(taken, s)
	if _, isString := other.(*hclsyntax.TemplateExpr); isString && v.kind != kindString {
		return e.toString(v)
	}
	return e.unsettle(v)
}

func (e *Evaluation) object(x *hclsyntax.ObjectConsExpr, s *scope) Value {
	f := e.newFaults()
	b := mapBuilder{e: e}
	b.contents.items = make([]item, 0, len(x.Items))
	for _, entry := range x.Items {
		value := e.later(entry.ValueExpr, s)
		if e.strict {
			// This fails even if a later entry replaces it.
			f.sound(always, value.value)
		}
		for _, key := range f.keys(always, e.eval(entry.KeyExpr, s)) {
			key.cell = value
			b.add(key)
		}
	}
	return f.or(b.value(structural))
}

// keys makes an item, still without a value, for each text that a key may be.
func (f *faults) keys(when formula, key Value) []item {
	var items []item
	for _, o := range f.sound(when, f.e.toString(key)) {
		if o.value.kind == kindNull {
			f.add(o.when, f.e.fail("a key is null").marked(o.value.trail))
			continue
		}
		f.unlessNull(o)
		items = append(items, item{when: o.when, key: scalarText(o.value), keyTrail: o.value.trail})
	}
	return items
}
