package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// scope is where an expression is evaluated: a module instance, and the names
// that loops have bound.
type scope struct {
	module *instance
	name   string
	value  *symbolic.Lazy
	outer  *scope
	// many is set inside an iteration that stands for an unknown number of them.
	many bool
	// templates counts the calls of templatefile and templatestring that this is inside.
	templates int
}

func (s *scope) bind(name string, value *symbolic.Lazy) *scope {
	return &scope{module: s.module, name: name, value: value, outer: s, many: s.many, templates: s.templates}
}

func (s *scope) find(name string) *symbolic.Lazy {
	for ; s.outer != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

// Eval implements [symbolic.Scope].
func (s *scope) Eval(expr hclsyntax.Expression) symbolic.Value { return s.module.e.eval(expr, s) }

// Hop implements [funcs.Scope].
func (s *scope) Hop(kind symbolic.HopKind, expr hclsyntax.Expression) symbolic.Trail {
	return symbolic.Trail{Hop: kind, Expr: expr, Frame: &s.module.frame}
}

// TemplateDepth implements [funcs.Scope].
func (s *scope) TemplateDepth() int { return s.templates }

// Render implements [funcs.Scope].
func (s *scope) Render(template hclsyntax.Expression, variables map[string]symbolic.Value) symbolic.Value {
	inside := &scope{module: s.module, many: s.many, templates: s.templates + 1}
	for name, value := range variables {
		inside = inside.bind(name, symbolic.Ready(value))
	}
	return inside.Eval(template)
}
