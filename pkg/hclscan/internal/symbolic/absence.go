package symbolic

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Absence explains the failure to select something that is not there.
type Absence struct {
	// From is the value that lacks it, and Key is its name or position. From is
	// zero for a name that is not declared.
	From Value
	Key  string
	// Secret is set if Key may not be printed.
	Secret bool
	// Expr is the innermost expression that failed, and Succeeds holds where it does not.
	Expr     hclsyntax.Expression
	Frame    *Frame
	Succeeds logic.Formula
}

// FailAbsent makes the failure to select key from a value.
func (cx *Context) FailAbsent(message string, from Value, key string) Value {
	failure := cx.Fail(message).WithTrail(from.Trail)
	failure.Absence = &Absence{From: from, Key: key}
	return failure
}

// PlaceAbsences ties the absences among the alternatives of v to the expression
// that gave v, unless they come from one inside it.
func (cx *Context) PlaceAbsences(v Value, expr hclsyntax.Expression, frame *Frame) {
	if a := v.Absence; a != nil && a.Expr == nil {
		a.Expr, a.Frame, a.Succeeds = expr, frame, logic.Never
	}
	for _, o := range v.Options {
		if a := o.Value.Absence; a != nil && a.Expr == nil {
			succeeds := logic.Never
			for _, other := range v.Options {
				if other.Value.Kind != KindFailure {
					succeeds = cx.Logic.Or(succeeds, other.When)
				}
			}
			a.Expr, a.Frame, a.Succeeds = expr, frame, succeeds
		}
	}
}

// isCertain reports whether the expression fails wherever it is evaluated.
func (a *Absence) isCertain() bool { return a != nil && a.Expr != nil && a.Succeeds == logic.Never }
