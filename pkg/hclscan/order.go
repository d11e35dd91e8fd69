package hclscan

import (
	"iter"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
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

// AwaitedBy yields the members that r depends on. It is quicker than calling DependsOn for each.
func (s *BlockSet) AwaitedBy(r *Resource) iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		s.numbers.EachCommon(r.upstream(), func(n int) bool { return yield(s.first[n]) })
	}
}

func (r *Resource) reaches(target configs.Vertex) bool {
	return r.upstream().Has(r.e.root.Graph.Number(target))
}

func (r *Resource) vertex() configs.Vertex {
	return configs.Vertex{Call: r.module.call, Reference: configs.Reference{Block: r.block}}
}

func (r *Resource) upstream() *configs.NumberSet { return r.e.root.Graph.Upstream(r.vertex()) }

// BlockPlace is where a resource or a module call is written.
type BlockPlace struct {
	// Address has no instance keys.
	Address string
	Header  finding.Range
	// DependsOn is the list in the block's depends_on, or empty if it has none.
	DependsOn finding.Range

	graph *configs.Graph
	// All of the block comes after start and before end.
	start, end configs.Vertex
}

// WaitsFor reports whether any part of the block waits for a part of another.
// A depends_on in the other that names this one would then be a cycle.
func (b BlockPlace) WaitsFor(other BlockPlace) bool {
	return b.graph.Upstream(b.end).Has(b.graph.Number(other.start))
}

// Enclosing lists the module calls around the resource, outermost first, and
// then its own block. It stops at a call of installed or described code.
func (r *Resource) Enclosing() []BlockPlace {
	var places []BlockPlace
	for n, b := r.module.call, r.block; n != nil; n, b = n.Parent, n.Block {
		if n.External {
			continue
		}
		place := BlockPlace{Address: n.Prefix + b.Address, Header: configs.RangeOf(b.Header), graph: &r.e.root.Graph}
		place.start, place.end = r.vertex(), r.vertex()
		if called := n.Children[b]; called != nil {
			place.start, place.end = configs.Vertex{Call: called}, configs.Vertex{Call: called, End: true}
		}
		if list := b.Argument("depends_on"); list != nil {
			place.DependsOn = configs.RangeOf(list.Range())
		}
		places = append(places, place)
	}
	slices.Reverse(places)
	return places
}
