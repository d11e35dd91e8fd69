package hclscan

import "iter"

// graph is the order that Terraform applies a root in. As in Terraform, it is
// made of blocks, not instances, and follows every reference whatever its value.
// It is explored as questions need, and each vertex only once.
type graph struct {
	vertices map[vertex]*ancestry
	// open holds the vertices whose ancestry is not complete, oldest first.
	open []*ancestry
}

// ancestry is what one vertex waits for.
type ancestry struct {
	number int
	// upstream holds the number of each vertex that comes first.
	upstream *numberSet
	// openAt is the position in graph.open, from 1.
	openAt   int
	complete bool
}

// vertex is a named thing in a call. With no reference it is the call's start,
// which all inside waits for, or its end, which waits for all inside.
type vertex struct {
	call *callNode
	reference
	end bool
}

// DependsOn reports whether Terraform finishes other before it starts r. It may
// be called after the evaluation has ended.
func (r *Resource) DependsOn(other *Resource) bool { return r.reaches(other.vertex()) }

// DependsOnCall is DependsOn for a module that was not read.
func (r *Resource) DependsOnCall(c UnreadCall) bool {
	return r.reaches(vertex{call: c.module.call, end: true})
}

// BlockSet holds resources of one root, the first of each block. The zero value
// is empty. It may be used after the evaluation has ended.
type BlockSet struct {
	numbers *numberSet
	first   map[int]*Resource
}

// Add puts r in the set, unless another instance of its block is there.
func (s *BlockSet) Add(r *Resource) {
	if s.first == nil {
		s.first = map[int]*Resource{}
	}
	if n := r.e.root.graph.at(r.vertex()).number; s.first[n] == nil {
		s.first[n], s.numbers = r, s.numbers.union(setOf(n))
	}
}

// AwaitedBy yields the members that r depends on, without a look at the others.
func (s *BlockSet) AwaitedBy(r *Resource) iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		s.numbers.eachCommon(r.upstream(), 1, func(n int) bool { return yield(s.first[n]) })
	}
}

func (r *Resource) reaches(target vertex) bool {
	return r.upstream().has(r.e.root.graph.at(target).number)
}

func (r *Resource) upstream() *numberSet {
	g := &r.e.root.graph
	a := g.at(r.vertex())
	if !a.complete {
		g.explore(r.vertex(), a)
	}
	return a.upstream
}

func (r *Resource) vertex() vertex {
	return vertex{call: r.module.call, reference: reference{block: r.block}}
}

func (g *graph) at(v vertex) *ancestry {
	a := g.vertices[v]
	if a == nil {
		if g.vertices == nil {
			g.vertices = map[vertex]*ancestry{}
		}
		a = &ancestry{number: len(g.vertices)}
		g.vertices[v] = a
	}
	return a
}

// explore finds what v waits for, by Tarjan's search for strongly connected
// components: the vertices of a cycle stay open until the first of them is
// complete, and then share its ancestry. It returns the oldest open position that v reaches.
func (g *graph) explore(v vertex, a *ancestry) (oldest int) {
	g.open = append(g.open, a)
	a.openAt, oldest = len(g.open), len(g.open)
	for _, next := range v.edges() {
		before := g.at(next)
		if before.openAt == 0 {
			oldest = min(oldest, g.explore(next, before))
		} else if !before.complete {
			oldest = min(oldest, before.openAt)
		}
		a.upstream = a.upstream.union(before.upstream)
		if !a.upstream.has(before.number) {
			a.upstream = a.upstream.union(setOf(before.number))
		}
	}
	if oldest == a.openAt {
		for _, member := range g.open[oldest-1:] {
			member.upstream, member.complete = a.upstream, true
		}
		g.open = g.open[:oldest-1]
	}
	return oldest
}
