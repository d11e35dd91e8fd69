package hclscan

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
)

// reference is a named thing in a module: a variable, a local or a block.
type reference struct {
	variable *variable
	local    *hclsyntax.Attribute
	block    *block
}

// stepName is the attribute name or string index at a position of a traversal, or empty.
func stepName(t hcl.Traversal, position int) string {
	if position < len(t) {
		switch step := t[position].(type) {
		case hcl.TraverseRoot:
			return step.Name
		case hcl.TraverseAttr:
			return step.Name
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				return step.Key.AsString()
			}
		}
	}
	return ""
}

// refer finds what a traversal starts with, and how many steps name it. The
// reference is zero if nothing of that name is declared.
func (m *module) refer(t hcl.Traversal) (r reference, address string, steps int) {
	first, second := t.RootName(), stepName(t, 1)
	switch first {
	case "var":
		return reference{variable: m.variables[second]}, "var." + second, 2
	case "local":
		return reference{local: m.locals[second]}, "local." + second, 2
	case "data", "ephemeral", "action":
		address, steps = first+"."+second+"."+stepName(t, 2), 3
	case "resource":
		address, steps = second+"."+stepName(t, 2), 3
	default:
		address, steps = first+"."+second, 2
	}
	if b := m.named[address]; b != nil && (b.typ != "" || b.kind == "module") {
		r.block = b
	}
	return r, address, steps
}

// resolve evaluates the start of a traversal, and returns the steps that are left.
func (e *Evaluation) resolve(t hcl.Traversal, s *scope) (Value, hcl.Traversal) {
	name := t.RootName()
	if bound := s.find(name); bound != nil {
		return e.force(bound), t[1:]
	}
	switch name {
	case "path", "terraform", "tofu", "self":
		return e.builtIn(name+"."+stepName(t, 1), s.module), t[min(2, len(t)):]
	}
	r, address, steps := s.module.call.module.refer(t)
	if r == (reference{}) {
		failure := e.fail(address + " is not declared")
		failure.catchable = false
		return failure, nil
	}
	return e.named(r, s.module), t[steps:]
}

func (e *Evaluation) builtIn(name string, m *instance) Value {
	switch {
	case name == "path.root":
		return e.String(".")
	case name == "path.module" && !m.call.described:
		if path, err := filepath.Rel(e.root.dir, m.call.module.dir); err == nil {
			return e.String(outside(filepath.ToSlash(path)))
		}
	}
	s := e.derive(name)
	s.reason, s.label, s.notNull, s.notEmpty, s.solid = name+" is not known before Terraform runs", name, true, true, true
	return s.value()
}

func (e *Evaluation) named(r reference, m *instance) Value {
	c := m.values[r]
	if c == nil {
		c = &cell{compute: func() Value {
			return asTask(e, r.definition(m), func() Value { return e.compute(r, m) }, itself)
		}}
		m.values[r] = c
	}
	return e.force(c)
}

// definition is the expression that gives a local or a module's input its value, or nil.
func (r reference) definition(m *instance) hclsyntax.Expression {
	switch {
	case r.local != nil:
		return r.local.Expr
	case r.variable != nil && m.parent != nil:
		return m.call.block.argument(r.variable.name)
	}
	return nil
}

func (e *Evaluation) compute(r reference, m *instance) Value {
	switch {
	case r.local != nil:
		return e.eval(r.local.Expr, &m.scope)
	case r.variable != nil && m.parent == nil:
		return e.rootVariable(m, r.variable)
	case r.variable != nil:
		return e.input(m, r.variable)
	case m.beforeInit:
		return e.Unknown(r.block.address + " is not constant")
	case r.block.kind == "module":
		return e.moduleValue(r.block, m)
	case r.block.kind == "ephemeral" || r.block.kind == "action":
		return e.transientValue(r.block, m)
	}
	return e.resourceValue(r.block, m)
}

// transientValue is what a reference sees of a block that no plan or state records.
func (e *Evaluation) transientValue(b *block, m *instance) Value {
	return e.expand(b, m, func(r repetition) Value {
		s := e.newSymbol(m.call.prefix + b.address + " is not known before Terraform runs")
		s.solid, s.notNull, s.notEmpty, s.summary = true, true, true, m.many || r.many
		return s.value()
	})
}

// unquoted is the expression in a meta-argument, where old code and JSON quote it.
func unquoted(expr hclsyntax.Expression) hclsyntax.Expression {
	switch x := expr.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		expr = x.Wrapped
	case *hclsyntax.TemplateWrapExpr:
		expr = x.Wrapped
	}
	if text, ok := literalString(expr); ok {
		if parsed, err := source.ParseExpression("", []byte(text)); err == nil {
			return parsed
		}
	}
	return expr
}

// written reads a plain reference in a meta-argument.
func written(expr hclsyntax.Expression) hcl.Traversal {
	if x, ok := unquoted(expr).(*hclsyntax.ScopeTraversalExpr); ok {
		return x.Traversal
	}
	return nil
}
