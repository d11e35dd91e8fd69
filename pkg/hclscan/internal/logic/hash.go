package logic

import "slices"

// Most of a large evaluation goes into these look-ups, where Go's maps take
// several times the time and the memory.

// result is one outcome of choose. The zero value matches nothing, since a
// test of Always is never looked up.
type result struct{ test, yes, no, formula Formula }

func hash(a, b, c Formula) int {
	return int((uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f + uint64(c)*0x165667b19e3779f9) >> 33)
}

func (t *Table) remembered(test, yes, no Formula) *result {
	return &t.memo[hash(test, yes, no)&(len(t.memo)-1)]
}

// slot returns the place in unique that holds a node, or the free one where it belongs.
func (t *Table) slot(atom Atom, yes, no Formula) *Formula {
	for at := hash(Formula(atom), yes, no); ; at++ {
		slot := &t.unique[at&(len(t.unique)-1)]
		if n := t.nodes[*slot]; *slot == Always || (n.atom == atom && n.yes == yes && n.no == no) {
			return slot
		}
	}
}

// maxMemo keeps the memo within a processor's cache, where a larger one is slower to use than to do without.
const maxMemo = 1 << 13

// grow doubles the tables. A memo that grows with them starts empty.
func (t *Table) grow() {
	size := max(128, 2*len(t.unique))
	t.unique, t.nodes = written[Formula](size), slices.Grow(t.nodes, size/2+1-len(t.nodes))
	if slots := max(min(size/2, maxMemo), size/16); slots > len(t.memo) {
		t.memo = written[result](slots)
	}
	for f := Never + 1; int(f) < len(t.nodes); f++ {
		n := t.nodes[f]
		*t.slot(n.atom, n.yes, n.no) = f
	}
}

// written makes a table whose memory has been written to. The system maps a fresh
// page twice if it is read first, as a hash table's pages would be.
func written[T Formula | result](size int) []T {
	table := make([]T, size)
	clear(table)
	return table
}
