package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// correction says how a policy fails a need, and the smallest edit that mends
// it. The edit is empty if none would do, or if it would be in code that is not the user's.
func (p *pass) correction(policy *model.Policy, need model.Need, key *model.Candidate) (fault, edit string) {
	g := policy.Grant(need, key)
	var faults, edits []string
	for _, a := range g.Mismatches {
		given := a.Given()
		c := given[max(0, slices.IndexFunc(given, func(c *model.Candidate) bool { return c.When.Overlaps(key.When) }))]
		fault, edit := p.attributeCorrection(policy, c, need, key)
		if isRefused(policy, a, need.LimitsWith(key)) {
			edit = "remove " + shortName(c) + at(c.Trace.Place)
		}
		// A policy that names no service would be left without a subject.
		if !c.Trace.Placed || (g.Refused != nil && !namesService(policy)) {
			edit = ""
		}
		faults, edits = append(faults, fault), append(edits, edit)
	}
	if g.Refused != nil {
		faults = []string{"has a scope that does not work: " + g.Refused.Because}
	} else if g.Scope == model.No && faults == nil {
		faults, edits = []string{"does not cover this consumer and this key"}, []string{""}
	}
	roles := catalog.Policies().Roles
	var missing []string
	if g.Reader == model.No {
		missing, faults = append(missing, roles.Reader()), append(faults, "lacks the role "+roles.Reader())
	}
	if need.Delegator != "" && g.Delegator == model.No {
		missing = append(missing, roles.Delegator)
	}
	if missing != nil {
		edits = append(edits, addRoles(policy, missing...))
	}
	if fault = strings.Join(faults, ", and "); slices.Contains(edits, "") {
		return fault, ""
	}
	return fault, strings.Join(edits, "; ")
}

// isRefused reports whether the service allows no value at all for an attribute.
func isRefused(policy *model.Policy, a *model.Argument, limits []*catalog.ScopeLimit) bool {
	return slices.ContainsFunc(limits, func(limit *catalog.ScopeLimit) bool {
		return slices.ContainsFunc(limit.Subject, func(name string) bool { return policy.Subject[name] == a }) ||
			slices.ContainsFunc(limit.Target, func(name string) bool { return policy.Target[name] == a })
	})
}

// unlessNeeded ends an edit that takes away access which another root may rely on.
const unlessNeeded = ", or make a second policy if something else needs this one"

// attributeCorrection words one attribute that rules out the consumer or its key.
func (p *pass) attributeCorrection(policy *model.Policy, c *model.Candidate, need model.Need, key *model.Candidate) (fault, edit string) {
	remove := "remove " + shortName(c) + at(c.Trace.Place)
	setTo := func(what string) string {
		return "set " + shortName(c) + " to " + what + at(c.Trace.Place) + unlessNeeded
	}
	changeWord := func(word string) string {
		place := c.Trace.Place
		if len(c.Trace.Cuts) == 0 {
			place = cmp.Or(c.Trace.Origin, place)
		}
		return "change " + quoted(c.Alternative, shortName(c)) + " to " + strconv.Quote(word) + at(place)
	}
	switch c.Argument {
	case policy.Subject[model.ServiceName]:
		if edit = changeWord(need.Source); !isMisspeltService(c.Text, need.Source) {
			edit += unlessNeeded
		}
		return "names another source service", edit
	case policy.Target[model.ServiceName]:
		if edit = changeWord(serviceOf(key, c.Text)); p.dormant && ibm.IsKMS(c.Text) {
			edit += ", under a condition if the key is in " + quoted(c.Alternative, "that service") + " in other settings"
		}
		return "names another target service", edit
	case policy.Subject[model.ResourceType]:
		if edit = remove; need.ResourceType != "" {
			edit = changeWord(need.ResourceType) + unlessNeeded
		}
		return "is limited to another resource type", edit
	case policy.Subject[model.ServiceInstance]:
		// A policy that names the consumer itself would come too late, and a cluster's may serve that cluster.
		edit = remove
		if in := need.Instance; in != nil && need.Authorization.Instance != "" && need.Authorization.Instance != catalog.Self {
			edit = setTo("the GUID of " + in.Label)
		}
		return "is limited to " + c.Instance.Label, edit
	case policy.Subject[model.ResourceGroup]:
		return "is limited to another source group", setTo("the resource group of the consumer")
	case policy.Target[model.ServiceInstance]:
		return "is for another KMS instance", setTo("the GUID of " + key.Instance.Label)
	case policy.Target[model.ResourceType]:
		return "is limited to another resource type", changeWord("key")
	case policy.Target[model.ResourceID]:
		return "is limited to another key", setTo("the ID of " + key.Key.Label)
	case policy.Target[model.KeyRing]:
		return "is limited to another key ring", setTo("the ring of " + key.Key.Label)
	}
	return "is limited to another target", remove
}

// addRoles is empty for a policy whose roles are not the user's to change.
func addRoles(policy *model.Policy, roles ...string) string {
	place := policy.Header
	if lists := policy.RoleList.Given(); len(lists) > 0 && lists[0].Trace.Placed {
		place = lists[0].Trace.Place
	}
	if place.File == "" {
		return ""
	}
	return `add "` + strings.Join(roles, `" and "`) + `" to roles` + at(place)
}
