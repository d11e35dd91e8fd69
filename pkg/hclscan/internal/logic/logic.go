// Package logic keeps boolean formulas as binary decision diagrams. Equal
// formulas are one node, so "can both hold?" is a comparison with Never.
package logic

import (
	"math"
	"slices"
)

// Formula is a node of a Table. The zero value is Always.
type Formula int32

// The constant formulas, which are the same in every table.
const (
	Always Formula = iota
	Never
)

// Atom numbers a variable of a Table, from 1.
type Atom int32

type node struct {
	atom    Atom
	yes, no Formula
	marks
}

// marks are what a node or an atom has besides its meaning.
type marks struct {
	// walk is the latest call of Atoms that came by.
	walk uint16
	// varies is set for an atom that Rename replaces, and for a node with such an atom at or below it.
	varies bool
}

// Table holds formulas. It is not safe for concurrent use.
type Table struct {
	nodes []node
	// unique finds a node by its atom and branches: it is a hash table of
	// indexes into nodes, where Always marks a free slot.
	unique []Formula
	// memo has recent results of choose, each in the one slot that its operands hash to.
	memo []result
	// atoms is numbered from 0.
	atoms []marks
	walks uint16
	// OnWork is called for each step that was not remembered. A diagram can
	// grow exponentially, and this is where its owner stops it.
	OnWork func()
}

// NewAtom adds a variable, and returns it with the formula that it is true.
// Rename replaces only those that vary.
func (t *Table) NewAtom(varies bool) (Atom, Formula) {
	if t.nodes == nil {
		t.nodes, t.atoms = make([]node, 2, 64), make([]marks, 1, 64)
	}
	atom := Atom(len(t.atoms))
	t.atoms = append(t.atoms, marks{varies: varies})
	return atom, t.node(atom, Always, Never)
}

// Varies reports whether f depends on an atom that varies.
func (t *Table) Varies(f Formula) bool { return f > Never && t.nodes[f].varies }

// Rename puts a formula in the place of each atom of f that varies.
func (t *Table) Rename(f Formula, replace func(Atom) Formula) Formula {
	if !t.Varies(f) {
		return f
	}
	// New atoms that come in the order of the old ones keep the diagram's size.
	atoms := t.Atoms(f)
	slices.Sort(atoms)
	tests := make(map[Atom]Formula, len(atoms))
	for _, atom := range atoms {
		if tests[atom] = t.node(atom, Always, Never); t.atoms[atom].varies {
			tests[atom] = replace(atom)
		}
	}
	renamed := map[Formula]Formula{}
	var visit func(Formula) Formula
	visit = func(f Formula) Formula {
		if !t.Varies(f) {
			return f
		}
		result, ok := renamed[f]
		if !ok {
			n := t.nodes[f]
			result = t.choose(tests[n.atom], visit(n.yes), visit(n.no))
			renamed[f] = result
		}
		return result
	}
	return visit(f)
}

// And is the conjunction of a and b.
func (t *Table) And(a, b Formula) Formula { return t.choose(min(a, b), max(a, b), Never) }

// Or is the disjunction of a and b.
func (t *Table) Or(a, b Formula) Formula { return t.choose(min(a, b), Always, max(a, b)) }

// Not is the negation of a.
func (t *Table) Not(a Formula) Formula { return t.choose(a, Never, Always) }

// Without holds where a does and b does not.
func (t *Table) Without(a, b Formula) Formula { return t.choose(b, Never, a) }

// Size counts the nodes made so far. A nil table has none.
func (t *Table) Size() int {
	if t == nil {
		return 0
	}
	return len(t.nodes)
}

// Overlap reports whether a and b can both hold. Unlike And, it adds no nodes.
func (t *Table) Overlap(a, b Formula) bool { return t.canChoose(min(a, b), max(a, b), Never) }

// Implies reports whether b holds wherever a does.
func (t *Table) Implies(a, b Formula) bool { return !t.canChoose(b, Never, a) }

// Atoms lists the variables that f depends on.
func (t *Table) Atoms(f Formula) []Atom {
	var atoms []Atom
	walk := t.newWalk()
	var visit func(Formula)
	visit = func(f Formula) {
		if f <= Never || t.nodes[f].walk == walk {
			return
		}
		t.work()
		t.nodes[f].walk = walk
		n := t.nodes[f]
		if a := &t.atoms[n.atom]; a.walk != walk {
			a.walk, atoms = walk, append(atoms, n.atom)
		}
		visit(n.yes)
		visit(n.no)
	}
	visit(f)
	return atoms
}

// newWalk gives a number that no mark holds.
func (t *Table) newWalk() uint16 {
	if t.walks == math.MaxUint16 {
		for i := range t.nodes {
			t.nodes[i].walk = 0
		}
		for i := range t.atoms {
			t.atoms[i].walk = 0
		}
		t.walks = 0
	}
	t.walks++
	return t.walks
}

func (t *Table) node(atom Atom, yes, no Formula) Formula {
	if yes == no {
		return yes
	}
	if 2*len(t.nodes) > len(t.unique) {
		t.grow()
	}
	slot := t.slot(atom, yes, no)
	if *slot == Always {
		*slot = Formula(len(t.nodes))
		t.nodes = append(t.nodes, node{atom, yes, no, marks{varies: t.atoms[atom].varies || t.Varies(yes) || t.Varies(no)}})
	}
	return *slot
}

// choose is if-then-else. The newest atom is on top, so that extending a
// formula by a new test takes one step.
func (t *Table) choose(test, yes, no Formula) Formula {
	switch {
	case test == Always, yes == no:
		return yes
	case test == Never:
		return no
	case yes == Always && no == Never:
		return test
	}
	if r := t.remembered(test, yes, no); r.test == test && r.yes == yes && r.no == no {
		return r.formula
	}
	t.work()
	top := max(t.nodes[test].atom, t.nodes[yes].atom, t.nodes[no].atom)
	testYes, testNo := t.split(test, top)
	yesYes, yesNo := t.split(yes, top)
	noYes, noNo := t.split(no, top)
	f := t.node(top, t.choose(testYes, yesYes, noYes), t.choose(testNo, yesNo, noNo))
	*t.remembered(test, yes, no) = result{test, yes, no, f}
	return f
}

// canChoose reports whether choose would give anything but Never. It stops at the first way that it can.
func (t *Table) canChoose(test, yes, no Formula) bool {
	switch {
	case test == Always, yes == no:
		return yes != Never
	case test == Never:
		return no != Never
	case yes == Always, no == Always, yes == test:
		return true
	}
	if r := t.remembered(test, yes, no); r.test == test && r.yes == yes && r.no == no {
		return r.formula != Never
	}
	t.work()
	top := max(t.nodes[test].atom, t.nodes[yes].atom, t.nodes[no].atom)
	testYes, testNo := t.split(test, top)
	yesYes, yesNo := t.split(yes, top)
	noYes, noNo := t.split(no, top)
	if t.canChoose(testYes, yesYes, noYes) || t.canChoose(testNo, yesNo, noNo) {
		return true
	}
	*t.remembered(test, yes, no) = result{test, yes, no, Never}
	return false
}

func (t *Table) split(f Formula, atom Atom) (yes, no Formula) {
	if n := t.nodes[f]; n.atom == atom {
		return n.yes, n.no
	}
	return f, f
}

func (t *Table) work() {
	if t.OnWork != nil {
		t.OnWork()
	}
}
