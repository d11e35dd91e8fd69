package hclscan

import (
	"errors"
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
)

// viaCty makes a function of cty's, which runs only on what is wholly known.
func viaCty(f ctyfunction.Function) func(*call) Value {
	return perAlternative(func(c *call, args []Value) Value { return c.callCty(f, args) })
}

func (c *call) callCty(f ctyfunction.Function, args []Value) Value {
	values := make([]cty.Value, len(args))
	params := f.Params()
	for i, arg := range args {
		param := f.VarParam()
		if i < len(params) {
			param = &params[i]
		}
		if param.Type == cty.Number {
			// This applies the limit on a number's size, which cty's conversion lacks.
			if arg = c.toNumber(arg); arg.kind == kindFailure {
				return arg
			}
		}
		value, known := c.toCty(arg)
		if !known {
			return c.unknown(args...)
		}
		var err error
		if values[i], err = convert.Convert(value, param.Type); err != nil {
			return c.invalid("gets an argument of the wrong type")
		}
	}
	c.spend(8)
	result, err := f.Call(values)
	if err != nil {
		return c.rejected(err)
	}
	if result.Type() == cty.Number && !isOrdinary(result.AsBigFloat()) {
		return c.rejected(ctyfuncs.ErrTooCostly)
	}
	if result.CanIterateElements() {
		c.spend(4 * result.LengthInt())
	}
	value := computed(c.fromCty(result), c.hop(hopCut), args...)
	for _, arg := range args {
		if arg.contents != nil && c.holdsSecret(arg) {
			return value.Secret()
		}
	}
	return value
}

// rejected is the result of a library call that fails. The error's own text may quote a secret.
func (c *call) rejected(err error) Value {
	if errors.Is(err, ctyfuncs.ErrTooCostly) {
		return c.uncomputed("is not evaluated for a value of this size")
	}
	return c.invalid("rejects its arguments")
}

// isOrdinary reports whether a number is within the limit on size.
func isOrdinary(n *big.Float) bool {
	exponent := n.MantExp(nil)
	return !n.IsInf() && exponent <= maxExponent && exponent >= -maxExponent
}

// holdsSecret looks through a value that has been computed in full.
func (e *Evaluation) holdsSecret(v Value) bool {
	e.spend(1)
	if v.trail != nil && v.trail.secret {
		return true
	}
	if v.contents != nil {
		for _, it := range v.items {
			if (it.keyTrail != nil && it.keyTrail.secret) || e.holdsSecret(e.valueOf(it)) {
				return true
			}
		}
	}
	return false
}
