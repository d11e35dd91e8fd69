package hclscan

import (
	"iter"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// DependsOn reports whether Terraform finishes other before it starts r. It may
// be called after the evaluation has ended.
func (r *Resource) DependsOn(other *Resource) bool { return r.reaches(other.vertex()) }

// DependsOnCall is DependsOn for a module that was not read.
func (r *Resource) DependsOnCall(c UnreadCall) bool {
	return r.reaches(configs.Vertex{Call: c.module.call, End: true})
}

// BlockSet holds resources of one root, the first of each block. The zero value
// is empty. It may be used after the evaluation has ended.
type BlockSet struct {
	numbers *configs.NumberSet
	first   map[int]*Resource
}

// Add puts r in the set, unless another instance of its block is there.
func (s *BlockSet) Add(r *Resource) {
	if s.first == nil {
		s.first = map[int]*Resource{}
	}
	if n := r.e.root.Graph.Number(r.vertex()); s.first[n] == nil {
		s.first[n], s.numbers = r, s.numbers.Union(configs.SetOf(n))
	}
}

// AwaitedBy yields the members that r depends on, without a look at the others.
func (s *BlockSet) AwaitedBy(r *Resource) iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		s.numbers.EachCommon(r.upstream(), 1, func(n int) bool { return yield(s.first[n]) })
	}
}

func (r *Resource) reaches(target configs.Vertex) bool {
	return r.upstream().Has(r.e.root.Graph.Number(target))
}

func (r *Resource) vertex() configs.Vertex {
	return configs.Vertex{Call: r.module.call, Reference: configs.Reference{Block: r.block}}
}

func (r *Resource) upstream() *configs.NumberSet { return r.e.root.Graph.Upstream(r.vertex()) }
