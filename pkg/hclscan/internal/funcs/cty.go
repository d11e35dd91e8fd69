package funcs

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// viaCty adapts a function of package cty. The result is unknown unless all arguments are wholly known.
func viaCty(f ctyfunction.Function) func(*call) symbolic.Value {
	return perAlternative(func(c *call, args []symbolic.Value) symbolic.Value { return c.callCty(f, args) })
}

func (c *call) callCty(f ctyfunction.Function, args []symbolic.Value) symbolic.Value {
	values := make([]cty.Value, len(args))
	params := f.Params()
	for i, arg := range args {
		param := f.VarParam()
		if i < len(params) {
			param = &params[i]
		}
		if param.Type == cty.Number {
			// This applies the limit on a number's size, which cty's conversion lacks.
			if arg = c.ToNumber(arg); arg.Kind == symbolic.KindFailure {
				return arg
			}
		}
		value, known := c.ToCty(arg)
		if !known {
			return c.unknown(args...)
		}
		var err error
		if values[i], err = convert.Convert(value, param.Type); err != nil {
			return c.invalid("gets an argument of the wrong type")
		}
	}
	c.Spend(8)
	result, err := f.Call(values)
	if err != nil {
		return c.rejected(err)
	}
	if result.Type() == cty.Number && !symbolic.IsOrdinary(result.AsBigFloat()) {
		return c.rejected(ctyfuncs.ErrTooCostly)
	}
	if result.CanIterateElements() {
		c.Spend(4 * result.LengthInt())
	}
	value := symbolic.Computed(c.FromCty(result), c.hop(symbolic.HopCut), args...)
	for _, arg := range args {
		if arg.Contents != nil && c.holdsSecret(arg) {
			return value.Secret()
		}
	}
	return value
}

// rejected is the result of a library call that fails. The error's own text may quote a secret.
func (c *call) rejected(err error) symbolic.Value {
	if errors.Is(err, ctyfuncs.ErrTooCostly) {
		return c.uncomputed("is not evaluated for a value of this size")
	}
	return c.invalid("rejects its arguments")
}

// holdsSecret looks through a value that has been computed in full.
func (c *Caller) holdsSecret(v symbolic.Value) bool {
	c.Spend(1)
	if v.Trail != nil && v.Trail.Secret {
		return true
	}
	if v.Contents != nil {
		for _, it := range v.Items {
			if (it.KeyTrail != nil && it.KeyTrail.Secret) || c.holdsSecret(c.ValueOf(it)) {
				return true
			}
		}
	}
	return false
}
