package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Secrets lists the literal texts in a file that are given to a sensitive
// variable, as its default or by a caller. They may share a line with a finding
// that has nothing to do with them.
func (r *Root) Secrets(file string) []finding.Range {
	if r.load(); r.secrets == nil {
		r.secrets = map[string][]finding.Range{}
		r.findSecrets(r.tree, map[hclsyntax.Expression]bool{nil: true})
	}
	return r.secrets[file]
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
