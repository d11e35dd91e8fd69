package logic

import (
	"math"
	"slices"
	"testing"
)

// A truth table over three atoms is a byte: bit r is the value where atom i+1 is bit i of r.
const atoms, rows = 3, 1 << atoms

func (t *Table) truthTable(f Formula) (table uint8) {
	for row := range rows {
		at := f
		for at != Always && at != Never {
			if n := t.nodes[at]; row>>(n.atom-1)&1 == 1 {
				at = n.yes
			} else {
				at = n.no
			}
		}
		if at == Always {
			table |= 1 << row
		}
	}
	return table
}

// everyFormula builds the formula of each truth table. Only the first atom varies.
func everyFormula(t *testing.T) (*Table, []Formula) {
	table := &Table{}
	var variables [atoms]Formula
	for i := range variables {
		_, variables[i] = table.NewAtom(i == 0)
	}
	all := make([]Formula, 1<<rows)
	for want := range all {
		all[want] = Never
		for row := range rows {
			term := Always
			for i, variable := range variables {
				if row>>i&1 == 0 {
					variable = table.Not(variable)
				}
				term = table.And(term, variable)
			}
			if want>>row&1 == 1 {
				all[want] = table.Or(all[want], term)
			}
		}
		if got := table.truthTable(all[want]); int(got) != want {
			t.Fatalf("the formula for %08b has the table %08b", want, got)
		}
	}
	return table, all
}

// Comparing the formulas themselves also shows that equal ones are one node.
func TestOperationsFollowTruthTables(t *testing.T) {
	table, all := everyFormula(t)
	for x, a := range all {
		for y, b := range all {
			got := [...]Formula{table.And(a, b), table.Or(a, b), table.Without(a, b), table.Not(a)}
			if want := [...]Formula{all[x&y], all[x|y], all[x&^y], all[x^0xff]}; got != want {
				t.Fatalf("%08b, %08b: and, or, without and not are %v, want %v", x, y, got, want)
			}
		}
	}
}

// The tests come first, so that no remembered result can answer for them.
func TestOverlapAndImplicationFollowTruthTables(t *testing.T) {
	table, all := everyFormula(t)
	for x, a := range all {
		for y, b := range all {
			if overlap, implies := table.Overlap(a, b), table.Implies(a, b); overlap != (x&y != 0) || implies != (x&^y == 0) {
				t.Fatalf("%08b, %08b: overlap is %t, and implication %t", x, y, overlap, implies)
			}
			if table.And(a, b) != all[x&y] || table.Without(a, b) != all[x&^y] {
				t.Fatalf("%08b, %08b: a test has left a wrong result behind", x, y)
			}
		}
	}
}

func TestAtomsAreFoundAfterTheWalksWrapAround(t *testing.T) {
	table := &Table{}
	_, a := table.NewAtom(false)
	_, b := table.NewAtom(false)
	table.Atoms(a)
	for range math.MaxUint16 - 1 {
		table.Atoms(b)
	}
	if got := table.Atoms(a); !slices.Equal(got, []Atom{1}) {
		t.Errorf("got the atoms %v, want the first", got)
	}
}

func TestAtomsAreThoseThatMatter(t *testing.T) {
	table, all := everyFormula(t)
	for x, f := range all {
		var want []Atom
		for i := range atoms {
			for row := range rows {
				if x>>row&1 != x>>(row^1<<i)&1 {
					want = append(want, Atom(i+1))
					break
				}
			}
		}
		got := table.Atoms(f)
		if slices.Sort(got); !slices.Equal(got, want) || table.Varies(f) != slices.Contains(want, 1) {
			t.Errorf("%08b has the atoms %v, want %v; varies is %t", x, got, want, table.Varies(f))
		}
	}
}

func TestRenameReplacesTheAtomsThatVary(t *testing.T) {
	table, all := everyFormula(t)
	for x, f := range all {
		for y, replacement := range all {
			want := 0
			for row := range rows {
				want |= x >> (row&^1 | y>>row&1) & 1 << row
			}
			if got := table.Rename(f, func(Atom) Formula { return replacement }); got != all[want] {
				t.Fatalf("%08b with %08b is %08b, want %08b", x, y, table.truthTable(got), want)
			}
		}
	}
}

func TestOnlyNewWorkIsReported(t *testing.T) {
	work := 0
	table := &Table{OnWork: func() { work++ }}
	_, a := table.NewAtom(false)
	_, b := table.NewAtom(false)
	table.And(a, b)
	first := work
	if table.And(b, a); first == 0 || work != first {
		t.Errorf("a conjunction takes %d steps, and %d more when repeated", first, work-first)
	}
}
