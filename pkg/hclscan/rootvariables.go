package hclscan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// rootVariables gives the root's variables their values, and remembers which of them are unknown.
type rootVariables struct {
	e *Evaluation
	// unknown holds the symbols of those that have no value, or that Options.Free made unknown.
	unknown map[string]*symbolic.Symbol
	// freed holds the real values of the latter.
	freed        map[string]symbolic.Value
	wasGivenRead bool
}

func newRootVariables(e *Evaluation) *rootVariables {
	return &rootVariables{e: e, unknown: map[string]*symbolic.Symbol{}, freed: map[string]symbolic.Value{}}
}

// value is the value of a variable of the root. It is an unknown if the variable has no value, or
// if Options.Free asks for that.
func (rv *rootVariables) value(m *instance, v *configs.Variable) symbolic.Value {
	e := rv.e
	value, given := rv.givenValue(m, v)
	if set, ok := e.options.Setting[v.Name]; ok && !set.IsKnown() {
		return rv.anyValue(v, v.Name)
	} else if ok {
		value, given = e.values.FromCty(set), true
	}
	freedom := Freed
	if given {
		value, freedom = rv.withAttributesSet(v, v.Name, e.applyDeclaration(value, v, m)), Kept
		if rv.wasGivenRead = true; e.options.Free != nil {
			freedom = e.options.Free(e.alternatives(logic.Always, value)[0])
		}
		if freedom == Kept {
			return value
		}
		rv.freed[v.Name] = value
	}
	s := rv.newSymbol(v)
	if withheld, ok := e.root.Withheld(v.Name); ok && !given {
		s.Reason = withheld
	}
	rv.unknown[v.Name] = s
	if freedom == KeptOrFreed {
		return e.values.Either(e.symbols.Atom("", s), value, s.Value())
	}
	return s.Value()
}

func (rv *rootVariables) newSymbol(v *configs.Variable) *symbolic.Symbol {
	s := rv.e.symbols.NewSymbol("var." + v.Name + " has no value")
	s.Label, s.Variables, s.Type, s.NotNull = "var."+v.Name, []string{v.Name}, v.Type, v.NotNull
	return s
}

// givenValue is a root variable's value from the plan, or else from files, flags and the environment, or
// else its default. It returns false if there is none.
func (rv *rootVariables) givenValue(m *instance, v *configs.Variable) (symbolic.Value, bool) {
	e := rv.e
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

// anyValue is an unknown that is neither null nor empty, for a variable or one of its attributes.
func (rv *rootVariables) anyValue(v *configs.Variable, path string) symbolic.Value {
	s := rv.newSymbol(v)
	s.NotNull, s.NotEmpty = true, true
	if path != v.Name {
		s.Label, s.Type = "var."+path, nil
	}
	return s.Value()
}

// withAttributesSet applies the setting inside the object at a path.
func (rv *rootVariables) withAttributesSet(v *configs.Variable, path string, object symbolic.Value) symbolic.Value {
	e := rv.e
	isInside := func(other string) bool { return strings.HasPrefix(other, path+".") }
	if object.Kind != symbolic.KindMap || !object.Listable() || !slices.ContainsFunc(e.options.Setting.Paths(), isInside) {
		return object
	}
	changed := symbolic.NewMapBuilder(e.values)
	for _, it := range object.Items {
		inner := path + "." + it.Key
		switch set, isSet := e.options.Setting[inner]; {
		case !isSet:
			it.Lazy = symbolic.Ready(rv.withAttributesSet(v, inner, e.values.Force(it.Lazy)))
		case set.IsKnown():
			it.Lazy = symbolic.Ready(e.values.FromCty(set))
		default:
			it.Lazy = symbolic.Ready(rv.anyValue(v, inner))
		}
		changed.Add(it)
	}
	return changed.Value(object.Flavor).WithTrail(object.Trail)
}

// ReadGivenValue reports whether anything evaluated so far read a root variable
// that has a value. If not, freeing the variables would change nothing.
func (e *Evaluation) ReadGivenValue() bool { return e.variables.wasGivenRead }

// Switches names the root variables, among those that Options.Free made unknown, whose real values make c
// false. If none does so alone, it names all that c tests.
func (e *Evaluation) Switches(c Condition) []string {
	var alone, all []string
	for _, atom := range e.logic.Atoms(c.formula) {
		for _, name := range e.symbols.VariablesTestedBy(atom) {
			value, given := e.variables.freed[name]
			if !given || slices.Contains(all, "var."+name) {
				continue
			}
			all = append(all, "var."+name)
			s := e.variables.unknown[name]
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
