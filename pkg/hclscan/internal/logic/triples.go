package logic

// triple is a key whose first number is never zero.
type triple struct{ a, b, c Formula }

// triples is a hash table with open addressing. Most of a large evaluation's
// time goes into these look-ups, where Go's map is several times slower.
type triples struct {
	slots []slot
	used  int
}

type slot struct {
	key   triple
	value Formula
}

// find returns the key's slot, or the empty one where it belongs.
func (t *triples) find(key triple) *slot {
	hash := (uint64(key.a)*0x9e3779b97f4a7c15 + uint64(key.b)*0xc2b2ae3d27d4eb4f + uint64(key.c)*0x165667b19e3779f9) >> 32
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		if s := &t.slots[hash&mask]; s.key == key || s.key.a == 0 {
			return s
		}
	}
}

func (t *triples) get(key triple) (Formula, bool) {
	if t.used == 0 {
		return 0, false
	}
	s := t.find(key)
	return s.value, s.key.a != 0
}

func (t *triples) put(key triple, value Formula) {
	if t.used++; 2*t.used > len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(32, 2*len(old)))
		for _, s := range old {
			if s.key.a != 0 {
				*t.find(s.key) = s
			}
		}
	}
	*t.find(key) = slot{key, value}
}
