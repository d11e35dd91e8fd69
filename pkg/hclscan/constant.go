package hclscan

import (
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// constants returns a function that computes a module's source or version as
// init does, from variables and locals alone. Its calls share one limit of steps.
func (r *Root) constants() configs.Constants {
	left := budget.MaxSteps
	return func(in *configs.Call, expr hclsyntax.Expression) (text string, known bool) {
		if left <= 0 {
			return "", false
		}
		// Whatever goes wrong leaves the source unknown, which the call reports.
		r.Evaluate(context.Background(), Options{Steps: left}, func(e *Evaluation) {
			defer func() { left -= e.meter.Steps() }()
			if v := e.values.ToString(e.eval(expr, &e.instanceBeforeInit(in).scope)); v.Kind == symbolic.KindString && shapematch.IsLiteral(v.Text) {
				text, known = v.Text, true
			}
		})
		return text, known
	}
}

// instanceBeforeInit makes the instance in which a module's source is computed. Init does that once for
// all instances of a call, so count and each have no value in it.
func (e *Evaluation) instanceBeforeInit(n *configs.Call) *instance {
	var parent *instance
	var r repetition
	if n.Parent != nil {
		parent = e.instanceBeforeInit(n.Parent)
		r.scope = &parent.scope
	}
	m := e.newInstance(n, parent, r)
	m.beforeInit = true
	return m
}
