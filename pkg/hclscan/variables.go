package hclscan

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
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

// rootVariable is the value of a variable of the root. It is an unknown if the variable has no value, or
// if Options.Free asks for that.
func (e *Evaluation) rootVariable(m *instance, v *configs.Variable) symbolic.Value {
	value, given := e.givenValue(m, v)
	if set, ok := e.options.Setting[v.Name]; ok && !set.IsKnown() {
		return e.anyValue(v, v.Name)
	} else if ok {
		value, given = e.values.FromCty(set), true
	}
	freedom := Freed
	if given {
		value, freedom = e.withAttributesSet(v, v.Name, e.applyDeclaration(value, v, m)), Kept
		if e.readGivenValue = true; e.options.Free != nil {
			freedom = e.options.Free(e.alternatives(logic.Always, value)[0])
		}
		if freedom == Kept {
			return value
		}
		e.givenValues[v.Name] = value
	}
	s := e.variableSymbol(v)
	if withheld, ok := e.root.Withheld(v.Name); ok && !given {
		s.Reason = withheld
	}
	e.variableSymbols[v.Name] = s
	if freedom == KeptOrFreed {
		return e.values.Either(e.symbols.Atom("", s), value, s.Value())
	}
	return s.Value()
}

func (e *Evaluation) variableSymbol(v *configs.Variable) *symbolic.Symbol {
	s := e.symbols.NewSymbol("var." + v.Name + " has no value")
	s.Label, s.Variables, s.Type, s.NotNull = "var."+v.Name, []string{v.Name}, v.Type, v.NotNull
	return s
}

// givenValue is a root variable's value from the plan, or else from files, flags and the environment, or
// else its default. It returns false if there is none.
func (e *Evaluation) givenValue(m *instance, v *configs.Variable) (symbolic.Value, bool) {
	from := func(source string) symbolic.Trail {
		return symbolic.Trail{Hop: symbolic.HopSupplied, Expr: &hclsyntax.LiteralValueExpr{SrcRange: v.Header}, Frame: &m.frame, Name: source}
	}
	if planned, ok := e.options.Variables[v.Name]; ok {
		value, _ := funcs.DecodeJSON(e.values, e.values.String(configs.SanitizeUTF8(string(planned))))
		return value.Secret().WithHop(from("the plan")), true
	}
	s, supplied := e.root.Supplied[v.Name]
	switch {
	case supplied && s.From != "":
		hop := from(s.From)
		hop.Secret = s.Secret
		return e.eval(s.Expr, &m.scope).WithHop(hop), true
	case supplied:
		return e.eval(s.Expr, &m.scope), true
	}
	if _, withheld := e.root.Withheld(v.Name); !withheld && v.Default != nil {
		return e.eval(v.Default, &m.scope).WithHop(symbolic.Trail{Defaulted: v}), true
	}
	return symbolic.Value{}, false
}

// ReadGivenValue reports whether anything evaluated so far read a root variable
// that has a value. If not, freeing the variables would change nothing.
func (e *Evaluation) ReadGivenValue() bool { return e.readGivenValue }

// Switches names the root variables, among those that Options.Free made unknown, whose real values make c
// false. If none does so alone, it names all that c tests.
func (e *Evaluation) Switches(c Condition) []string {
	var alone, all []string
	for _, atom := range e.logic.Atoms(c.formula) {
		for _, name := range e.symbols.VariablesTestedBy(atom) {
			value, given := e.givenValues[name]
			if !given || slices.Contains(all, "var."+name) {
				continue
			}
			all = append(all, "var."+name)
			s := e.variableSymbols[name]
			actual := e.values.Equal(s.Value(), value)
			if value.Contents != nil && len(value.Items) == 0 {
				actual = e.symbols.IsEmpty(s)
			}
			if e.logic.And(c.formula, actual) == logic.Never {
				alone = append(alone, "var."+name)
			}
		}
	}
	if len(alone) == 0 {
		alone = all
	}
	slices.Sort(alone)
	return alone
}
