package hclscan

import (
	"math/big"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func (e *Evaluation) unary(x *hclsyntax.UnaryOpExpr, s *scope) Value {
	operand := e.eval(x.Val, s)
	if x.Op == hclsyntax.OpLogicalNot {
		f := e.newFaults()
		test := f.test(always, operand)
		return f.decide(verdict{yes: test.no, no: test.yes, marks: test.marks})
	}
	return e.each(e.toNumber(operand), func(v Value) Value {
		switch v.kind {
		case kindNumber:
			return e.number(new(big.Float).Neg(v.number)).marked(v.trail)
		case kindUnknown:
			return e.mayFail(e.opaque("-", v).ofType(typeNumber))
		}
		return e.fail("an operand is null").marked(v.trail)
	})
}

func (e *Evaluation) binary(x *hclsyntax.BinaryOpExpr, s *scope) Value {
	if x.Op == hclsyntax.OpLogicalAnd || x.Op == hclsyntax.OpLogicalOr {
		return e.logical(x, s)
	}
	a, b := e.eval(x.LHS, s), e.eval(x.RHS, s)
	if x.Op == hclsyntax.OpEqual || x.Op == hclsyntax.OpNotEqual {
		return e.eachOf([]Value{a, b}, func(v []Value) Value {
			same := e.identical(v[0], v[1])
			if x.Op == hclsyntax.OpNotEqual {
				same = e.logic.Not(same)
			}
			return e.holds(same).marked(defaultMark(v[0].trail, v[1].trail))
		})
	}
	return e.eachOf([]Value{e.toNumber(a), e.toNumber(b)}, func(v []Value) Value {
		if v[0].kind == kindNull || v[1].kind == kindNull {
			return e.fail("an operand is null").marked(v[0].trail).marked(v[1].trail)
		}
		f := e.newFaults()
		f.unlessNull(option{always, v[0]})
		f.unlessNull(option{always, v[1]})
		return f.or(e.arithmetic(x.Op, v[0], v[1]).marked(v[0].trail).marked(v[1].trail))
	})
}

// logical evaluates && and ||, where a deciding operand hides the other's
// failure, but not its wrong type.
func (e *Evaluation) logical(x *hclsyntax.BinaryOpExpr, s *scope) Value {
	f, misfits := e.newFaults(), e.newFaults()
	// With the outcomes swapped, || is &&.
	side := func(expr hclsyntax.Expression) verdict {
		operand := e.each(e.eval(expr, s), func(v Value) Value {
			if x.Op == hclsyntax.OpLogicalOr {
				return v
			}
			// HCL takes null for false here, and only here.
			return e.orDefault(v, func() Value { return e.bool(false).with(v.trail) })
		})
		if e.strict {
			for _, o := range e.branches(operand) {
				if o.value.kind != kindFailure {
					misfits.sound(o.when, e.toBool(o.value))
				}
			}
		}
		v := f.test(always, operand)
		if x.Op == hclsyntax.OpLogicalOr {
			v.yes, v.no = v.no, v.yes
		}
		return v
	}
	result := side(x.LHS)
	if result.no != always || e.strict {
		right := side(x.RHS)
		result = verdict{e.logic.And(result.yes, right.yes), e.logic.Or(result.no, right.no), defaultMark(result.marks, right.marks)}
	}
	if x.Op == hclsyntax.OpLogicalOr {
		result.yes, result.no = result.no, result.yes
	}
	return misfits.or(f.decide(result))
}

func (e *Evaluation) arithmetic(op *hclsyntax.Operation, a, b Value) Value {
	var name string
	switch op {
	case hclsyntax.OpLessThan:
		return e.holds(e.less(a, b))
	case hclsyntax.OpGreaterThan:
		return e.holds(e.less(b, a))
	case hclsyntax.OpLessThanOrEqual:
		return e.holds(e.logic.Not(e.less(b, a)))
	case hclsyntax.OpGreaterThanOrEqual:
		return e.holds(e.logic.Not(e.less(a, b)))
	case hclsyntax.OpAdd:
		name = "+"
	case hclsyntax.OpSubtract:
		name = "-"
	case hclsyntax.OpMultiply:
		name = "*"
	case hclsyntax.OpDivide:
		name = "/"
	default:
		name = "%"
	}
	if a.kind == kindUnknown || b.kind == kindUnknown || (name == "/" && b.number.Sign() == 0) {
		return e.mayFail(e.opaque(name, a, b).ofType(typeNumber))
	}
	e.spend(4)
	result, err := op.Impl.Call([]cty.Value{cty.NumberVal(a.number), cty.NumberVal(b.number)})
	if err != nil {
		return e.fail("the arithmetic has no result")
	}
	return e.fromCty(result)
}
