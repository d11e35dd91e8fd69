package configs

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
	if r.Load(); r.secrets == nil {
		r.secrets = map[string][]finding.Range{}
		r.findSecrets(r.Tree, map[hclsyntax.Expression]bool{nil: true})
		for name, all := range r.secrets {
			slices.SortFunc(all, func(a, b finding.Range) int { return cmp.Or(a.StartByte-b.StartByte, a.EndByte-b.EndByte) })
			r.secrets[name] = slices.Clip(slices.Compact(all))
		}
	}
	return r.secrets[file]
}

// SecretsBetween lists the Secrets that touch a span of bytes. No literal lies
// inside another, so they are in the order of their ends too.
func (r *Root) SecretsBetween(file string, start, end int) []finding.Range {
	all := r.Secrets(file)
	all = all[sort.Search(len(all), func(i int) bool { return all[i].EndByte >= start }):]
	return slices.Clip(all[:sort.Search(len(all), func(i int) bool { return all[i].StartByte > end })])
}

// SecretsAround lists the Secrets that a snippet of at could show.
func (r *Root) SecretsAround(at finding.Range) []finding.Range {
	return r.SecretsBetween(at.File, at.StartByte-longestLine, at.StartByte+longestLine)
}

func (r *Root) findSecrets(n *Call, seen map[hclsyntax.Expression]bool) {
	if n.Module == nil {
		return
	}
	for _, v := range n.Module.Variables {
		if !v.Sensitive {
			continue
		}
		given := r.Supplied[v.Name].Expr
		if n.Parent != nil {
			given = n.Block.Argument(v.Name)
		}
		for _, expr := range []hclsyntax.Expression{v.Default, given} {
			if !seen[expr] {
				seen[expr] = true
				_ = hclsyntax.VisitAll(expr, r.noteSecret)
			}
		}
	}
	for _, child := range n.Children {
		r.findSecrets(child, seen)
	}
}

func (r *Root) noteSecret(node hclsyntax.Node) hcl.Diagnostics {
	if literal, ok := node.(*hclsyntax.LiteralValueExpr); ok && (literal.Val.Type() == cty.String || literal.Val.Type() == cty.Number) {
		at := RangeOf(literal.SrcRange)
		r.secrets[at.File] = append(r.secrets[at.File], at)
	}
	return nil
}
