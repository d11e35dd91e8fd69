package configs

import (
	"math/rand/v2"
	"testing"
)

func TestNumberSetAgreesWithAMap(t *testing.T) {
	const size = 2000
	random := rand.New(rand.NewPCG(1, 2))
	fill := func() (set *NumberSet, has map[int]bool) {
		has = map[int]bool{}
		for range random.IntN(size) {
			n := random.IntN(size)
			set, has[n] = set.Union(SetOf(n)), true
		}
		return set, has
	}
	for range 20 {
		a, inA := fill()
		b, inB := fill()
		either, common := a.Union(b), map[int]bool{}
		a.EachCommon(b, func(n int) bool {
			common[n] = true
			return true
		})
		for n := range 2 * size {
			if a.Has(n) != inA[n] || either.Has(n) != (inA[n] || inB[n]) || common[n] != (inA[n] && inB[n]) {
				t.Fatalf("%d is in a: %t, in b: %t; the sets say in a: %t, in either: %t, in both: %t", n, inA[n], inB[n], a.Has(n), either.Has(n), common[n])
			}
		}
	}
}
