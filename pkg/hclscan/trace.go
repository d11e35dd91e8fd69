package hclscan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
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
	// Cuts are the texts that the value was computed from, latest first.
	Cuts []string

	e      *Evaluation
	field  *Field
	secret bool
	// hops are newest first. Those before placedAt lie between Place and the field.
	hops     []hop
	placedAt int
}

type hop struct {
	*trail
	// outer is set where a collection around the value made the hop.
	outer bool
}

// maxHops bounds a trace. Nothing that a person would follow is this long.
const maxHops = 2000

func spell(t *trail, outer bool, hops []hop, budget *int) []hop {
	for ; t != nil && len(hops) < maxHops && *budget > 0; t = t.before {
		if *budget--; t.hop != hopNone {
			hops = append(hops, hop{t, outer})
		}
		hops = spell(t.via, outer || !t.viaChoice, hops, budget)
	}
	return hops
}

// Trace spells out the history of an alternative. Only that of a [Field] has a place.
func (a Alternative) Trace() Trace {
	budget := 8 * maxHops
	t := Trace{e: a.e, field: a.field, secret: a.Secret, hops: spell(a.value.trail, false, make([]hop, 0, 8), &budget)}
	a.e.spend(traceSteps + len(t.hops)/4)
	for _, h := range t.hops {
		switch {
		case h.hop == hopCut:
			t.Cuts = append(t.Cuts, h.name)
		case h.hop == hopResource && !h.outer && t.Resource == nil && len(t.Cuts) == 0:
			t.Resource, t.Attribute = h.from.resource, h.name
		}
	}
	if a.field != nil {
		t.place(a.Kind == Failure)
	}
	return t
}

func (t *Trace) place(failed bool) {
	m := t.field.resource.module
	at := t.field.resource.block.header
	if i := slices.IndexFunc(t.hops, func(h hop) bool { return h.hop == hopArgument }); i >= 0 {
		if at, t.placedAt = t.hops[i].expr.Range(), i; t.hops[i].outer {
			at = t.narrow(i, m)
		}
	}
	t.Placed = true
	var origin *instance
	for _, h := range t.hops {
		if h.module != nil && h.hop != hopInput {
			if origin = h.module; !origin.call.external {
				t.Origin = rangeOf(h.expr.Range())
			}
		}
		t.Omitted = h.outer
	}
	if t.field.argument != nil {
		t.Argument = rangeOf(t.field.argument.Range())
	}
	cut, chose := false, false
	for i := t.placedAt; i < len(t.hops) && m.parent != nil; i++ {
		h := t.hops[i]
		// A cut that fails is the fault of what was cut.
		cut = cut || (h.hop == hopCut && !failed)
		chose = chose || (!h.outer && h.hop != hopResource && h.from != nil && h.from.provided)
		if h.hop != hopInput || h.module != m {
			continue
		}
		// A default that fills a gap in the caller's object is the module's own.
		isDefault := h.outer && t.hops[len(t.hops)-1].hop == hopLiteral && origin.isWithin(m)
		if isDefault || (!m.call.external && (cut || (chose && h.outer))) {
			break
		}
		if m.call.described && !m.parent.call.described && !cut {
			if t.Input = h.name; h.outer {
				t.Input += "." + t.field.key
			}
		}
		m, chose = m.parent, chose && h.outer
		at, t.placedAt = t.narrow(i, m), i
	}
	if m.call.external {
		at, t.Placed = m.call.visible().block.header, false
	}
	t.Place = rangeOf(at)
}

// narrow finds the smallest expression that gave the value, inside that of hop i.
func (t *Trace) narrow(i int, m *instance) hcl.Range {
	at := t.hops[i].expr.Range()
	for _, h := range t.hops[i+1:] {
		if h.expr == nil || h.module != m || !rangeOf(at).Contains(rangeOf(h.expr.Range())) {
			break
		}
		if at = h.expr.Range(); !h.outer || h.hop == hopCut {
			break
		}
	}
	return at
}

func rangeOf(r hcl.Range) finding.Range {
	return finding.Range{
		File: r.Filename, Line: r.Start.Line, Column: r.Start.Column, EndLine: r.End.Line, EndColumn: r.End.Column,
		StartByte: r.Start.Byte, EndByte: r.End.Byte,
	}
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
		if h.expr == nil || h.hop == hopArgument {
			continue
		}
		at := rangeOf(h.expr.Range())
		key := line{at.File, at.Line}
		switch i, seen := index[key]; {
		case key == line{t.Place.File, t.Place.Line} || at.Contains(t.Place) || t.e.root.workspace.Source(at.File) == nil:
		case !seen:
			index[key], steps = len(steps), append(steps, finding.Step{Range: at, Text: t.describe(h, at)})
		case at.Contains(steps[i].Range) && h.hop != hopInput && !t.secret:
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
	_, isName := h.expr.(*hclsyntax.ScopeTraversalExpr)
	switch {
	case h.hop == hopInput:
		return "input " + h.name + " of " + h.module.call.block.address
	case h.hop == hopSupplied:
		return "set by " + h.name
	case !isName && (t.secret || slices.ContainsFunc(t.e.root.secretsBetween(at.File, at.StartByte, at.EndByte), at.Contains)):
		return "(sensitive, not shown)"
	}
	return t.e.root.workspace.excerpt(at)
}

// Snippet is the first line of Place, with secrets masked.
func (t Trace) Snippet() string {
	secrets := t.e.root.secretsAround(t.Place)
	for _, h := range t.hops {
		if t.secret && (h.hop == hopLiteral || h.hop == hopCut) {
			if _, isCall := h.expr.(*hclsyntax.FunctionCallExpr); !isCall {
				secrets = append(secrets, rangeOf(h.expr.Range()))
			}
		}
	}
	return t.e.root.workspace.snippet(t.Place, secrets)
}

// HeaderSnippet is the line that Header starts on.
func (r *Resource) HeaderSnippet() string {
	return r.e.root.workspace.snippet(r.Header(), r.e.root.secretsAround(r.Header()))
}

// text is the source of a range, or empty if the range is not in a file.
func (w *Workspace) text(at finding.Range) string {
	if src := w.Source(at.File); at.StartByte <= at.EndByte && at.EndByte <= len(src) {
		return string(src[at.StartByte:at.EndByte])
	}
	return ""
}

// excerpt is the source of a range on one short line.
func (w *Workspace) excerpt(at finding.Range) string {
	const longest = 160
	text := w.text(at)
	text = strings.Join(strings.Fields(maskAssignments(text[:min(len(text), 8*longest)])), " ")
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
