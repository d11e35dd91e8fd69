package rules

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var unknownRole = definition{
	name:        "unknown-role",
	severity:    finding.Error,
	errorCodes:  []string{"RoleDoesnotExist"},
	switchedOff: true,
	run:         checkUnknownRole,
}

func checkUnknownRole(p *pass) {
	for _, policy := range p.model.Policies {
		if policy.UnknownRoles != nil {
			p.reportUnknownRoles(policy)
		}
	}
}

func (p *pass) reportUnknownRoles(policy *model.Policy) {
	first := policy.UnknownRoles[0]
	lists := policy.RoleList.Candidates
	list := lists[max(0, slices.IndexFunc(lists, func(c *model.Candidate) bool { return c.When.Overlaps(first.When) }))]
	var faults, edits []string
	for _, role := range policy.UnknownRoles {
		name := quoted(role.Alternative, "a role's name")
		var edit string
		if role.Meant == "" {
			faults, edit = append(faults, name+" is a role of another service, not of a KMS"), "remove "+name
		} else {
			faults, edit = append(faults, name+" is not the display name of a role"), "change "+name+` to "`+role.Meant+`"`
		}
		place := list.Trace.Place
		if len(role.Steps) > 0 {
			place = role.Steps[0].Range
		}
		edits = append(edits, edit+at(place))
	}
	n := note{
		message: strings.Join(slices.Compact(faults), "; "),
		effect:  "apply fails with RoleDoesnotExist, and the policy is not created",
		advice:  strings.Join(slices.Compact(edits), "; "),
	}
	if !list.Trace.Placed {
		n.advice = "the policy is inside " + policy.Use.Resource.ExternalCall() + ": ask its authors to " + n.advice
	}
	p.report(list, n)
}
