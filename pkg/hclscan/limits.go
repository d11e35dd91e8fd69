package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// maxInstances bounds the instances of one block.
const maxInstances = 10_000

// An instance and a trace cost this many steps, in keeping with their memory.
const moduleSteps, resourceSteps, traceSteps = 32, 12, 16

// bounded evaluates an expression as a task of its own.
func (e *Evaluation) bounded(expr hclsyntax.Expression, s *scope) symbolic.Value {
	return symbolic.AsTask(e.values, expr, func() symbolic.Value { return e.eval(expr, s) }, itself)
}

// withoutAbandoning runs work that records things as it goes, and so may not be abandoned
// half done. The tasks that it begins still may.
func (e *Evaluation) withoutAbandoning(compute func() symbolic.Value) symbolic.Value {
	return symbolic.AsTask(e.values, nil, compute, itself)
}

func itself(v symbolic.Value) symbolic.Value { return v }
