package hclscan

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/flow"
)

// Passes reports whether a validation's condition is true in every instance of
// its module, and whether there is any.
func (e *Evaluation) Passes(v flow.Validation) (passes, exists bool) {
	for m := range e.instances(func(n *configs.Call) bool { return n.Prefix == v.Call && n.Module != nil }) {
		variable := m.call.Module.Named[v.Variable]
		if variable == nil || v.Position >= len(variable.Body.Blocks) {
			return false, true
		}
		condition := variable.Body.Blocks[v.Position].Body.Attributes["condition"]
		if condition == nil || slices.ContainsFunc(e.alternatives(m.when, e.eval(condition.Expr, &m.scope)), func(a Alternative) bool { return a.Text != "true" }) {
			return false, true
		}
		exists = true
	}
	return true, exists
}
