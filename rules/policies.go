package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

// keysToAuthorize lists what a use's key may be, unless another finding makes
// its authorization moot.
func (p *pass) keysToAuthorize(u *model.Use) []*model.Candidate {
	if u.Needs == nil || !p.model.Complete || u.Instance.IsFaulty() || keyOfUser(u) == nil {
		return nil
	}
	if c, _ := firstRestriction(u, u.Consumer.Ignores, false); c != nil {
		return nil
	}
	return u.Key.Given()
}

// anyPolicy reports whether a policy passes a test for one of the keys.
func (p *pass) anyPolicy(need model.Need, keys []*model.Candidate, test func(*model.Policy, *model.Candidate) bool) bool {
	return slices.ContainsFunc(keys, func(key *model.Candidate) bool {
		return p.policies.Any(need, key, func(policy *model.Policy) bool { return test(policy, key) })
	})
}

// hasOwnFault reports whether a policy for the consumer's service has a fault of its
// own, which is then the one cause.
func hasOwnFault(policy *model.Policy, need model.Need, key *model.Candidate) bool {
	return policy.IsFaulty() && policy.Grant(need, key).Service != model.No
}

// keyOfUser is where a finding about a use's authorization sits, or nil if its key is at fault.
func keyOfUser(u *model.Use) *model.Candidate {
	return every(u.Key, func(*model.Candidate) bool { return true })
}
