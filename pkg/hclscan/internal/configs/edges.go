package configs

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// edges lists what v waits for directly.
func (v Vertex) edges() []Vertex {
	n := v.Call
	start := Vertex{Call: n}
	switch {
	case v.End:
		return append(n.contents(), start)
	case v.Local != nil:
		return append(n.referredToBy(v.Local.Expr), start)
	case v.Variable != nil:
		return append(v.variableEdges(), start)
	case v.Block != nil:
		return append(n.blockEdges(v.Block), start)
	case n.Parent == nil:
		return nil
	}
	// Code that was not read may use any input anywhere.
	isOpaque := n.Module == nil || n.Described
	return append(n.Parent.ReferredToIn(n.Block.Body, func(name string) bool { return isOpaque || IsReserved("module", name) }), Vertex{Call: n.Parent})
}

// variableEdges lists what a variable's value and its validations read.
func (v Vertex) variableEdges() []Vertex {
	n := v.Call
	var all []Vertex
	for _, validation := range n.Module.Named["variable."+v.Variable.Name].Body.Blocks {
		all = append(all, n.ReferredToIn(validation.Body, nil)...)
	}
	all = slices.DeleteFunc(all, func(other Vertex) bool { return other == v })
	if n.Parent != nil && n.Block.Argument(v.Variable.Name) != nil {
		all = append(all, n.Parent.referredToBy(n.Block.Argument(v.Variable.Name))...)
	}
	return all
}

// blockEdges lists what a block reads, and the configuration of its provider.
func (n *Call) blockEdges(b *Block) []Vertex {
	all := n.ReferredToIn(b.Body, nil)
	if b.Type == "" {
		return all
	}
	choice := n.ProviderOf(b)
	if provider := choice.Owner.Module.Named[choice.Address]; provider != nil {
		all = append(all, Vertex{Call: choice.Owner, Reference: Reference{Block: provider}})
	}
	return all
}

func (n *Call) contents() []Vertex {
	if n.Module == nil {
		return nil
	}
	var all []Vertex
	for _, b := range n.Module.Named {
		switch b.Kind {
		case "module":
			all = append(all, Vertex{Call: n.Children[b], End: true})
		case "variable":
			all = append(all, Vertex{Call: n, Reference: Reference{Variable: n.Module.Variables[b.Name]}})
		default:
			all = append(all, Vertex{Call: n, Reference: Reference{Block: b}})
		}
	}
	return all
}

// ReferredToIn lists what a body reads in its nested blocks, and in those of its
// own arguments that include, if set, accepts.
func (n *Call) ReferredToIn(body *hclsyntax.Body, include func(name string) bool) []Vertex {
	var all []Vertex
	for name, attribute := range body.Attributes {
		list, isList := attribute.Expr.(*hclsyntax.TupleConsExpr)
		switch {
		case include != nil && !include(name):
		case isList && (name == "depends_on" || name == "replace_triggered_by"):
			for _, expr := range list.Exprs {
				all = append(all, n.referredToBy(unquoted(expr))...)
			}
		default:
			all = append(all, n.referredToBy(attribute.Expr)...)
		}
	}
	for _, b := range body.Blocks {
		all = append(all, n.ReferredToIn(b.Body, nil)...)
	}
	return all
}

func (n *Call) referredToBy(expr hclsyntax.Expression) []Vertex {
	mentions := n.Module.mentionsIn(expr)
	all := make([]Vertex, 0, len(mentions))
	for _, m := range mentions {
		if m.Reference != (Reference{}) {
			all = append(all, n.vertexOf(m))
		}
	}
	return all
}

// vertexOf is what a declared name stands for. For a module call, that is the output read, or else the whole call.
func (n *Call) vertexOf(m mention) Vertex {
	if m.Block == nil || m.Block.Kind != "module" {
		return Vertex{Call: n, Reference: m.Reference}
	}
	child := n.Children[m.Block]
	if child.Module != nil {
		if output := child.Module.Named["output."+m.output]; output != nil {
			return Vertex{Call: child, Reference: Reference{Block: output}}
		}
	}
	return Vertex{Call: child, End: true}
}
