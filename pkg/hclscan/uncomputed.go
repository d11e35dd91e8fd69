package hclscan

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Uncomputed makes an unknown for a value that is fixed, but beyond the
// evaluator. Unlike a variable without a value, it leaves the user no choice:
// only one of the alternatives that it picks from is real. Whatever is derived
// from it is uncomputed too. The reason is shown to the user.
func (e *Evaluation) Uncomputed(reason string) Value {
	s := e.newSymbol(reason)
	s.uncomputed = reason
	return s.value()
}

// ForSomeUncomputed holds where some values of what is uncomputed make c hold.
func (e *Evaluation) ForSomeUncomputed(c Condition) Condition {
	if len(e.uncomputedAtoms) == 0 {
		return c
	}
	return e.condition(e.logic.Exists(c.formula, func(atom logic.Atom) bool { return e.uncomputedAtoms[atom] != "" }))
}

// UncomputedReason is the reason of an uncomputed value that c depends on, or empty.
func (e *Evaluation) UncomputedReason(c Condition) string {
	if len(e.uncomputedAtoms) > 0 {
		for _, atom := range e.logic.Atoms(c.formula) {
			if reason := e.uncomputedAtoms[atom]; reason != "" {
				return reason
			}
		}
	}
	return ""
}

// doubt is what keeps a value from being wholly known. The zero value is none.
type doubt struct {
	open bool
	// uncomputed is the reason of an uncomputed part, if there is one.
	uncomputed string
}

func (d doubt) and(other doubt) doubt {
	return doubt{d.open || other.open, cmp.Or(d.uncomputed, other.uncomputed)}
}

// doubtOf looks through the parts of v that have been evaluated, and takes the rest to be open.
func (e *Evaluation) doubtOf(v Value) doubt {
	switch {
	case v.node == nil || v.resource != nil || v.kind == kindFailure:
		return doubt{open: true}
	case v.kind == kindUnknown:
		return doubt{true, v.symbol.uncomputed}
	case v.kind != kindChoice && v.contents == nil:
		return e.doubtOfText(v.text)
	}
	d, seen := e.doubts[v.node]
	if seen {
		return d
	}
	// A collection may hold a reference to itself.
	e.doubts[v.node] = doubt{open: true}
	e.descend()
	for _, o := range v.options {
		d = d.and(e.doubtOfCondition(o.when)).and(e.doubtOf(o.value))
	}
	if v.contents != nil {
		e.spend(len(v.items) / 16)
		for _, it := range v.items {
			d = d.and(doubt{open: it.many}).and(e.doubtOfCondition(it.when)).and(e.doubtOfText(it.key)).and(e.doubtOf(it.cell.value))
		}
	}
	e.depth--
	e.doubts[v.node] = d
	return d
}

func (e *Evaluation) doubtOfCondition(when formula) doubt {
	return doubt{when != always, e.UncomputedReason(e.condition(when))}
}

func (e *Evaluation) doubtOfText(text string) doubt {
	symbols := e.symbolsIn(text)
	if i := slices.IndexFunc(symbols, func(s *symbol) bool { return s.uncomputed != "" }); i >= 0 {
		return doubt{true, symbols[i].uncomputed}
	}
	return doubt{open: len(symbols) > 0}
}

// uncomputedResult says why the unknown result of an operation is uncomputed.
// It is empty if the operands are simply not known yet.
func (e *Evaluation) uncomputedResult(operands []Value) string {
	var d doubt
	for _, v := range operands {
		d = d.and(e.doubtOf(v))
	}
	if !d.open {
		return e.where() + "this operation is not evaluated for such values"
	}
	return d.uncomputed
}
