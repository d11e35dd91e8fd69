package hclscan

import (
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// constants returns a function that computes a module's source or version as
// init does, from variables and locals alone. Its calls share one limit of steps.
func (r *Root) constants() func(in *callNode, expr hclsyntax.Expression) (string, bool) {
	left := maxSteps
	return func(in *callNode, expr hclsyntax.Expression) (text string, known bool) {
		if left <= 0 {
			return "", false
		}
		// Whatever goes wrong leaves the source unknown, which the call reports.
		r.Evaluate(context.Background(), Options{Steps: left}, func(e *Evaluation) {
			defer func() { left -= e.Steps() }()
			if v := e.toString(e.eval(expr, &instanceBeforeInit(in).scope)); v.kind == kindString && IsLiteral(v.text) {
				text, known = v.text, true
			}
		})
		return text, known
	}
}

// instanceBeforeInit stands for all instances of a call, so count and each have no value in it.
func instanceBeforeInit(n *callNode) *instance {
	m := newInstance(n, nil, repetition{})
	if m.beforeInit = true; n.parent != nil {
		m.parent = instanceBeforeInit(n.parent)
		m.arguments = &m.parent.scope
	}
	return m
}
