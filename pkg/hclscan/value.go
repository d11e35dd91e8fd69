package hclscan

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Value is a Terraform value with its history. It is immutable, and belongs to
// the [Evaluation] that made it.
type Value struct{ inner symbolic.Value }

// Secret marks v as text that is printed only if it is a well-formed identifier.
func (v Value) Secret() Value { return Value{v.inner.Secret()} }

// Null is the null value.
func (e *Evaluation) Null() Value { return Value{e.values.Null()} }

// String makes a value of text, which may hold tokens.
func (e *Evaluation) String(text string) Value { return Value{e.values.String(text)} }

// Known converts a value from a plan or a state, and marks it secret.
func (e *Evaluation) Known(v cty.Value) Value { return Value{e.values.FromCty(v).Secret()} }

// Unknown makes a new unknown value. The reason is shown to the user.
func (e *Evaluation) Unknown(reason string) Value { return Value{e.symbols.Unknown(reason)} }

// Uncomputed makes an unknown for a value that is fixed, but beyond the
// evaluator. Unlike a variable without a value, it leaves the user no choice:
// only one of the alternatives that it picks from is real. Whatever is derived
// from it is uncomputed too. The reason is shown to the user.
func (e *Evaluation) Uncomputed(reason string) Value { return Value{e.symbols.Uncomputed(reason)} }

// List makes a list of values.
func (e *Evaluation) List(values ...Value) Value {
	elements := make([]symbolic.Value, len(values))
	for i, v := range values {
		elements[i] = v.inner
	}
	return Value{e.values.ListOf(elements...)}
}

// Several makes a list of unknown length, each of whose elements is like v.
func (e *Evaluation) Several(v Value) Value { return Value{e.values.Several(v.inner)} }

// Object makes an object that has these attributes among others. Those that
// are not listed are unknown, for the given reason.
func (e *Evaluation) Object(attributes map[string]Value, reason string) Value {
	inner := make(map[string]symbolic.Value, len(attributes))
	for name, v := range attributes {
		inner[name] = v.inner
	}
	return Value{e.values.Object(inner, reason)}
}

// Either is a or b, by a new unknown condition.
func (e *Evaluation) Either(a, b Value) Value {
	return Value{e.values.Either(e.symbols.Atom(""), a.inner, b.inner)}
}

// Map applies f to each alternative of v, and gathers the results under the
// same conditions.
func (e *Evaluation) Map(v Value, f func(Value) Value) Value {
	return Value{e.values.Map(v.inner, func(v symbolic.Value) symbolic.Value { return f(Value{v}).inner })}
}
