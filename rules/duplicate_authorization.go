package rules

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

var duplicateAuthorization = definition{
	name:        "duplicate-authorization",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"policy_conflict_error"},
	switchedOff: true,
	run:         checkDuplicateAuthorization,
}

func checkDuplicateAuthorization(p *pass) {
	type identity struct {
		provider *model.Provider
		text     string
		// Policies that one unknown switches on together are doubled for any value that makes them.
		exists int
	}
	policies := slices.DeleteFunc(slices.Clone(p.model.Policies), func(policy *model.Policy) bool {
		return policy.Use == nil || !policy.IsKMS || policy.IsUndecided || policy.Use.Resource.IsMany() || policy.IsFaulty()
	})
	slices.SortStableFunc(policies, func(a, b *model.Policy) int { return a.Use.Resource.Header().Compare(b.Use.Resource.Header()) })
	p.reportDuplicatesInAccount(slices.DeleteFunc(slices.Clone(policies), func(policy *model.Policy) bool { return !policy.Exists.Certain() }))
	linked := linkedPolicies(p.model)
	first := map[identity]*model.Policy{}
	for _, policy := range policies {
		text, known := canonicalPolicy(policy)
		if !known {
			continue
		}
		id := identity{policy.Use.Provider, text, policy.Exists.Number()}
		earlier := first[id]
		if earlier == nil && !policy.Use.Applied && policy.Exists.Certain() {
			earlier = linked[text]
		}
		if earlier == nil {
			first[id] = policy
			continue
		}
		message := policy.Label + " is the same policy as " + earlier.Label
		if policy.Label == earlier.Label {
			message = policy.Label + " makes the same policy twice"
		}
		n := note{
			message: message,
			effect:  "apply fails: IAM refuses the second of two equal policies",
			advice:  "keep one (if either has been applied, that one), and let every consumer depend on it; IBM's modules have an input that skips theirs",
		}
		if !policy.Exists.Certain() {
			n.severity, n.effect = finding.Warning, "with any values that make them, "+n.effect
		}
		f := p.reportBlock(policy.Use, n)
		if at := earlier.Place(); at != f.Range {
			f.Trail = append(f.Trail, finding.Step{Range: at, Text: "the first: " + earlier.Label})
		}
	}
}

// linkedPolicies gives the policies of linked roots by canonicalPolicy. It has only
// those for one instance, since two roots may otherwise act for two accounts.
func linkedPolicies(m *model.Model) map[string]*model.Policy {
	linked := map[string]*model.Policy{}
	for _, policy := range m.Policies {
		if policy.Root == "" || !policy.IsKMS || policy.Target[model.ServiceInstance].IsUnset() {
			continue
		}
		if text, known := canonicalPolicy(policy); known {
			linked[text] = policy
		}
	}
	return linked
}

// canonicalValue is equal for two attributes that are equal whatever is unknown,
// since an unknown has the same token wherever it goes.
func canonicalValue(a *model.Argument, exists hclscan.Condition) (string, bool) {
	var parts []string
	for _, c := range a.Candidates {
		switch {
		case c.Kind == hclscan.Failure && len(a.Given()) > 0:
		case c.Wildcard || c.Kind == hclscan.Failure || c.Kind == hclscan.Collection || (c.Kind == hclscan.Unknown && c.Text == ""):
			return "", false
		case exists.Implies(c.When):
			parts = append(parts, strconv.Quote(c.Text))
		default:
			parts = append(parts, strconv.Quote(c.Text)+" if "+strconv.Itoa(c.When.Number()))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " or "), true
}

// canonicalPolicy writes a policy in one way for both syntaxes, if all of it is known.
func canonicalPolicy(policy *model.Policy) (string, bool) {
	var parts []string
	for side, attributes := range []map[string]*model.Argument{policy.Subject, policy.Target} {
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			a := attributes[name]
			if a.Fact().IsUnset() {
				continue
			}
			c := a.Candidates[0]
			text, known := canonicalValue(a, policy.Exists)
			if name == "" || !known {
				return "", false
			}
			// The flat syntax adds the provider's own account.
			if name != model.AccountID || policy.Use == nil || !policy.Use.Provider.ActsFor(c.Text) {
				parts = append(parts, strconv.Itoa(side)+name+"="+text)
			}
		}
	}
	if blanks := policy.BlankDefaults(); policy.AwaitsValues && blanks != "" {
		parts = append(parts, blanks)
	}
	for _, role := range policy.Roles {
		if role.Kind != hclscan.Text || role.Reason != "" || !policy.Exists.Implies(role.When) {
			return "", false
		}
		parts = append(parts, strconv.Quote(role.Text))
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ","), len(policy.Roles) > 0
}
