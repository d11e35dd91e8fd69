package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func (v vertex) edges() []vertex {
	n := v.call
	start := vertex{call: n}
	switch {
	case v.end:
		return append(n.contents(), start)
	case v.local != nil:
		return append(n.referredToBy(v.local.Expr), start)
	case v.variable != nil && n.parent != nil && n.block.argument(v.variable.name) != nil:
		return append(n.parent.referredToBy(n.block.argument(v.variable.name)), start)
	case v.block != nil:
		return append(n.referredToIn(v.block.body, nil), start)
	case v.variable != nil:
		return []vertex{start}
	case n.parent == nil:
		return nil
	}
	// Code that was not read may use any input anywhere.
	isOpaque := n.module == nil || n.described
	return append(n.parent.referredToIn(n.block.body, func(name string) bool { return isOpaque || isMetaArgument(name) }), vertex{call: n.parent})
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

func (n *callNode) referredToIn(body *hclsyntax.Body, include func(name string) bool) []vertex {
	var all []vertex
	for name, attribute := range body.Attributes {
		list, isList := attribute.Expr.(*hclsyntax.TupleConsExpr)
		switch {
		case include != nil && !include(name):
		case name == "depends_on" && isList:
			for _, expr := range list.Exprs {
				if t := written(expr); t != nil {
					all = n.addTarget(all, t)
				} else {
					all = append(all, n.referredToBy(expr)...)
				}
			}
		default:
			all = append(all, n.referredToBy(attribute.Expr)...)
		}
	}
	for _, b := range body.Blocks {
		all = append(all, n.referredToIn(b.Body, include)...)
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
