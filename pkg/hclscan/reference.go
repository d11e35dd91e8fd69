package hclscan

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// resolve evaluates the start of a traversal, and returns the steps that are left.
func (e *Evaluation) resolve(t hcl.Traversal, s *scope) (symbolic.Value, hcl.Traversal) {
	name := t.RootName()
	if bound := s.find(name); bound != nil {
		return e.values.Force(bound), t[1:]
	}
	switch name {
	case "path", "terraform", "tofu", "self":
		return e.builtIn(name+"."+configs.StepName(t, 1), s.module), t[min(2, len(t)):]
	}
	r, steps := s.module.call.Module.Refer(t)
	if r == (configs.Reference{}) {
		address, _ := configs.AddressIn(t)
		failure := e.values.FailAbsent(address+" is not declared", symbolic.Value{}, address)
		failure.Catchable = false
		return failure, nil
	}
	return e.named(r, s.module), t[steps:]
}

// builtIn is the value of a name such as path.module or terraform.workspace.
func (e *Evaluation) builtIn(name string, m *instance) symbolic.Value {
	switch {
	case name == "path.root":
		return e.values.String(".")
	case name == "path.module" && !m.call.Described:
		if path, err := filepath.Rel(e.root.Dir(), m.call.Module.Dir); err == nil {
			return e.values.String(configs.SanitizeUTF8(filepath.ToSlash(path)))
		}
	}
	s := e.symbols.Derive(name)
	s.Reason, s.Label, s.NotNull, s.NotEmpty, s.HasAnyAttribute = name+" is not known before Terraform runs", name, true, true, true
	return s.Value()
}

// named is the value of a variable, a local or a block in m, computed at most once. For a block, it also
// fills in m.resources or m.children, and some callers want only that.
func (e *Evaluation) named(r configs.Reference, m *instance) symbolic.Value {
	lazy := m.values[r]
	if lazy == nil {
		lazy = symbolic.Later(func() symbolic.Value {
			return symbolic.AsTask(e.values, definitionOf(r, m), func() symbolic.Value { return e.compute(r, m) }, itself)
		})
		m.values[r] = lazy
	}
	return e.values.Force(lazy)
}

// definitionOf is the expression that gives a local or a module's input its value, or nil.
func definitionOf(r configs.Reference, m *instance) hclsyntax.Expression {
	switch {
	case r.Local != nil:
		return r.Local.Expr
	case r.Variable != nil && m.parent != nil:
		return m.call.Block.Argument(r.Variable.Name)
	}
	return nil
}

func (e *Evaluation) compute(r configs.Reference, m *instance) symbolic.Value {
	switch {
	case r.Local != nil:
		return e.eval(r.Local.Expr, &m.scope)
	case r.Variable != nil && m.parent == nil:
		return e.variables.value(m, r.Variable)
	case r.Variable != nil:
		return e.input(m, r.Variable)
	case m.beforeInit:
		return e.symbols.Unknown(r.Block.Address + " is not constant")
	case r.Block.Kind == "module":
		return e.moduleValue(r.Block, m)
	case r.Block.Kind == "ephemeral" || r.Block.Kind == "action":
		return e.transientValue(r.Block, m)
	}
	return e.resourceValue(r.Block, m)
}

// transientValue is what a reference sees of a block that no plan or state records.
func (e *Evaluation) transientValue(b *configs.Block, m *instance) symbolic.Value {
	return e.expand(b, m, func(r repetition) symbolic.Value {
		s := e.symbols.NewSymbol(m.call.Prefix + b.Address + " is not known before Terraform runs")
		s.HasAnyAttribute, s.NotNull, s.NotEmpty, s.Summary = true, true, true, m.many || r.Many
		return s.Value()
	})
}
