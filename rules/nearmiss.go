package rules

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// nearMiss finds a policy of this root or a linked one that looks meant for a need but fails it, or nil.
func (p *pass) nearMiss(u *model.Use, need model.Need, keys []*model.Candidate) *model.Policy {
	var found *model.Policy
	if p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		found = policy
		g := policy.Grant(need, key)
		namesConsumer := g.Scope != model.No || (g.Refused != nil && namesService(policy))
		return namesConsumer && isAimedAt(policy, need, keys)
	}) {
		return found
	}
	for _, policy := range p.unusedPolicies() {
		if !isAimedAt(policy, need, keys) {
			if awaited := cmp.Or(p.awaitedForAnotherKMS(policy, u, need, keys), p.awaitedForUnknownKMS(policy, u, need, keys)); awaited != nil {
				return awaited
			}
			continue
		}
		if policy.Use == nil {
			// It may be for another reader's consumer, unless it can serve none.
			if isMisspelt(policy, need, keys[0]) {
				return policy
			}
			continue
		}
		if awaited := p.awaitedOnPurpose(policy, u, need, keys); awaited != nil {
			return awaited
		}
		if p.namesLikeService(policy, need, keys[0]) {
			return policy
		}
	}
	// A cluster that waits for another cluster's policy takes it for its own, even if the other needs it.
	if need.Instance != nil && catalog.Policies().Source(need.Source).MadeBy != nil {
		for _, policy := range p.policies.Distinct {
			if policy.Subject[model.ServiceInstance] == nil {
				continue
			}
			if awaited := p.awaitedOnPurpose(policy, u, need, keys); awaited != nil && isAimedAt(awaited, need, keys) && awaited.Grant(need, keys[0]).Service == model.Yes {
				return awaited
			}
		}
	}
	return nil
}

// awaitedForAnotherKMS finds a policy like this unused one that names the consumer
// and that it waits for on purpose, but whose target is another KMS.
func (p *pass) awaitedForAnotherKMS(like *model.Policy, u *model.Use, need model.Need, keys []*model.Candidate) *model.Policy {
	if like.Use == nil || !like.IsKMS || !namesService(like) || p.model.HasHiddenUser() {
		return nil
	}
	policy := p.awaitedOnPurpose(like, u, need, keys)
	if policy == nil || slices.ContainsFunc(keys, func(key *model.Candidate) bool {
		g := policy.Grant(need, key)
		return g.Source != model.Yes || g.KMS != model.No || !key.When.Implies(policy.Exists)
	}) {
		return nil
	}
	return policy
}

// awaitedForUnknownKMS finds a policy like this unused one that the consumer waits for
// on purpose, that names its service or a misspelling of it, and that may be for its KMS.
func (p *pass) awaitedForUnknownKMS(like *model.Policy, u *model.Use, need model.Need, keys []*model.Candidate) *model.Policy {
	if like.Use == nil || !like.IsKMS || !like.Subject[model.AccountID].IsUnset() || slices.ContainsFunc(like.Use.Arguments(), lacksValue) || p.model.HasHiddenUser() {
		return nil
	}
	if slices.ContainsFunc(keys, func(key *model.Candidate) bool {
		named := like.Subject[model.ServiceName].Fact().Literal(key.When)
		return like.Grant(need, key).KMS == model.No || !key.When.Implies(like.Exists) || (named != need.Source && !isMisspeltService(named, need.Source))
	}) {
		return nil
	}
	return p.awaitedOnPurpose(like, u, need, keys)
}

// namesService is false for a policy that lets in every service of a group.
func namesService(policy *model.Policy) bool {
	return len(policy.Subject[model.ServiceName].Given()) > 0
}

// isMisspelt reports whether a policy would be for a need and a key's KMS, but for the spelling of either service.
func isMisspelt(policy *model.Policy, need model.Need, key *model.Candidate) bool {
	if g := policy.Grant(need, key); g.Service == model.Yes {
		return namesService(policy) && slices.Contains(g.Mismatches, policy.Target[model.ServiceName])
	}
	return isMisspeltService(policy.Subject[model.ServiceName].Fact().Literal(key.When), need.Source)
}

// isAimedAt reports whether a policy in the code is for the instance of each key, and exists with it.
func isAimedAt(policy *model.Policy, need model.Need, keys []*model.Candidate) bool {
	if policy.IsListed() {
		return false
	}
	// This is quick, and rules out most.
	if scope := policy.Target[model.ServiceInstance].Given(); len(scope) == 1 && scope[0].Instance.Same(keys[0].Instance) == model.No {
		return false
	}
	return !slices.ContainsFunc(keys, func(key *model.Candidate) bool {
		return policy.Grant(need, key).KMS != model.Yes || !key.When.Implies(policy.Exists)
	})
}

// namesLikeService reports whether a policy's source is the consumer's service,
// a misspelling of it, or one that is easily taken for it.
func (p *pass) namesLikeService(policy *model.Policy, need model.Need, key *model.Candidate) bool {
	named := policy.Subject[model.ServiceName].Fact().Literal(key.When)
	switch {
	case policy.Grant(need, key).Service == model.Yes:
		return !p.model.HasHiddenUser() && namesService(policy)
	case catalog.Policies().SameFamily(named, need.Source):
		// A block that makes policies for several services has left this one out, not mistaken it.
		return !p.model.HasHiddenUser() && p.isAloneInBlock(policy)
	}
	return isMisspeltService(named, need.Source)
}

// isMisspeltService is false within a family, whose real names are as close to each other as typos.
func isMisspeltService(written, service string) bool {
	schema := catalog.Policies()
	_, isTypo := suggest.Nearest(written, []string{service})
	return !schema.SameFamily(written, service) && (isTypo || schema.MeantService(written) == service)
}

// awaitedOnPurpose finds a policy like this one that a consumer waits for on its
// own account. Waiting for a block of several policies says nothing of which was
// meant, and nor does waiting for something else that needs the policy.
func (p *pass) awaitedOnPurpose(like *model.Policy, u *model.Use, need model.Need, keys []*model.Candidate) *model.Policy {
	for policy := range p.policies.Awaited(like, u.Resource) {
		comesWithPolicy := func(r *hclscan.Resource) bool {
			return r.DependsOn(policy.Use.Resource) || (inOneExternalCall(r, policy.Use.Resource) && !inOneExternalCall(r, u.Resource))
		}
		if p.isAloneInBlock(policy) && !slices.ContainsFunc(resourcesNamedBy(u, need, keys), comesWithPolicy) {
			return policy
		}
	}
	return nil
}

// resourcesNamedBy lists the blocks of a use's keys, their instances, and its own service instance.
func resourcesNamedBy(u *model.Use, need model.Need, keys []*model.Candidate) []*hclscan.Resource {
	var all []*hclscan.Resource
	if need.Instance != nil {
		all = append(all, need.Instance.Resource)
	}
	for _, c := range keys {
		all = append(all, c.Trace.Resource)
		if c.Key != nil {
			all = append(all, c.Key.Resource)
		}
		if c.Instance != nil {
			all = append(all, c.Instance.Resource)
		}
	}
	return slices.DeleteFunc(all, func(r *hclscan.Resource) bool { return r == nil || r == u.Resource })
}

func (p *pass) isAloneInBlock(policy *model.Policy) bool {
	if p.policiesInBlock == nil {
		p.policiesInBlock = map[string]int{}
		for _, each := range p.model.Policies {
			if each.Use != nil {
				p.policiesInBlock[each.Use.Resource.Block()]++
			}
		}
	}
	return p.policiesInBlock[policy.Use.Resource.Block()] == 1
}

// unusedPolicies lists the distinct policies that serve no consumer of this root.
func (p *pass) unusedPolicies() []*model.Policy {
	if p.unused != nil {
		return p.unused
	}
	serving := map[*model.Policy]bool{}
	for _, u := range p.model.Uses {
		for _, need := range u.Needs {
			p.anyPolicy(need, u.Key.Given(), func(policy *model.Policy, key *model.Candidate) bool {
				serving[policy] = serving[policy] || policy.Serves(need, key) != model.No
				return false
			})
		}
	}
	p.unused = slices.DeleteFunc(append([]*model.Policy{}, p.policies.Distinct...), func(policy *model.Policy) bool { return serving[policy] })
	return p.unused
}
