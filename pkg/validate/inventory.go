package validate

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// inventory holds the rows of one root in one environment.
type inventory struct {
	protections []Protection
	unprotected []Unprotected
	keys        []Key
	unread      []UnreadModule
}

func (inv inventory) addTo(report *Report) {
	report.Inventory = append(report.Inventory, inv.protections...)
	report.Unprotected = append(report.Unprotected, inv.unprotected...)
	report.Keys = append(report.Keys, inv.keys...)
	report.UnreadModules = append(report.UnreadModules, inv.unread...)
}

// needsSurvey keeps an ordinary check from paying for what it does not report.
func (r *run) needsSurvey() bool {
	return r.Inventory || slices.ContainsFunc(r.ruleNames, func(name string) bool { return r.rules[name].Surveys && r.isEnabled(name) })
}

// inventoryTaker turns a model into rows.
type inventoryTaker struct {
	inventory
	model       *model.Model
	environment string
	policies    *model.PolicyIndex
	usesOf      map[*hclscan.Resource][]*model.Use
	profiles    map[*model.Key]*model.KeyProfile
	// listed merges the uses that look alike, as those inside a described module do.
	listed map[listedUse]bool
}

type listedUse struct {
	consumer, argument, instance, key string
	status                            Status
	state                             Comparison
}

// takeInventory lists nothing of a root whose evaluation was cut short. That is among the report's problems.
func takeInventory(m *model.Model, environment string) inventory {
	if m.Survey == nil {
		return inventory{}
	}
	t := &inventoryTaker{
		model: m, environment: environment, policies: m.IndexPolicies(),
		usesOf: map[*hclscan.Resource][]*model.Use{}, profiles: map[*model.Key]*model.KeyProfile{}, listed: map[listedUse]bool{},
	}
	for _, u := range m.Uses {
		t.usesOf[u.Resource] = append(t.usesOf[u.Resource], u)
	}
	for _, p := range m.Survey.Keys {
		for _, key := range p.Keys {
			t.profiles[key] = p
		}
	}
	for _, h := range m.Survey.Holders {
		t.addHolder(h)
	}
	t.addKeys()
	for _, call := range m.Survey.Unread {
		t.unread = append(t.unread, UnreadModule{Root: m.Root, Environment: environment, Address: call.Address, File: call.Header.File, Line: call.Header.Line})
	}
	return t.inventory
}

// describeInstance gives the label, the service and the region of an instance, which may be nil.
func describeInstance(in *model.Instance, within hclscan.Condition) (label, service, region string) {
	if in == nil {
		return "an instance that is not known", "", ""
	}
	if text := in.Service.Literal(within); ibm.IsKMS(text) {
		service = text
	}
	if text := in.Region.Literal(within); ibm.IsRegion(text) {
		region = text
	}
	return in.Label, service, region
}

func keyLabel(key *model.Key) string {
	switch {
	case key == nil:
		return "a key that is not known"
	case key.Opaque != "":
		return key.Label + " (" + key.Opaque + ")"
	}
	return key.Label
}

// comparePresence gives the comparison of an object that the code or the state lacks.
func comparePresence(p model.Presence) (Comparison, string) {
	switch p {
	case model.OnlyInCode:
		return OnlyInCode, "it is not in the state, or is tainted there"
	case model.OnlyInState:
		return OnlyInState, "it is in the state, but was not found in the code"
	case model.InBoth:
		return SameInState, ""
	}
	return "", ""
}

// listOf joins the first few of some names.
func listOf(names []string) string {
	const most = 4
	if names = slices.Compact(names); len(names) > most {
		return strings.Join(names[:most], ", ") + " and others"
	}
	return strings.Join(names, ", ")
}

// clauses joins those that are not empty.
func clauses(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

// dataOf names the data of a slot that has no key, and the argument for one.
func dataOf(s *model.Slot) string {
	if len(s.Given()) > 0 {
		return "other " + s.Store.Data + " (" + s.Argument + ")"
	}
	return s.Store.Data + " (" + s.Argument + ")"
}
