package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

// sparePolicy finds a policy of this root that may serve a need, and that nothing
// else here accounts for, or nil. Unknown values may keep it from being certain to
// serve, but it names the consumer's service and has no other purpose in sight.
func (p *pass) sparePolicy(need model.Need, keys []*model.Candidate) *model.Policy {
	if len(keys) == 0 || p.mayServeHidden() {
		return nil
	}
	var found *model.Policy
	if p.policies.Any(need, keys[0], func(policy *model.Policy) bool {
		found = policy
		return policy.Use != nil && policy.IsKMS && namesService(policy) && !policy.IsFaulty() &&
			!slices.ContainsFunc(keys, func(key *model.Candidate) bool { return !looksMeantFor(policy, need, key) }) &&
			!p.accountedFor()[policy.Block()]
	}) {
		return found
	}
	return nil
}

// looksMeantFor reports whether a policy exists with a key, lets the consumer's service
// read, and names nothing that is known to be for something else.
func looksMeantFor(policy *model.Policy, need model.Need, key *model.Candidate) bool {
	g := policy.Grant(need, key)
	if g.Scope == model.No || min(g.Service, g.Reader) != model.Yes || !key.When.Implies(policy.Exists) {
		return false
	}
	// A test that cannot be followed is not a mere unknown name.
	if !policy.Subject[""].IsUnset() || !policy.Target[""].IsUnset() {
		return false
	}
	isMade := func(in *model.Instance) bool { return in != nil && in.IsMade() }
	instanceIsMade := func(c *model.Candidate) bool { return isMade(c.Instance) }
	keyIsMade := func(c *model.Candidate) bool { return c.Key != nil && c.Key.IsMade() }
	// What is made here is most likely not what comes from elsewhere.
	agrees := func(a *model.Argument, namesMade func(*model.Candidate) bool, made bool) bool {
		return a.IsUnset() || slices.ContainsFunc(a.Given(), namesMade) == made
	}
	return agrees(policy.Target[model.ServiceInstance], instanceIsMade, instanceIsMade(key)) &&
		agrees(policy.Target[model.ResourceID], keyIsMade, keyIsMade(key)) &&
		agrees(policy.Subject[model.ServiceInstance], instanceIsMade, isMade(need.Instance))
}

// accountedFor holds the blocks of the policies that are certain to serve a consumer,
// or that one waits for and may be served by.
func (p *pass) accountedFor() map[string]bool {
	if p.accounted != nil {
		return p.accounted
	}
	p.accounted = map[string]bool{}
	for _, u := range p.model.Uses {
		for _, need := range u.Needs {
			p.anyPolicy(need, u.Key.Given(), func(like *model.Policy, key *model.Candidate) bool {
				serves := like.Serves(need, key)
				if serves == model.Yes {
					p.accounted[like.Block()] = true
				}
				if serves != model.No && like.Use != nil {
					for policy := range p.policies.Awaited(like, u.Resource) {
						p.accounted[policy.Block()] = true
					}
				}
				return false
			})
		}
	}
	return p.accounted
}
