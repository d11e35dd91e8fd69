package rules

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// reportDuplicatesInAccount reports each new policy that equals one which IBM Cloud listed.
// One that the plan or the state has is this root's own, and may be about to go.
func (p *pass) reportDuplicatesInAccount(policies []*model.Policy) {
	listed := slices.DeleteFunc(slices.Clone(p.model.Policies), func(policy *model.Policy) bool {
		return policy.Listed == nil || policy.Listed.Conditional || p.model.RecordedPolicies[policy.Listed.ID]
	})
	for _, policy := range policies {
		if !policy.New || policy.Use.Provider.RealAccount == "" {
			continue
		}
		if _, isKnown := canonicalPolicy(policy); !isKnown {
			continue
		}
		sent := asSent(policy)
		if i := slices.IndexFunc(listed, func(other *model.Policy) bool { return isSameAuthorization(sent, *other.Listed) }); i >= 0 {
			p.reportBlock(policy.Use, note{
				message: policy.Label + " is new, but the account already has the same policy: " + listed[i].Label,
				effect:  "apply fails: IAM refuses the second of two equal policies (HTTP 409)",
				advice: "leave this one out (IBM's modules have an input that skips theirs), or import the one that exists if nothing " +
					"else manages it; do not delete that one, since other resources may need it to read their keys",
			})
		}
	}
}

// asSent is what the provider will send for a policy whose attributes each have one value.
func asSent(policy *model.Policy) ibm.Authorization {
	provider := policy.Use.Provider
	side := func(attributes map[string]*model.Argument) map[string]string {
		values := map[string]string{model.AccountID: provider.RealAccount}
		for name, a := range attributes {
			if a.IsUnset() {
				continue
			}
			// A stand-in gives way to what a look-up has found.
			switch c := a.Candidates[0]; {
			case name == model.AccountID:
				values[name] = provider.AccountOf(c.Text)
			case name == model.ResourceID && c.Key != nil && c.Key.IsNamed():
				values[name] = c.Key.ID
			case name == model.ServiceInstance && c.Instance != nil && c.Instance.IsNamed():
				values[name] = c.Instance.ID
			default:
				values[name] = c.Text
			}
		}
		return values
	}
	sent := ibm.Authorization{Subject: side(policy.Subject), Resource: side(policy.Target)}
	for _, role := range policy.Roles {
		sent.Roles = append(sent.Roles, role.Text)
	}
	return sent
}

func isSameAuthorization(a, b ibm.Authorization) bool {
	set := func(roles []string) []string { return slices.Compact(slices.Sorted(slices.Values(roles))) }
	return maps.Equal(a.Subject, b.Subject) && maps.Equal(a.Resource, b.Resource) && slices.Equal(set(a.Roles), set(b.Roles))
}
