package hclscan

// graph is the order that Terraform applies a root in. As in Terraform, it is
// made of blocks, not instances, and follows every reference whatever its value.
type graph struct {
	edges map[vertex][]vertex
	// The search from the vertex last asked about goes only as far as each question needs.
	from    vertex
	reached map[vertex]bool
	queue   []vertex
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

func (r *Resource) reaches(target vertex) bool {
	g := &r.e.root.graph
	if from := r.vertex(); g.from != from {
		g.from, g.reached, g.queue = from, map[vertex]bool{}, []vertex{from}
	}
	for ; len(g.queue) > 0 && !g.reached[target]; g.queue = g.queue[1:] {
		for _, next := range g.upstream(g.queue[0]) {
			if !g.reached[next] {
				g.reached[next], g.queue = true, append(g.queue, next)
			}
		}
	}
	return g.reached[target]
}

func (r *Resource) vertex() vertex {
	return vertex{call: r.module.call, reference: reference{block: r.block}}
}

func (g *graph) upstream(v vertex) []vertex {
	edges, ok := g.edges[v]
	if !ok {
		if g.edges == nil {
			g.edges = map[vertex][]vertex{}
		}
		edges = v.edges()
		g.edges[v] = edges
	}
	return edges
}
