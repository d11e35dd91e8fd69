package hclscan

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// edges lists what v waits for directly.
func (v vertex) edges() []vertex {
	n := v.call
	start := vertex{call: n}
	switch {
	case v.end:
		return append(n.contents(), start)
	case v.local != nil:
		return append(n.referredToBy(v.local.Expr), start)
	case v.variable != nil:
		return append(v.variableEdges(), start)
	case v.block != nil:
		return append(n.blockEdges(v.block), start)
	case n.parent == nil:
		return nil
	}
	// Code that was not read may use any input anywhere.
	isOpaque := n.module == nil || n.described
	return append(n.parent.referredToIn(n.block.body, func(name string) bool { return isOpaque || isReserved("module", name) }), vertex{call: n.parent})
}

// variableEdges lists what a variable's value and its validations read.
func (v vertex) variableEdges() []vertex {
	n := v.call
	all := n.referredToIn(n.module.named["variable."+v.variable.name].body, func(string) bool { return false })
	all = slices.DeleteFunc(all, func(other vertex) bool { return other == v })
	if n.parent != nil && n.block.argument(v.variable.name) != nil {
		all = append(all, n.parent.referredToBy(n.block.argument(v.variable.name))...)
	}
	return all
}

// blockEdges lists what a block reads, and the configuration of its provider.
func (n *callNode) blockEdges(b *block) []vertex {
	all := n.referredToIn(b.body, nil)
	if b.typ == "" {
		return all
	}
	choice := n.providerOf(b)
	if provider := choice.owner.module.named[choice.address]; provider != nil {
		all = append(all, vertex{call: choice.owner, reference: reference{block: provider}})
	}
	return all
}

func (n *callNode) contents() []vertex {
	if n.module == nil {
		return nil
	}
	var all []vertex
	for _, b := range n.module.named {
		switch b.kind {
		case "module":
			all = append(all, vertex{call: n.children[b], end: true})
		case "variable":
			all = append(all, vertex{call: n, reference: reference{variable: n.module.variables[b.name]}})
		default:
			all = append(all, vertex{call: n, reference: reference{block: b}})
		}
	}
	return all
}

// referredToIn lists what a body reads in its nested blocks, and in those of its
// own arguments that include, if set, accepts.
func (n *callNode) referredToIn(body *hclsyntax.Body, include func(name string) bool) []vertex {
	var all []vertex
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
		all = append(all, n.referredToIn(b.Body, nil)...)
	}
	return all
}

func (n *callNode) referredToBy(expr hclsyntax.Expression) []vertex {
	var all []vertex
	for _, t := range expr.Variables() {
		all = n.addTarget(all, t)
	}
	return all
}

func (n *callNode) addTarget(all []vertex, t hcl.Traversal) []vertex {
	r, _, steps := n.module.refer(t)
	if r == (reference{}) {
		return all
	}
	if r.block == nil || r.block.kind != "module" {
		return append(all, vertex{call: n, reference: r})
	}
	child := n.children[r.block]
	if steps < len(t) {
		if _, isIndex := t[steps].(hcl.TraverseIndex); isIndex {
			steps++
		}
	}
	if child.module != nil && !child.described {
		if output := child.module.named["output."+stepName(t, steps)]; output != nil {
			return append(all, vertex{call: child, reference: reference{block: output}})
		}
	}
	return append(all, vertex{call: child, end: true})
}
