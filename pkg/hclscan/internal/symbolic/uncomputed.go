package symbolic

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Uncomputed makes an unknown for a value that is fixed, but beyond the
// evaluator. Unlike a variable without a value, it leaves the user no choice:
// only one of the alternatives that it picks from is real. Whatever is derived
// from it is uncomputed too. The reason is shown to the user.
func (st *Symbols) Uncomputed(reason string) Value {
	s := st.NewSymbol(reason)
	s.Uncomputed = reason
	return s.Value()
}

// doubt is what keeps a value from being wholly known. The zero value is none.
type doubt struct {
	unknown bool
	// uncomputed is the reason of an uncomputed part, if there is one.
	uncomputed string
}

func (d doubt) and(other doubt) doubt {
	return doubt{d.unknown || other.unknown, cmp.Or(d.uncomputed, other.uncomputed)}
}

// doubtOf looks through the parts of v that have been evaluated, and takes the rest to be unknown.
func (st *Symbols) doubtOf(v Value) doubt {
	switch {
	case v.Node == nil || v.Opaque != nil || v.Kind == KindFailure:
		return doubt{unknown: true}
	case v.Kind == KindUnknown:
		return doubt{true, v.Symbol.Uncomputed}
	case v.Kind != KindChoice && v.Contents == nil:
		return st.doubtOfText(v.Text)
	}
	d, seen := st.doubts[v.Node]
	if seen {
		return d
	}
	// A collection may hold a reference to itself.
	st.doubts[v.Node] = doubt{unknown: true}
	st.meter.Descend()
	for _, o := range v.Options {
		d = d.and(st.doubtOfCondition(o.When)).and(st.doubtOf(o.Value))
	}
	if v.Contents != nil {
		st.meter.Spend(len(v.Items) / 16)
		for _, it := range v.Items {
			d = d.and(doubt{unknown: it.Many}).and(st.doubtOfCondition(it.When)).and(st.doubtOfText(it.Key)).and(st.doubtOf(it.Lazy.Value))
		}
	}
	st.meter.Ascend()
	st.doubts[v.Node] = d
	return d
}

func (st *Symbols) doubtOfCondition(when logic.Formula) doubt {
	return doubt{when != logic.Always, st.UncomputedReason(when)}
}

func (st *Symbols) doubtOfText(text string) doubt {
	symbols := st.SymbolsIn(text)
	if i := slices.IndexFunc(symbols, func(s *Symbol) bool { return s.Uncomputed != "" }); i >= 0 {
		return doubt{true, symbols[i].Uncomputed}
	}
	return doubt{unknown: len(symbols) > 0}
}

// uncomputedResult says why the unknown result of an operation is uncomputed.
// It is empty if the operands are simply not known yet.
func (st *Symbols) uncomputedResult(operands []Value) string {
	var d doubt
	for _, v := range operands {
		d = d.and(st.doubtOf(v))
	}
	if !d.unknown {
		return st.meter.Where() + "this operation is not evaluated for such values"
	}
	return d.uncomputed
}

// ForSomeUncomputed holds where some values of what is uncomputed make f hold.
func (st *Symbols) ForSomeUncomputed(f logic.Formula) logic.Formula {
	if len(st.uncomputedAtoms) == 0 {
		return f
	}
	return st.logic.Exists(f, func(atom logic.Atom) bool { return st.uncomputedAtoms[atom] != "" })
}

// UncomputedReason is the reason of an uncomputed value that f depends on, or empty.
func (st *Symbols) UncomputedReason(f logic.Formula) string {
	if len(st.uncomputedAtoms) > 0 {
		for _, atom := range st.logic.Atoms(f) {
			if reason := st.uncomputedAtoms[atom]; reason != "" {
				return reason
			}
		}
	}
	return ""
}
