package hclscan

import (
	"cmp"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Condition is a statement about a configuration's unknown values. The zero
// value always holds. Conditions combine only within one [Evaluation], and
// stay usable after it, from one goroutine at a time.
type Condition struct {
	formula logic.Formula
	table   *logic.Table
}

func (e *Evaluation) condition(f logic.Formula) Condition { return Condition{f, e.logic} }

// Never is the condition that does not hold.
func Never() Condition { return Condition{formula: logic.Never} }

// Possible reports whether some values of the unknowns make c hold.
func (c Condition) Possible() bool { return c.formula != logic.Never }

// Certain reports whether c holds whatever the unknowns are.
func (c Condition) Certain() bool { return c.formula == logic.Always }

// Number is equal for equal conditions of one evaluation.
func (c Condition) Number() int { return int(c.formula) }

// And holds where both do.
func (c Condition) And(other Condition) Condition {
	switch {
	case c.Certain():
		return other
	case !c.Possible():
		return c
	}
	return Condition{c.table.And(c.formula, other.formula), c.table}
}

// Or holds where either does.
func (c Condition) Or(other Condition) Condition {
	switch {
	case c.Certain():
		return c
	case !c.Possible():
		return other
	}
	return Condition{c.table.Or(c.formula, other.formula), c.table}
}

// Without holds where c does and other does not.
func (c Condition) Without(other Condition) Condition {
	if other.table == nil {
		if other.Possible() {
			return Never()
		}
		return c
	}
	return Condition{other.table.Without(c.formula, other.formula), other.table}
}

// RoughlyNoneOf holds wherever none of the conditions does. Joining many can take exponential
// work, so it leaves the rest out once it has grown large, and then holds in more places.
func RoughlyNoneOf(conditions []Condition) Condition {
	const maxNodes = 2_000
	var none Condition
	added := 0
	for _, c := range conditions {
		before := c.table.Size()
		none = none.Without(c)
		if added += c.table.Size() - before; added > maxNodes {
			break
		}
	}
	return none
}

// Overlaps reports whether both can hold at once.
func (c Condition) Overlaps(other Condition) bool {
	return cmp.Or(c.table, other.table).Overlap(c.formula, other.formula)
}

// Implies reports whether other holds wherever c does.
func (c Condition) Implies(other Condition) bool {
	return cmp.Or(c.table, other.table).Implies(c.formula, other.formula)
}

// ForSomeUncomputed holds wherever c could hold for some outcome of the tests on [Evaluation.Uncomputed]
// values. The result no longer depends on those tests.
func (e *Evaluation) ForSomeUncomputed(c Condition) Condition {
	return e.condition(e.symbols.ForSomeUncomputed(c.formula))
}

// UncomputedReason is the reason of an uncomputed value that c depends on, or empty.
func (e *Evaluation) UncomputedReason(c Condition) string {
	return e.symbols.UncomputedReason(c.formula)
}
