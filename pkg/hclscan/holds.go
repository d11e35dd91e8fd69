package hclscan

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Outputs names the root's outputs.
func (e *Evaluation) Outputs() []string {
	var names []string
	for _, b := range e.top.call.Module.Outputs {
		names = append(names, b.Name)
	}
	return names
}

// OutputHolds reports whether one of Outputs holds what test looks for, as [Part.Holds] does.
func (e *Evaluation) OutputHolds(name string, test func(text string, whole *Resource) bool) bool {
	expr := e.top.call.Module.Named["output."+name].Argument("value")
	return expr != nil && e.holds(expr, &e.top.scope, test)
}

// Holds reports whether an argument, in a block at any depth, holds what test
// looks for, as [Part.Holds] does.
func (r *Resource) Holds(test func(text string, whole *Resource) bool) bool {
	return r.Body().holds(test)
}

func (f Field) holds(test func(text string, whole *Resource) bool) bool {
	isTop := f.body == f.resource.block.Body
	for _, name := range slices.Sorted(maps.Keys(f.body.Attributes)) {
		if (!isTop || !configs.IsReserved("resource", name)) && f.resource.e.holds(f.body.Attributes[name].Expr, f.scope, test) {
			return true
		}
	}
	for _, b := range f.body.Blocks {
		inner := []Field{{resource: f.resource, when: f.when, body: b.Body, scope: f.scope}}
		if b.Type == "dynamic" {
			inner = f.dynamic(b)
		}
		if (!isTop || !configs.IsReserved("resource", b.Type)) && slices.ContainsFunc(inner, func(block Field) bool { return block.holds(test) }) {
			return true
		}
	}
	return false
}

func (e *Evaluation) holds(expr hclsyntax.Expression, s *scope, test func(text string, whole *Resource) bool) bool {
	parts := e.partsOf(expr, func() symbolic.Value { return e.eval(expr, s) })
	return slices.ContainsFunc(parts, func(p Part) bool { return p.Holds(test) })
}

// Holds reports whether [Part.Holds] is true for any part of the value.
func (a Alternative) Holds(test func(text string, whole *Resource) bool) bool {
	return slices.ContainsFunc(a.Parts(), func(p Part) bool { return p.Holds(test) })
}

// Holds reports whether test accepts the part, a token in its text, or anything that it was computed from.
// For a whole resource, test gets that too. A part that is too costly to search may hold anything, so the
// answer is then true.
func (p Part) Holds(test func(text string, whole *Resource) bool) bool {
	if p.tooCostly {
		return true
	}
	search := partSearch{p.e, test, map[*symbolic.Symbol]bool{}}
	return symbolic.AsTask(p.e.values, p.argument, func() bool { return search.finds(p) }, func(symbolic.Value) bool { return true })
}

type partSearch struct {
	e    *Evaluation
	test func(text string, whole *Resource) bool
	seen map[*symbolic.Symbol]bool
}

func (s partSearch) finds(p Part) bool {
	if p.IsBlank || p.value.Kind == symbolic.KindFailure {
		return false
	}
	return s.test(p.Text, resourceOf(p.value.Node)) || slices.ContainsFunc(s.e.symbols.SymbolsIn(p.Text), s.findsIn) || s.findsEncoded(p.value)
}

// findsEncoded tests the texts that went into functions such as base64encode on the way to v. It stops at
// a function such as split, whose result no longer holds the whole text.
func (s partSearch) findsEncoded(v symbolic.Value) bool {
	budget := maxHops
	for _, h := range flattenTrail(v.Trail, false, nil, &budget) {
		call, isCall := h.Expr.(*hclsyntax.FunctionCallExpr)
		switch {
		case h.Hop != symbolic.HopCut || !isCall:
		case h.outer || s.e.library.TakesTextApart(call.Name):
			return false
		case s.test(h.Name, nil):
			return true
		}
	}
	return false
}

func (s partSearch) findsIn(symbol *symbolic.Symbol) bool {
	if s.seen[symbol] {
		return false
	}
	s.seen[symbol] = true
	s.e.meter.Spend(1)
	return s.test(symbol.Token, nil) || slices.ContainsFunc(symbol.Sources, s.findsIn) || slices.ContainsFunc(symbol.Operands, func(operand symbolic.Value) bool {
		return slices.ContainsFunc(s.e.appendParts(nil, nil, operand), s.finds)
	})
}
