package configs

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// mention is a name that an expression reads.
type mention struct {
	// first is the name's first word, such as var or each.
	first string
	// Reference is zero if the module declares no such thing.
	Reference
	// output is the name that follows a module call, if any does.
	output string
}

// mentionsIn lists the names that an expression of the module reads, each once.
func (m *Module) mentionsIn(expr hclsyntax.Expression) []mention {
	// Most expressions are one name, which is quicker to read than to look up.
	if x, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok {
		return []mention{m.mentionOf(x.Traversal)}
	}
	return m.references.Compute(expr, func() (all []mention) {
		seen := map[mention]bool{}
		for _, t := range expr.Variables() {
			if found := m.mentionOf(t); !seen[found] {
				seen[found], all = true, append(all, found)
			}
		}
		return all
	})
}

func (m *Module) mentionOf(t hcl.Traversal) mention {
	r, steps := m.Refer(t)
	found := mention{first: t.RootName(), Reference: r}
	if r.Block != nil && r.Block.Kind == "module" && steps < len(t) {
		if _, isIndex := t[steps].(hcl.TraverseIndex); isIndex {
			steps++
		}
		found.output = StepName(t, steps)
	}
	return found
}

// Literals are the strings and the object keys that are written out in an expression.
type Literals struct{ Texts, Keys []string }

// LiteralsIn reads an expression of the module.
func (m *Module) LiteralsIn(expr hclsyntax.Expression) Literals {
	if _, isName := expr.(*hclsyntax.ScopeTraversalExpr); isName {
		return Literals{}
	}
	return m.literals.Compute(expr, func() (found Literals) {
		_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
			switch x := node.(type) {
			case *hclsyntax.ObjectConsKeyExpr:
				found.Keys = append(found.Keys, NameOf(x))
			case *hclsyntax.LiteralValueExpr:
				for _, v := range cty.DeepValues(x.Val) {
					if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
						found.Texts = append(found.Texts, v.AsString())
					}
				}
			}
			return nil
		})
		return found
	})
}
