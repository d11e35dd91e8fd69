package configs

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Spread says, from the syntax alone, which expressions the values of some
// origins may reach. It spares evaluating those that they cannot.
type Spread struct {
	Root *Root
	// IsOrigin, IsOriginText and IsOriginVariable pick the origins among resources, literal texts and root variables.
	IsOrigin         func(*Block) bool
	IsOriginText     func(string) bool
	IsOriginVariable func(name string) bool
	// Relays reports whether any attribute of a resource may repeat any of its arguments.
	Relays func(*Block) bool

	reached map[Vertex]bool
}

// Iterators reports, for "each" or the iterator of a dynamic block, whether an origin reaches the
// collection that it runs over.
type Iterators func(name string) (reached bool)

// Each gives the Iterators at the top of a block, where only "each" is defined.
func (s *Spread) Each(n *Call, b *Block) Iterators {
	return func(name string) bool { return name == "each" && s.Reaches(n, b.Argument("for_each"), nil) }
}

// Reaches reports whether an origin may reach an expression of a call. Any of s, expr and iterators may be nil.
func (s *Spread) Reaches(n *Call, expr hclsyntax.Expression, iterators Iterators) bool {
	if s == nil || expr == nil {
		return false
	}
	return slices.ContainsFunc(n.Module.LiteralsIn(expr).Texts, s.IsOriginText) || slices.ContainsFunc(n.Module.mentionsIn(expr), func(m mention) bool {
		return (iterators != nil && iterators(m.first)) || (m.Reference != Reference{} && s.reachesVertex(n.vertexOf(m)))
	})
}

func (s *Spread) reachesVertex(v Vertex) bool {
	reached, seen := s.reached[v]
	if !seen {
		if s.reached == nil {
			s.reached = map[Vertex]bool{}
		}
		// A cycle adds nothing.
		s.reached[v] = false
		reached = s.follow(v)
		s.reached[v] = reached
	}
	return reached
}

func (s *Spread) follow(v Vertex) bool {
	n := v.Call
	switch {
	case v.End:
		return n.Module != nil && slices.ContainsFunc(n.Module.Outputs, func(b *Block) bool {
			return s.reachesVertex(Vertex{Call: n, Reference: Reference{Block: b}})
		})
	case v.Local != nil:
		return s.Reaches(n, v.Local.Expr, nil)
	case v.Variable != nil && n.Parent != nil:
		return s.Reaches(n.Parent, n.Block.Argument(v.Variable.Name), s.Each(n.Parent, n.Block)) || s.Reaches(n, v.Variable.Default, nil)
	case v.Variable != nil:
		return s.IsOriginVariable(v.Variable.Name) || s.Reaches(n, s.Root.Supplied[v.Variable.Name].Expr, nil) || s.Reaches(n, v.Variable.Default, nil)
	case v.Block.Kind == "output":
		return s.Reaches(n, v.Block.Argument("value"), nil)
	case s.IsOrigin(v.Block):
		return true
	case s.Relays(v.Block):
		for name, attribute := range v.Block.Body.Attributes {
			if name != "depends_on" && s.Reaches(n, attribute.Expr, nil) {
				return true
			}
		}
	}
	return false
}
