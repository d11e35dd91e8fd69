package hclscan

import (
	"math/big"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

func (e *Evaluation) unary(x *hclsyntax.UnaryOpExpr, s *scope) symbolic.Value {
	operand := e.eval(x.Val, s)
	if x.Op == hclsyntax.OpLogicalNot {
		f := e.values.NewFailureSet()
		test := f.Test(logic.Always, operand)
		return f.Decide(symbolic.Verdict{Yes: test.No, No: test.Yes, Marks: test.Marks})
	}
	return e.values.Map(e.values.ToNumber(operand), func(v symbolic.Value) symbolic.Value {
		switch v.Kind {
		case symbolic.KindNumber:
			return e.values.Number(new(big.Float).Neg(v.Number)).WithMarks(v.Trail)
		case symbolic.KindUnknown:
			return e.values.MayFail(e.symbols.UnknownResult("-", v).OfType(configs.TypeNumber))
		}
		return e.values.Fail("an operand is null").WithMarks(v.Trail)
	})
}

func (e *Evaluation) binary(x *hclsyntax.BinaryOpExpr, s *scope) symbolic.Value {
	if x.Op == hclsyntax.OpLogicalAnd || x.Op == hclsyntax.OpLogicalOr {
		return e.logical(x, s)
	}
	a, b := e.eval(x.LHS, s), e.eval(x.RHS, s)
	if x.Op == hclsyntax.OpEqual || x.Op == hclsyntax.OpNotEqual {
		return e.values.MapCombinations([]symbolic.Value{a, b}, func(v []symbolic.Value) symbolic.Value {
			same := e.values.Identical(v[0], v[1])
			if x.Op == hclsyntax.OpNotEqual {
				same = e.logic.Not(same)
			}
			return e.values.BoolWhere(same).WithMarks(symbolic.DefaultMark(v[0].Trail, v[1].Trail))
		})
	}
	return e.values.MapCombinations([]symbolic.Value{e.values.ToNumber(a), e.values.ToNumber(b)}, func(v []symbolic.Value) symbolic.Value {
		if v[0].Kind == symbolic.KindNull || v[1].Kind == symbolic.KindNull {
			return e.values.Fail("an operand is null").WithMarks(v[0].Trail).WithMarks(v[1].Trail)
		}
		f := e.values.NewFailureSet()
		f.UnlessNull(symbolic.Option{When: logic.Always, Value: v[0]})
		f.UnlessNull(symbolic.Option{When: logic.Always, Value: v[1]})
		return f.OrValue(arithmetic(e.values, x.Op, v[0], v[1]).WithMarks(v[0].Trail).WithMarks(v[1].Trail))
	})
}

// logical evaluates && and ||. As in HCL, if one operand decides the result, an error in the other is
// ignored, but an operand that is no bool is still an error.
func (e *Evaluation) logical(x *hclsyntax.BinaryOpExpr, s *scope) symbolic.Value {
	f, misfits := e.values.NewFailureSet(), e.values.NewFailureSet()
	// With the outcomes swapped, || is &&.
	side := func(expr hclsyntax.Expression) symbolic.Verdict {
		operand := e.values.Map(e.eval(expr, s), func(v symbolic.Value) symbolic.Value {
			if x.Op == hclsyntax.OpLogicalOr {
				return v
			}
			// HCL takes null for false here, and only here.
			return e.values.OrDefault(v, func() symbolic.Value { return e.values.Bool(false).WithTrail(v.Trail) })
		})
		if e.values.InTry {
			for _, o := range e.values.Branches(operand) {
				if o.Value.Kind != symbolic.KindFailure {
					misfits.Succeeding(o.When, e.values.ToBool(o.Value))
				}
			}
		}
		v := f.Test(logic.Always, operand)
		if x.Op == hclsyntax.OpLogicalOr {
			v.Yes, v.No = v.No, v.Yes
		}
		return v
	}
	result := side(x.LHS)
	if result.No != logic.Always || e.values.InTry {
		right := side(x.RHS)
		result = symbolic.Verdict{Yes: e.logic.And(result.Yes, right.Yes), No: e.logic.Or(result.No, right.No), Marks: symbolic.DefaultMark(result.Marks, right.Marks)}
	}
	if x.Op == hclsyntax.OpLogicalOr {
		result.Yes, result.No = result.No, result.Yes
	}
	return misfits.OrValue(f.Decide(result))
}

func arithmetic(cx *symbolic.Context, op *hclsyntax.Operation, a, b symbolic.Value) symbolic.Value {
	var name string
	switch op {
	case hclsyntax.OpLessThan:
		return cx.BoolWhere(cx.Less(a, b))
	case hclsyntax.OpGreaterThan:
		return cx.BoolWhere(cx.Less(b, a))
	case hclsyntax.OpLessThanOrEqual:
		return cx.BoolWhere(cx.Logic.Not(cx.Less(b, a)))
	case hclsyntax.OpGreaterThanOrEqual:
		return cx.BoolWhere(cx.Logic.Not(cx.Less(a, b)))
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
	if a.Kind == symbolic.KindUnknown || b.Kind == symbolic.KindUnknown || (name == "/" && b.Number.Sign() == 0) {
		return cx.MayFail(cx.Symbols.UnknownResult(name, a, b).OfType(configs.TypeNumber))
	}
	cx.Spend(4)
	result, err := op.Impl.Call([]cty.Value{cty.NumberVal(a.Number), cty.NumberVal(b.Number)})
	if err != nil {
		return cx.Fail("the arithmetic has no result")
	}
	return cx.FromCty(result)
}
