// Package logic keeps boolean formulas as binary decision diagrams. Equal
// formulas are one node, so "can both hold?" is a comparison with Never.
package logic

import "slices"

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
	// varies marks a node with a varying atom at or below it.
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
	// varying says of each atom, from 0, whether Rename replaces it.
	varying []bool
	// OnWork is called for each step that was not remembered. A diagram can
	// grow exponentially, and this is where its owner stops it.
	OnWork func()
}

// NewAtom adds a variable, and returns it with the formula that it is true.
// Rename replaces only those that vary.
func (t *Table) NewAtom(varies bool) (Atom, Formula) {
	if t.nodes == nil {
		t.nodes, t.varying = make([]node, 2, 64), make([]bool, 1, 64)
	}
	atom := Atom(len(t.varying))
	t.varying = append(t.varying, varies)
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
		if tests[atom] = t.node(atom, Always, Never); t.varying[atom] {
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

// Atoms lists the variables that f depends on.
func (t *Table) Atoms(f Formula) []Atom {
	var atoms []Atom
	seen, listed := map[Formula]bool{Always: true, Never: true}, map[Atom]bool{}
	var visit func(Formula)
	visit = func(f Formula) {
		if seen[f] {
			return
		}
		seen[f] = true
		t.work()
		n := t.nodes[f]
		if !listed[n.atom] {
			listed[n.atom] = true
			atoms = append(atoms, n.atom)
		}
		visit(n.yes)
		visit(n.no)
	}
	visit(f)
	return atoms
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
		t.nodes = append(t.nodes, node{atom, yes, no, t.varying[atom] || t.Varies(yes) || t.Varies(no)})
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
