package symbolic

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// NullLiteral stands for null among a symbol's literals. No literal text holds a token mark.
const NullLiteral = shapematch.TokenStart

// Literals lists the texts that a symbol has been compared with so far. The
// empty text also stands for an empty collection.
func (s *Symbol) Literals() []string { return slices.Sorted(maps.Keys(s.Origin().literals)) }

// Is holds where a symbol equals a literal, as far as the comparisons so far can tell.
func (st *Symbols) Is(s *Symbol, literal string) logic.Formula {
	if f, ok := s.Origin().literals[literal]; ok {
		return f
	}
	return st.IsOther(s)
}

// IsOther holds where a symbol equals none of its literals.
func (st *Symbols) IsOther(s *Symbol) logic.Formula { return st.logic.Not(s.Origin().equalsAnyLiteral) }

// LiteralAtoms lists the atoms that compare a symbol with its literals.
func (st *Symbols) LiteralAtoms(s *Symbol) []logic.Atom {
	return st.logic.Atoms(s.Origin().equalsAnyLiteral)
}

// ReadMember is an attribute of a symbol, or nil if nothing has read it.
func (st *Symbols) ReadMember(s *Symbol, name string) *Symbol { return st.derived[s.Token+"."+name] }
