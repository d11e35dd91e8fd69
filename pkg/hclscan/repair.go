package hclscan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Repair is an edit of one of the expressions that a value passed, which would make a different value
// arrive, such as .guid in place of .id.
type Repair struct {
	Edit finding.Edit
	// Expression is the edited expression as it would read.
	Expression string
	// Direct is set if the edit is in the field's own expression.
	Direct bool
	// SelfContained is set if the edit is Direct, and the value does not come from an input of the module.
	SelfContained bool

	// Site is the edited expression.
	Site finding.Range
}

// editable yields the hops in the user's code that passed the value on unchanged, from Place back towards
// its origin.
func (t Trace) editable(yield func(int, hop) bool) {
	for i := t.placedAt; i < len(t.hops) && t.hops[i].Hop != symbolic.HopCut; i++ {
		if h := t.hops[i]; !h.outer && h.Frame != nil && !h.Frame.Call.External && !yield(i, h) {
			return
		}
	}
}

// Reselect finds where the value was selected as an attribute, and proposes the first other attribute of
// the same object that accept takes. It tries the given names, and then a module's other outputs. The
// repairs nearest the field come first.
func (t Trace) Reselect(names []string, accept func(name string, sibling []Alternative, ofResource bool) bool) []Repair {
	var repairs []Repair
	for i, h := range t.editable {
		if h.From == nil || h.Hop == symbolic.HopResource {
			continue
		}
		candidates := slices.Clone(names)
		if h.From.Provided && h.From.Contents != nil {
			for _, it := range h.From.Items {
				candidates = append(candidates, it.Key)
			}
		}
		for _, name := range candidates {
			if name == h.Name || !shapematch.IsLiteral(name) || !hclsyntax.ValidIdentifier(name) {
				continue
			}
			sibling, has := t.e.values.Lookup(symbolic.Value{Node: h.From}, name)
			if has == logic.Always && accept(name, t.e.alternatives(logic.Always, sibling), h.From.Opaque != nil) {
				if repair, ok := t.replace(i, selector(h.Expr), h.Name, name); ok {
					repairs = append(repairs, repair)
				}
				break
			}
		}
	}
	return repairs
}

// selector is the part of an expression that names the attribute it ends with.
func selector(expr hclsyntax.Expression) hcl.Range {
	switch x := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return x.Traversal[len(x.Traversal)-1].SourceRange()
	case *hclsyntax.RelativeTraversalExpr:
		return x.Traversal[len(x.Traversal)-1].SourceRange()
	case *hclsyntax.FunctionCallExpr:
		if _, literal := configs.LiteralString(x.Args[1]); literal {
			return x.Args[1].Range()
		}
	}
	return hcl.Range{}
}

// Retype finds the literal that the value was written as, to put text in its place.
func (t Trace) Retype(text string) (Repair, bool) {
	for i, h := range t.editable {
		if old, ok := configs.LiteralString(h.Expr); ok && h.Hop == symbolic.HopLiteral {
			repair, ok := t.replace(i, h.Expr.Range(), old, text)
			repair.Expression = `"` + text + `"`
			return repair, ok
		}
	}
	return Repair{}, false
}

// replace swaps old for text within a range of hop i. It declines unless the
// source spells old plainly, once and on one line.
func (t Trace) replace(i int, within hcl.Range, old, text string) (Repair, bool) {
	ld, h := t.e.root.Loader, t.hops[i]
	at := configs.RangeOf(within)
	written := ld.Text(at)
	before, after, found := strings.Cut(written, old)
	if !found || at.Line != at.EndLine || strings.Trim(before, `.["`) != "" || strings.Trim(after, `"]`) != "" {
		return Repair{}, false
	}
	at.StartByte, at.Column = at.StartByte+len(before), at.Column+len(before)
	at.EndByte, at.EndColumn = at.EndByte-len(after), at.EndColumn-len(after)
	repair := Repair{Edit: finding.Edit{Range: at, Text: text, Old: old}, Site: configs.RangeOf(h.Expr.Range())}

	whole := configs.RangeOf(h.Expr.Range())
	if x, ok := h.Expr.(*hclsyntax.RelativeTraversalExpr); ok {
		whole.StartByte = min(whole.StartByte, x.Source.Range().Start.Byte)
	}
	repair.Expression = "." + text
	if source := ld.Text(whole); whole.Contains(at) && whole.Line == whole.EndLine && (!t.secret || !strings.Contains(source, "(")) {
		repair.Expression = source[:at.StartByte-whole.StartByte] + text + source[at.EndByte-whole.StartByte:]
	}
	repair.Direct = h.Frame == &t.field.resource.module.frame && t.field.argument != nil && configs.RangeOf(t.field.argument.Range()).Contains(at)
	repair.SelfContained = repair.Direct && !slices.ContainsFunc(t.hops[i:], func(older hop) bool {
		return older.Hop == symbolic.HopInput && older.Frame == h.Frame
	})
	return repair, true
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
		target, _ := n.Module.Refer(name)
		return target == configs.Reference{}
	})
	// An excerpt differs if the text is long, spans lines or is masked.
	if mayHoldSecret || readsOwnName || strings.HasSuffix(at.File, ".json") || text != loader.Excerpt(at) {
		return ""
	}
	return text
}
