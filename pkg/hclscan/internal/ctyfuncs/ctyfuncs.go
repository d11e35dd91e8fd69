// Package ctyfuncs wraps library calls as the Terraform functions that cty's
// standard library lacks. They take only known values.
package ctyfuncs

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// ErrTooCostly is the error of a call that is valid, but would take too much time or memory.
var ErrTooCostly = errors.New("too costly")

func define(result cty.Type, run func(args []cty.Value) (cty.Value, error), types ...cty.Type) function.Function {
	return function.New(specOf(result, run, types...))
}

func specOf(result cty.Type, run func(args []cty.Value) (cty.Value, error), types ...cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	}
	for _, t := range types {
		spec.Params = append(spec.Params, function.Parameter{Type: t})
	}
	return spec
}

// OfText makes a function from one string to another.
func OfText(change func(string) (string, error)) function.Function {
	return define(cty.String, func(args []cty.Value) (cty.Value, error) {
		text, err := change(args[0].AsString())
		return cty.StringVal(text), err
	}, cty.String)
}

// Infallible adapts a change that cannot fail to OfText.
func Infallible(change func(string) string) func(string) (string, error) {
	return func(text string) (string, error) { return change(text), nil }
}
