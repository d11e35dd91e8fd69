package hclscan

import (
	"cmp"
	"slices"
	"sort"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// longestLine bounds a snippet. Minified JSON is one line, of any length and with anything in it.
const longestLine = 2000

// Secrets lists the literal texts in a file that are given to a sensitive
// variable, as its default or by a caller. They may share a line with a finding
// that has nothing to do with them. They are in the order of the file.
func (r *Root) Secrets(file string) []finding.Range {
	if r.load(); r.secrets == nil {
		r.secrets = map[string][]finding.Range{}
		r.findSecrets(r.tree, map[hclsyntax.Expression]bool{nil: true})
		for name, all := range r.secrets {
			slices.SortFunc(all, func(a, b finding.Range) int { return cmp.Or(a.StartByte-b.StartByte, a.EndByte-b.EndByte) })
			r.secrets[name] = slices.Clip(slices.Compact(all))
		}
	}
	return r.secrets[file]
}

// secretsBetween lists the Secrets that touch a span of bytes. No literal lies
// inside another, so they are in the order of their ends too.
func (r *Root) secretsBetween(file string, start, end int) []finding.Range {
	all := r.Secrets(file)
	all = all[sort.Search(len(all), func(i int) bool { return all[i].EndByte >= start }):]
	return slices.Clip(all[:sort.Search(len(all), func(i int) bool { return all[i].StartByte > end })])
}

// secretsAround lists the Secrets that a snippet of at could show.
func (r *Root) secretsAround(at finding.Range) []finding.Range {
	return r.secretsBetween(at.File, at.StartByte-longestLine, at.StartByte+longestLine)
}

func (r *Root) findSecrets(n *callNode, seen map[hclsyntax.Expression]bool) {
	if n.module == nil {
		return
	}
	for _, v := range n.module.variables {
		if !v.sensitive {
			continue
		}
		given := r.supplied[v.name].expr
		if n.parent != nil {
			given = n.block.argument(v.name)
		}
		for _, expr := range []hclsyntax.Expression{v.fallback, given} {
			if !seen[expr] {
				seen[expr] = true
				_ = hclsyntax.VisitAll(expr, r.noteSecret)
			}
		}
	}
	for _, child := range n.children {
		r.findSecrets(child, seen)
	}
}

func (r *Root) noteSecret(node hclsyntax.Node) hcl.Diagnostics {
	if literal, ok := node.(*hclsyntax.LiteralValueExpr); ok && (literal.Val.Type() == cty.String || literal.Val.Type() == cty.Number) {
		at := rangeOf(literal.SrcRange)
		r.secrets[at.File] = append(r.secrets[at.File], at)
	}
	return nil
}
