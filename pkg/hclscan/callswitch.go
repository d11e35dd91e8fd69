package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// CallSwitch is a known true or false that one of the user's calls gives to a
// module, as an input or as an attribute in one. It is equal across evaluations.
type CallSwitch struct {
	// Call is the address of the call, without instance keys.
	Call  string
	Name  string
	Value bool
	// Origin is where the value is written. With IsDefault, that is in the module.
	Origin    finding.Range
	IsDefault bool
}

// CallSwitches lists the switches whose names wanted accepts, each once. It leaves out those that the
// default of a root variable has set, since the user controls them, and those of calls that make nothing.
func (e *Evaluation) CallSwitches(wanted func(name string) bool) []CallSwitch {
	holders := map[*configs.Module][]*configs.Variable{}
	hasSwitch := func(n *configs.Call) bool {
		if n.Parent == nil || n.Parent.External || !hasResources(n) {
			return false
		}
		if _, seen := holders[n.Module]; !seen {
			holders[n.Module] = slices.DeleteFunc(slices.Collect(maps.Values(n.Module.Variables)), func(v *configs.Variable) bool { return !holdsSwitch(v.Name, v.Type, wanted) })
			slices.SortFunc(holders[n.Module], func(a, b *configs.Variable) int { return strings.Compare(a.Name, b.Name) })
		}
		return len(holders[n.Module]) > 0
	}
	var all []CallSwitch
	seen := map[CallSwitch]bool{}
	for m := range e.instances(hasSwitch) {
		for _, v := range holders[m.call.Module] {
			e.mapSwitches(m, v.Name, v.Type, e.input(m, v), wanted, func(s CallSwitch) bool {
				if !seen[s] {
					seen[s], all = true, append(all, s)
				}
				return s.Value
			})
		}
	}
	return all
}

func hasResources(n *configs.Call) bool {
	return n.Module != nil && (len(n.Module.Resources) > 0 || slices.ContainsFunc(n.Module.Calls, func(b *configs.Block) bool { return hasResources(n.Children[b]) }))
}

// flipSwitches applies Options.Flip to an input.
func (e *Evaluation) flipSwitches(m *instance, v *configs.Variable, value symbolic.Value) symbolic.Value {
	if len(e.options.Flip) == 0 {
		return value
	}
	wanted := func(name string) bool {
		return slices.ContainsFunc(e.options.Flip, func(s CallSwitch) bool { return s.Name == name && s.Call+"." == m.call.Prefix })
	}
	return e.mapSwitches(m, v.Name, v.Type, value, wanted, func(s CallSwitch) bool { return s.Value != slices.Contains(e.options.Flip, s) })
}

// holdsSwitch reports whether something of this name and type is a wanted switch, or has one inside.
func holdsSwitch(name string, t *configs.Type, wanted func(string) bool) bool {
	if t == nil || t.Kind == configs.TypeAny || t.Kind == configs.TypeBool {
		return name != "" && wanted(name)
	}
	return holdsSwitch("", t.Element, wanted) || slices.ContainsFunc(t.Attributes, func(a configs.TypeAttribute) bool { return holdsSwitch(a.Name, a.Type, wanted) })
}

// mapSwitches gives each wanted switch in an input of m the value that set returns for it.
func (e *Evaluation) mapSwitches(m *instance, name string, t *configs.Type, v symbolic.Value, wanted func(string) bool, set func(CallSwitch) bool) symbolic.Value {
	if !holdsSwitch(name, t, wanted) {
		return v
	}
	if v.Trail != nil && v.Trail.Defaulted != nil {
		return v
	}
	if v.Kind == symbolic.KindBool {
		s := CallSwitch{Call: strings.TrimSuffix(m.call.Prefix, "."), Name: name, Value: v.Truth}
		for _, h := range (Alternative{e: e, value: v}).Trace().hops {
			if h.Expr != nil && h.Frame != nil && !h.outer {
				s.Origin, s.IsDefault = configs.RangeOf(h.Expr.Range()), h.Frame == &m.frame && h.Hop != symbolic.HopInput
			}
		}
		return e.values.Bool(set(s)).WithTrail(v.Trail)
	}
	if v.Contents == nil || t == nil {
		return v
	}
	changed := *v.Node
	changed.Contents = &symbolic.Contents{Items: slices.Clone(v.Items), Index: v.Index}
	for i, it := range v.Items {
		inner := ""
		if t.Kind == configs.TypeObject {
			inner = it.Key
		}
		if member := t.Member(inner); holdsSwitch(inner, member, wanted) {
			changed.Items[i].Lazy = symbolic.Ready(e.mapSwitches(m, inner, member, e.values.Force(it.Lazy), wanted, set))
		}
	}
	return symbolic.Value{Node: &changed, Trail: v.Trail}
}
