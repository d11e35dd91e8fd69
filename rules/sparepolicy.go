package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// sparePolicy finds a policy of this root that may serve a need, and that nothing
// else here accounts for, or nil. Unknown values may keep it from being certain to
// serve, but it names the consumer's service and has no other purpose in sight.
func (p *pass) sparePolicy(need model.Need, keys []*model.Candidate) *model.Policy {
	// The index is quick to say that none may serve.
	mayServe := func(policy *model.Policy, key *model.Candidate) bool { return policy.Serves(need, key) != model.No }
	if p.model.HasHiddenUser() || !p.anyPolicy(need, keys, mayServe) {
		return nil
	}
	if p.spare == nil {
		p.spare = p.sparePolicies()
	}
	for _, policy := range p.spare[need.Source] {
		if !slices.ContainsFunc(keys, func(key *model.Candidate) bool { return !looksMeantFor(policy, need, key) }) {
			return policy
		}
	}
	return nil
}

// looksMeantFor reports whether a policy goes with a key, lets the consumer's service
// read, and names nothing that is known to be for something else.
func looksMeantFor(policy *model.Policy, need model.Need, key *model.Candidate) bool {
	g := policy.Grant(need, key)
	if g.Scope == model.No || min(g.Service, g.Reader) != model.Yes || !goesWith(policy, key) {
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
	namesOneOfSeveral := slices.ContainsFunc(policy.Subject[model.ServiceInstance].Given(), func(c *model.Candidate) bool {
		return slices.Contains(need.OneOf, c.Instance)
	})
	return agrees(policy.Target[model.ServiceInstance], instanceIsMade, instanceIsMade(key)) &&
		agrees(policy.Target[model.ResourceID], keyIsMade, keyIsMade(key)) &&
		(namesOneOfSeveral || agrees(policy.Subject[model.ServiceInstance], instanceIsMade, isMade(need.Instance)))
}

// goesWith reports whether a policy exists wherever a key is in use, or else is made only with
// it. One that may be left out must not look like an offer to other accounts or instances.
func goesWith(policy *model.Policy, key *model.Candidate) bool {
	if key.When.Implies(policy.Exists) {
		return true
	}
	if policy.IsUndecided || !policy.Subject[model.AccountID].IsUnset() {
		return false
	}
	if policy.Use.Resource.IsMany() {
		// Which of its instances goes with which consumer is not known.
		return key.Argument.Use.Resource.IsMany() && policy.Exists.Overlaps(key.When)
	}
	return policy.Exists.Implies(key.When)
}

// sparePolicies lists, by source service, the policies that no consumer of that service
// waits for or is certain to be served by. One stands for all that its block makes for
// the service, so that many policies and many consumers do not take quadratic time.
func (p *pass) sparePolicies() map[string][]*model.Policy {
	type purpose struct{ block, service string }
	var blocks hclscan.BlockSet
	for _, policy := range p.model.Policies {
		if policy.Use != nil {
			blocks.Add(policy.Use.Resource)
		}
	}
	taken := map[purpose]bool{}
	for _, u := range p.model.Uses {
		keys := u.Key.Given()
		if len(keys) == 0 {
			continue
		}
		for _, need := range u.Needs {
			for _, key := range keys {
				if policy := p.policies.Certain(need, key); policy != nil {
					taken[purpose{policy.Block(), need.Source}] = true
				}
			}
			for awaited := range blocks.AwaitedBy(u.Resource) {
				taken[purpose{awaited.Block(), need.Source}] = true
			}
		}
	}
	spare := map[string][]*model.Policy{}
	for _, policy := range p.model.Policies {
		id := purpose{policy.Block(), policy.Subject[model.ServiceName].Fact().Literal(model.Anywhere())}
		if policy.Use != nil && policy.IsKMS && id.service != "" && !taken[id] && !policy.IsFaulty() {
			taken[id], spare[id.service] = true, append(spare[id.service], policy)
		}
	}
	return spare
}
