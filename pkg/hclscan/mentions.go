package hclscan

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Outputs names the root's outputs.
func (e *Evaluation) Outputs() []string {
	var names []string
	for _, b := range e.top.call.Module.Outputs {
		names = append(names, b.Name)
	}
	return names
}

// OutputHolds reports whether one of Outputs holds what test looks for, as [Part.Holds] does.
func (e *Evaluation) OutputHolds(name string, test func(text string, whole *Resource) bool) bool {
	expr := e.top.call.Module.Named["output."+name].Argument("value")
	return expr != nil && e.holds(expr, &e.top.scope, test)
}

// Holds reports whether an argument, in a block at any depth, holds what test
// looks for, as [Part.Holds] does.
func (r *Resource) Holds(test func(text string, whole *Resource) bool) bool {
	return r.Body().holds(test)
}

func (f Field) holds(test func(text string, whole *Resource) bool) bool {
	isTop := f.body == f.resource.block.Body
	for _, name := range slices.Sorted(maps.Keys(f.body.Attributes)) {
		if (!isTop || !configs.IsReserved("resource", name)) && f.resource.e.holds(f.body.Attributes[name].Expr, f.scope, test) {
			return true
		}
	}
	for _, b := range f.body.Blocks {
		inner := []Field{{resource: f.resource, when: f.when, body: b.Body, scope: f.scope}}
		if b.Type == "dynamic" {
			inner = f.dynamic(b)
		}
		if (!isTop || !configs.IsReserved("resource", b.Type)) && slices.ContainsFunc(inner, func(block Field) bool { return block.holds(test) }) {
			return true
		}
	}
	return false
}

func (e *Evaluation) holds(expr hclsyntax.Expression, s *scope, test func(text string, whole *Resource) bool) bool {
	parts := e.partsOf(expr, func() symbolic.Value { return e.eval(expr, s) })
	return slices.ContainsFunc(parts, func(p Part) bool { return p.Holds(test) })
}
