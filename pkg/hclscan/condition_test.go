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

func TestRoughlyNoneOfIsExactUntilItGrowsLarge(t *testing.T) {
	// With all of one kind of atom before the other, each pair doubles the diagram.
	const pairs = 60
	table := &logic.Table{}
	var atoms, both []Condition
	for range 2 * pairs {
		_, f := table.NewAtom(false)
		atoms = append(atoms, Condition{f, table})
	}
	allFalse := Condition{}
	for i, a := range atoms[:pairs] {
		both, allFalse = append(both, a.And(atoms[pairs+i])), allFalse.Without(a)
	}
	if got, want := RoughlyNoneOf(append([]Condition{Never()}, both[:2]...)), (Condition{}).Without(both[0].Or(both[1])); got != want {
		t.Errorf("of two: got %v, want %v", got, want)
	}
	none := RoughlyNoneOf(both)
	if !allFalse.Implies(none) || none.Overlaps(both[0]) || !none.Overlaps(both[pairs-1]) {
		t.Error("of many: want the first ruled out, the last left out, and nothing else lost")
	}
}
