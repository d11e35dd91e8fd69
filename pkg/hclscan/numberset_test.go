package hclscan

import (
	"math/rand/v2"
	"testing"
)

func TestNumberSetAgreesWithAMap(t *testing.T) {
	const size = 2000
	random := rand.New(rand.NewPCG(1, 2))
	fill := func() (set *numberSet, has map[int]bool) {
		has = map[int]bool{}
		for range random.IntN(size) {
			n := random.IntN(size)
			set, has[n] = set.union(setOf(n)), true
		}
		return set, has
	}
	for range 20 {
		a, inA := fill()
		b, inB := fill()
		either, common := a.union(b), map[int]bool{}
		a.eachCommon(b, 1, func(n int) bool {
			common[n] = true
			return true
		})
		for n := range 2 * size {
			if a.has(n) != inA[n] || either.has(n) != (inA[n] || inB[n]) || common[n] != (inA[n] && inB[n]) {
				t.Fatalf("%d is in a: %t, in b: %t; the sets say in a: %t, in either: %t, in both: %t", n, inA[n], inB[n], a.has(n), either.has(n), common[n])
			}
		}
	}
}
