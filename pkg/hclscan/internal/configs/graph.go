package configs

// Graph is the order that Terraform applies a root in. As in Terraform, it is
// made of blocks, not instances, and follows every reference whatever its value.
// It is explored as questions need, and each vertex only once.
type Graph struct {
	vertices map[Vertex]*ancestry
	// numbered counts the vertices that have a number.
	numbered int
	// open holds the vertices whose ancestry is not complete, oldest first.
	open []*ancestry
}

// ancestry is what one vertex waits for.
type ancestry struct {
	// number is 0 for a vertex that only passes values on, since nobody asks who waits for that.
	number int
	// upstream holds the number of each vertex that comes first.
	upstream *NumberSet
	// openAt is the position in Graph.open, from 1.
	openAt   int
	complete bool
}

// Vertex is a named thing in a call. With no reference it is the call's start,
// which all inside waits for, or its end, which waits for all inside.
type Vertex struct {
	Call *Call
	Reference
	End bool
}

func (g *Graph) at(v Vertex) *ancestry {
	a := g.vertices[v]
	if a == nil {
		if g.vertices == nil {
			g.vertices = map[Vertex]*ancestry{}
		}
		a = &ancestry{}
		if v.Variable == nil && v.Local == nil && (v.Block == nil || v.Block.Type != "") {
			g.numbered++
			a.number = g.numbered
		}
		g.vertices[v] = a
	}
	return a
}

// explore finds what v waits for, by Tarjan's search for strongly connected
// components: the vertices of a cycle stay open until the first of them is
// complete, and then share its ancestry. It returns the oldest open position that v reaches.
func (g *Graph) explore(v Vertex, a *ancestry) (oldest int) {
	g.open = append(g.open, a)
	a.openAt, oldest = len(g.open), len(g.open)
	for _, next := range v.edges() {
		before := g.at(next)
		if before.openAt == 0 {
			oldest = min(oldest, g.explore(next, before))
		} else if !before.complete {
			oldest = min(oldest, before.openAt)
		}
		a.upstream = a.upstream.Union(before.upstream)
		if before.number != 0 && !a.upstream.Has(before.number) {
			a.upstream = a.upstream.Union(SetOf(before.number))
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

// Number identifies a resource, or a call's start or end, in a NumberSet.
func (g *Graph) Number(v Vertex) int { return g.at(v).number }

// Upstream holds the number of each vertex that Terraform finishes before it starts v.
func (g *Graph) Upstream(v Vertex) *NumberSet {
	a := g.at(v)
	if !a.complete {
		g.explore(v, a)
	}
	return a.upstream
}
