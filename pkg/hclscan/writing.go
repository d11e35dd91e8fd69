package hclscan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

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

// Reference is a short expression that another block could use for the same
// value, and the address of the call whose module that block must be in. The
// module is one around the field. The text is empty if there is no such expression.
func (t Trace) Reference() (text, call string) {
	if t.field == nil {
		return "", ""
	}
	for _, h := range t.hops[t.placedAt:] {
		isReference := h.Hop == symbolic.HopReference || h.Hop == symbolic.HopIndex
		switch {
		case h.outer:
		case h.Hop == symbolic.HopCut:
			return "", ""
		case isReference && h.Frame != nil && !h.Frame.Call.External && t.field.resource.module.frame.IsWithin(h.Frame):
			if text := t.portableText(h.Expr, h.Frame.Call); text != "" {
				return text, strings.TrimSuffix(h.Frame.Call.Prefix, ".")
			}
		}
	}
	return "", ""
}

// portableText is the source of an expression, unless that holds a secret or
// reads a name such as each, which only its own block has.
func (t Trace) portableText(expr hclsyntax.Expression, n *configs.Call) string {
	at, loader := configs.RangeOf(expr.Range()), t.e.root.Loader
	text := loader.Text(at)
	_, isName := expr.(*hclsyntax.ScopeTraversalExpr)
	mayHoldSecret := !isName && (t.secret || len(t.e.root.SecretsBetween(at.File, at.StartByte, at.EndByte)) > 0)
	readsOwnName := slices.ContainsFunc(expr.Variables(), func(name hcl.Traversal) bool {
		target, _, _ := n.Module.Refer(name)
		return target == configs.Reference{}
	})
	// An excerpt differs if the text is long, spans lines or is masked.
	if mayHoldSecret || readsOwnName || strings.HasSuffix(at.File, ".json") || text != loader.Excerpt(at) {
		return ""
	}
	return text
}
