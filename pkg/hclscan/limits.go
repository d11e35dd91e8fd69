package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// These are the steps charged for a module instance, a resource instance and a trace, in proportion to the
// memory that each takes.
const moduleSteps, resourceSteps, traceSteps = 32, 12, 16

// bounded evaluates an expression under its own limit of steps. Past that limit the value is unknown, and
// the rest of the root is still checked.
func (e *Evaluation) bounded(expr hclsyntax.Expression, s *scope) symbolic.Value {
	return symbolic.AsTask(e.values, expr, func() symbolic.Value { return e.eval(expr, s) }, itself)
}

// withoutAbandoning runs work that records things as it goes, and so must not be stopped half done by the
// limit on one expression. The calls of bounded inside it still may be.
func (e *Evaluation) withoutAbandoning(compute func() symbolic.Value) symbolic.Value {
	return symbolic.AsTask(e.values, nil, compute, itself)
}

func itself(v symbolic.Value) symbolic.Value { return v }
