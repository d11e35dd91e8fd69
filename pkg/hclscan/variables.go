package hclscan

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// input is the value of a variable in a called module.
func (e *Evaluation) input(m *instance, v *configs.Variable) symbolic.Value {
	return e.flipSwitches(m, v, e.argumentOrDefault(m, v))
}

func (e *Evaluation) argumentOrDefault(m *instance, v *configs.Variable) symbolic.Value {
	expr := m.call.Block.Argument(v.Name)
	switch {
	case expr != nil:
		given := e.eval(expr, m.arguments).WithHop(symbolic.Trail{Hop: symbolic.HopInput, Expr: expr, Frame: &m.frame, Name: v.Name})
		return e.applyDeclaration(given, v, m)
	case v.Default != nil:
		value := e.applyDeclaration(e.eval(v.Default, &m.scope), v, m)
		if e.options.FindReaders && e.options.Free != nil && !m.call.External && e.options.Free(e.alternatives(logic.Always, value)[0]) != Kept {
			return e.values.Either(e.symbols.Atom(""), value, e.symbols.Unknown("var."+v.Name+" may be given another value"))
		}
		return value
	}
	return e.symbols.Unknown(m.call.Block.Address + " is not given its required input " + v.Name)
}

// applyDeclaration applies a variable's declaration to a value.
func (e *Evaluation) applyDeclaration(value symbolic.Value, v *configs.Variable, m *instance) symbolic.Value {
	if v.NotNull && v.Default != nil {
		value = e.values.OrDefault(value, func() symbolic.Value { return e.eval(v.Default, &m.scope) })
	}
	if v.Type != nil {
		value = e.values.Convert(value, v.Type, &m.scope)
	}
	if v.Sensitive {
		value = value.Secret()
	}
	return value
}
