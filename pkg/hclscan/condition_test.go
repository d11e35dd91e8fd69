package hclscan

import (
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

func TestConditionsFollowTruthTables(t *testing.T) {
	table := &logic.Table{}
	_, a := table.NewAtom(false)
	_, b := table.NewAtom(false)
	// Each condition has a bit for each of the four values of a and b. The constants have no table.
	rows := map[Condition]int{{}: 0b1111, Never(): 0, {a, table}: 0b1100, {b, table}: 0b1010, {table.Not(a), table}: 0b0011}
	bits := func(c Condition) (set int) {
		for i, row := range []logic.Formula{table.Not(table.Or(a, b)), table.Without(b, a), table.Without(a, b), table.And(a, b)} {
			if table.And(row, c.formula) != logic.Never {
				set |= 1 << i
			}
		}
		return set
	}
	for c, x := range rows {
		if c.Possible() != (x != 0) || c.Certain() != (x == 0b1111) {
			t.Errorf("%04b: possible is %t, and certain is %t", x, c.Possible(), c.Certain())
		}
		for d, y := range rows {
			got := [...]int{bits(c.And(d)), bits(c.Or(d)), bits(c.Without(d))}
			if want := [...]int{x & y, x | y, x &^ y}; got != want || c.Implies(d) != (x&^y == 0) {
				t.Errorf("%04b, %04b: and, or and without are %04b, want %04b; implies is %t", x, y, got, want, c.Implies(d))
			}
		}
	}
}
