package configs

import "math/bits"

// NumberSet is an immutable set of small numbers; nil is the empty one. It is a
// tree of 64-bit words, so that sets which differ little share most of their memory.
type NumberSet struct {
	word uint64
	// The children of the word at position p, counted from 1, are at 2p and 2p+1.
	children [2]*NumberSet
}

// SetOf is the set of one number.
func SetOf(n int) *NumberSet {
	s := &NumberSet{word: 1 << (n % 64)}
	for position := n/64 + 1; position > 1; position /= 2 {
		parent := &NumberSet{}
		parent.children[position%2], s = s, parent
	}
	return s
}

// Has reports whether n is in the set.
func (s *NumberSet) Has(n int) bool {
	position := n/64 + 1
	for level := bits.Len(uint(position)) - 2; level >= 0 && s != nil; level-- {
		s = s.children[position>>level&1]
	}
	return s != nil && s.word&(1<<(n%64)) != 0
}

// Union changes neither set, and shares their parts.
func (s *NumberSet) Union(other *NumberSet) *NumberSet {
	switch {
	case s == nil:
		return other
	case other == nil || other == s:
		return s
	}
	both := NumberSet{s.word | other.word, [2]*NumberSet{s.children[0].Union(other.children[0]), s.children[1].Union(other.children[1])}}
	switch both {
	case *s:
		return s
	case *other:
		return other
	}
	return &NumberSet{both.word, both.children}
}

// EachCommon yields the numbers that are in both sets, until yield returns false.
func (s *NumberSet) EachCommon(other *NumberSet, yield func(int) bool) {
	s.eachCommon(other, 1, yield)
}

// eachCommon walks two subtrees at a position, and returns false once yield does.
func (s *NumberSet) eachCommon(other *NumberSet, position int, yield func(int) bool) bool {
	if s == nil || other == nil {
		return true
	}
	for word := s.word & other.word; word != 0; word &= word - 1 {
		if !yield((position-1)*64 + bits.TrailingZeros64(word)) {
			return false
		}
	}
	return s.children[0].eachCommon(other.children[0], 2*position, yield) && s.children[1].eachCommon(other.children[1], 2*position+1, yield)
}
