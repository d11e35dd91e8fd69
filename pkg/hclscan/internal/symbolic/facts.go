package symbolic

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// Atom is a yes-or-no fact that is not known, about some symbols. The same key always gives the same fact,
// and an empty key gives a new one.
func (st *Symbols) Atom(key string, about ...*Symbol) logic.Formula {
	st.meter.Spend(1 + len(key)/budget.BytesPerStep)
	if f, ok := st.atoms[key]; ok {
		return f
	}
	atom, f := st.logic.NewAtom(len(about) == 0 || slices.ContainsFunc(about, (*Symbol).varies))
	for _, s := range about {
		if len(s.Variables) > 0 {
			st.atomVariables[atom] = union(st.atomVariables[atom], s.Variables)
		}
		if s.Uncomputed != "" {
			st.uncomputedAtoms[atom] = s.Uncomputed
		}
	}
	if key != "" {
		st.atoms[key] = f
	}
	return f
}

// equalsLiteral holds where s equals the literal. The formulas for different literals exclude each other.
func (st *Symbols) equalsLiteral(s *Symbol, literal string) logic.Formula {
	s = s.Origin()
	f, ok := s.literals[literal]
	if !ok {
		if s.literals == nil {
			s.literals = map[string]logic.Formula{}
		}
		f = st.logic.Without(st.Atom("", s), s.equalsAnyLiteral)
		s.literals[literal], s.equalsAnyLiteral = f, st.logic.Or(s.equalsAnyLiteral, f)
	}
	return f
}

// IsNull holds where a value that is no choice is null.
func (st *Symbols) IsNull(v Value) logic.Formula {
	switch v.Kind {
	case KindNull:
		return logic.Always
	case KindUnknown:
		return st.IsNullSymbol(v.Symbol)
	}
	return logic.Never
}

// IsNullSymbol holds where s is null.
func (st *Symbols) IsNullSymbol(s *Symbol) logic.Formula {
	if s.NotNull {
		return logic.Never
	}
	return st.equalsLiteral(s, NullLiteral)
}

// IsEmpty holds where s is an empty string or collection.
func (st *Symbols) IsEmpty(s *Symbol) logic.Formula {
	if s.NotEmpty {
		return logic.Never
	}
	return st.equalsLiteral(s, "")
}

// IsZero holds where s is the number 0.
func (st *Symbols) IsZero(s *Symbol) logic.Formula {
	switch {
	case s.NotEmpty:
		return logic.Never
	case s.LengthOf != nil:
		return st.IsEmpty(s.LengthOf)
	}
	return st.equalsLiteral(s, "0")
}

func (st *Symbols) isTrue(s *Symbol) logic.Formula { return st.equalsLiteral(s, "true") }

func (st *Symbols) isFalse(s *Symbol) logic.Formula {
	return st.logic.Not(st.logic.Or(st.isTrue(s), st.IsNullSymbol(s)))
}

// HasElements holds where s is a collection with something in it.
func (st *Symbols) HasElements(s *Symbol) logic.Formula {
	return st.logic.Not(st.logic.Or(st.IsEmpty(s), st.IsNullSymbol(s)))
}

// hasMember holds where s has an attribute or element at key.
func (st *Symbols) hasMember(s *Symbol, key string) logic.Formula {
	switch {
	case s.HasAnyAttribute:
		return logic.Always
	case s.Type != nil && s.Type.Kind == configs.TypeObject && shapematch.IsLiteral(key):
		if s.Type.Attribute(key) == nil {
			return logic.Never
		}
		return st.logic.Not(st.IsNullSymbol(s))
	case key == "0" && s.Type != nil && s.Type.Kind == configs.TypeList:
		return st.HasElements(s)
	}
	return st.logic.And(st.HasElements(s), st.Atom("has"+s.Token+key, append(st.SymbolsIn(key), s)...))
}

// UnknownTest is the unknown outcome of a test on operands.
func (st *Symbols) UnknownTest(test string, operands ...Value) logic.Formula {
	return st.isTrue(st.UnknownResult(test, operands...).Symbol)
}

// Misfit holds where an unknown is neither null nor of a type that converts to kind.
func (st *Symbols) Misfit(s *Symbol, kind configs.TypeKind) logic.Formula {
	from := s.Kind()
	if !from.ConvertsTo(kind) {
		return st.logic.Not(st.IsNullSymbol(s))
	}
	if from == configs.TypeAny || (from == configs.TypeString && kind != configs.TypeString) {
		return st.logic.Without(st.Atom("misfit"+s.Token+kind.Name(), s), st.IsNullSymbol(s))
	}
	return logic.Never
}

// VariablesTestedBy lists the root variables that an atom says something about.
func (st *Symbols) VariablesTestedBy(atom logic.Atom) []string { return st.atomVariables[atom] }
