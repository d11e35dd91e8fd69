package hclscan

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Trace is the way that a value took to a field. It stays usable after the
// evaluation has ended.
type Trace struct {
	// Place is where the value is best changed: at the field or, if it came in
	// through module variables, at the caller's argument. It is never in
	// installed or described code.
	Place finding.Range
	// Placed is false if the value is such code's own, so that Place is merely
	// the first line of the call.
	Placed bool
	// Input names the input, such as kms_config.crk_id, by which the value
	// entered described code and reached the field unchanged. Otherwise it is empty.
	Input string

	// Omitted is set if no expression gave the value: the object around it has no such attribute.
	Omitted bool
	// Argument is the field's own expression. Origin is the first that the
	// value passed in the user's code.
	Argument, Origin finding.Range

	// Resource and Attribute say what the whole value was read from, if anything.
	Resource  *Resource
	Attribute string
	// Cuts are the texts that functions or templates computed the value from, latest first.
	Cuts []string

	e      *Evaluation
	field  *Field
	secret bool
	// hops are newest first. Those before placedAt lie between Place and the field.
	hops     []hop
	placedAt int
}

// hop is one expression that a value passed.
type hop struct {
	*symbolic.Trail
	// outer is set if it was a collection around the value that passed the expression.
	outer bool
}

// maxHops bounds a trace. Nothing that a person would follow is this long.
const maxHops = 2000

// flattenTrail appends the hops of t, and of the collections that held the value, newest first. Trails
// share their parts, so budget bounds the entries visited.
func flattenTrail(t *symbolic.Trail, outer bool, hops []hop, budget *int) []hop {
	for ; t != nil && len(hops) < maxHops && *budget > 0; t = t.Before {
		if *budget--; t.Hop != symbolic.HopNone {
			hops = append(hops, hop{t, outer})
		}
		hops = flattenTrail(t.Via, outer || !t.ViaChoice, hops, budget)
	}
	return hops
}

// Trace spells out the history of an alternative. Only that of a [Field] has a place.
func (a Alternative) Trace() Trace {
	budget := 8 * maxHops
	t := Trace{e: a.e, field: a.field, secret: a.Secret, hops: flattenTrail(a.value.Trail, false, make([]hop, 0, 8), &budget)}
	a.e.meter.Spend(traceSteps + len(t.hops)/4)
	for _, h := range t.hops {
		switch {
		case h.Hop == symbolic.HopCut:
			t.Cuts = append(t.Cuts, h.Name)
		case h.Hop == symbolic.HopResource && !h.outer && t.Resource == nil && len(t.Cuts) == 0:
			t.Resource, t.Attribute = resourceOf(h.From), h.Name
		}
	}
	if a.field != nil {
		t.place(a.Kind == Failure)
	}
	return t
}

// place finds where to report the value. It starts at the field's argument, and moves out to the caller's
// argument for as long as a module only handed on one of its inputs.
func (t *Trace) place(failed bool) {
	m := &t.field.resource.module.frame
	at := t.field.resource.block.Header
	if i := slices.IndexFunc(t.hops, func(h hop) bool { return h.Hop == symbolic.HopArgument }); i >= 0 {
		if at, t.placedAt = t.hops[i].Expr.Range(), i; t.hops[i].outer {
			at = t.narrow(i, m)
		}
	}
	t.Placed = true
	var origin *symbolic.Frame
	for _, h := range t.hops {
		if h.Frame != nil && h.Hop != symbolic.HopInput {
			if origin = h.Frame; !origin.Call.External {
				t.Origin = configs.RangeOf(h.Expr.Range())
			}
		}
		t.Omitted = h.outer
	}
	if t.field.argument != nil {
		t.Argument = configs.RangeOf(t.field.argument.Range())
	}
	// A module that computed the value, or picked it from a resource or a module, may be at fault itself.
	cut, pickedAttribute := false, false
	for i := t.placedAt; i < len(t.hops) && m.Parent != nil; i++ {
		h := t.hops[i]
		// If indexing the result of split fails, report the string that was split.
		cut = cut || (h.Hop == symbolic.HopCut && !failed)
		pickedAttribute = pickedAttribute || (!h.outer && h.Hop != symbolic.HopResource && h.From != nil && h.From.Provided)
		if h.Hop != symbolic.HopInput || h.Frame != m {
			continue
		}
		// A default that fills a gap in the caller's object is the module's own.
		isDefault := h.outer && t.hops[len(t.hops)-1].Hop == symbolic.HopLiteral && origin.IsWithin(m)
		if isDefault || (!m.Call.External && (cut || (pickedAttribute && h.outer))) {
			break
		}
		if m.Call.Described && !m.Parent.Call.Described && !cut {
			if t.Input = h.Name; h.outer {
				t.Input += "." + t.field.key
			}
		}
		m, pickedAttribute = m.Parent, pickedAttribute && h.outer
		at, t.placedAt = t.narrow(i, m), i
	}
	if m.Call.External {
		at, t.Placed = m.Call.Visible().Block.Header, false
	}
	t.Place = configs.RangeOf(at)
}

// narrow finds the smallest expression that gave the value, inside that of hop i.
func (t *Trace) narrow(i int, m *symbolic.Frame) hcl.Range {
	at := t.hops[i].Expr.Range()
	for _, h := range t.hops[i+1:] {
		if h.Expr == nil || h.Frame != m || !configs.RangeOf(at).Contains(configs.RangeOf(h.Expr.Range())) {
			break
		}
		if at = h.Expr.Range(); !h.outer || h.Hop == symbolic.HopCut {
			break
		}
	}
	return at
}

// maxShownSteps bounds a trail in a report; the middle of a longer one is left out.
const maxShownSteps = 16

// Steps lists the places from the origin to the field, one for each line,
// leaving out Place and described code.
func (t Trace) Steps() []finding.Step {
	var steps []finding.Step
	type line struct {
		file   string
		number int
	}
	index := map[line]int{}
	for _, h := range slices.Backward(t.hops) {
		if h.Expr == nil || h.Hop == symbolic.HopArgument {
			continue
		}
		at := configs.RangeOf(h.Expr.Range())
		key := line{at.File, at.Line}
		switch i, seen := index[key]; {
		case key == line{t.Place.File, t.Place.Line} || at.Contains(t.Place) || (h.Hop != symbolic.HopImported && t.e.root.Loader.Source(at.File) == nil):
		case !seen:
			index[key], steps = len(steps), append(steps, finding.Step{Range: at, Text: t.describe(h, at)})
		case at.Contains(steps[i].Range) && h.Hop != symbolic.HopInput && !t.secret:
			// The whole of x[key].crn says more than x.
			steps[i] = finding.Step{Range: at, Text: t.describe(h, at)}
		}
	}
	if len(steps) > maxShownSteps {
		steps = slices.Delete(steps, maxShownSteps/2, len(steps)-maxShownSteps/2)
	}
	return steps
}

func (t Trace) describe(h hop, at finding.Range) string {
	_, isName := h.Expr.(*hclsyntax.ScopeTraversalExpr)
	switch {
	case h.Hop == symbolic.HopInput:
		return "input " + h.Name + " of " + h.Frame.Call.Block.Address
	case h.Hop == symbolic.HopImported:
		return h.Name
	case h.Hop == symbolic.HopSupplied:
		return "set by " + h.Name
	case !isName && (t.secret || slices.ContainsFunc(t.e.root.SecretsBetween(at.File, at.StartByte, at.EndByte), at.Contains)):
		return "(sensitive, not shown)"
	}
	return t.e.root.Loader.Excerpt(at)
}

// Snippet is the first line of Place, with secrets masked.
func (t Trace) Snippet() string {
	secrets := t.e.root.SecretsAround(t.Place)
	for _, h := range t.hops {
		if t.secret && (h.Hop == symbolic.HopLiteral || h.Hop == symbolic.HopCut) {
			if _, isCall := h.Expr.(*hclsyntax.FunctionCallExpr); !isCall {
				secrets = append(secrets, configs.RangeOf(h.Expr.Range()))
			}
		}
	}
	return t.e.root.Loader.Snippet(t.Place, secrets)
}

// Entry finds the caller's expression by which the value entered a module call,
// and the name of the input. Call is an address without instance keys.
func (t Trace) Entry(call string) (name string, at finding.Range, entered bool) {
	for i, h := range t.hops {
		if h.Hop == symbolic.HopInput && h.Frame.Call.Prefix == call+"." {
			return h.Name, configs.RangeOf(t.narrow(i, h.Frame.Parent)), true
		}
	}
	return "", finding.Range{}, false
}

// Key is the name of the argument or entry that the value arrived in.
func (t Trace) Key() string {
	if t.field == nil {
		return ""
	}
	return t.field.key
}

// Sites yields each expression that the value passed.
func (t Trace) Sites(yield func(finding.Range) bool) {
	for _, h := range t.hops {
		if h.Expr != nil && !yield(configs.RangeOf(h.Expr.Range())) {
			return
		}
	}
}
