package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

var authorizationOrder = definition{
	name:        "authorization-order",
	severity:    finding.Warning,
	usesLookups: true,
	errorCodes: []string{
		"E09c0", "volume_crn_invalid", "ServiceNotAuthorized", "bucket-key-not-found",
		"volume_encryption_key_not_authorized", "database-key-not-found", "database-authorization", "worker-disk-key",
	},
	switchedOff: true,
	inGraph:     true,
	run:         eachUse(checkAuthorizationOrder),
}

// strandsKey is what follows if a destroy removes a policy before its consumer.
const strandsKey = "a destroy can also remove the policy first and strand the key, which then stays registered and cannot be deleted"

// earlyStart is a policy that a consumer may start too early for.
type earlyStart struct {
	need   model.Need
	policy *model.Policy
	// pause follows the policy, or is nil.
	pause *model.Pause
}

func checkAuthorizationOrder(p *pass, u *model.Use) {
	keys := p.keysToAuthorize(u)
	var late, unpaused []earlyStart
	for _, need := range u.Needs {
		meant := p.certainPolicy(need, keys)
		if meant == nil {
			meant = p.sparePolicy(need, keys)
		}
		if meant == nil || (u.Applied && meant.Use.Applied) {
			continue
		}
		switch awaited, pause := p.awaitedPolicy(u, need, keys, meant); {
		case awaited == nil:
			meant = cmp.Or(p.ownPolicy(u, need, keys), meant)
			late = append(late, earlyStart{need, meant, p.pauses.Skipped(meant, u)})
		case pause != nil && canWaitFor(u, pause.Resource):
			unpaused = append(unpaused, earlyStart{need, awaited, pause})
		}
	}
	switch {
	case (late == nil && unpaused == nil) || p.mayWaitForHiddenPolicy(u, keys):
	case late != nil:
		p.report(keyOfUser(u), latePolicyNote(u, append(late, unpaused...), keys[0]))
	default:
		p.report(keyOfUser(u), note{
			severity: finding.Notice,
			message:  fmt.Sprintf("%s waits for %s, but not for the pause after it", u.Address, unpaused[0].policy.Label),
			effect:   "IAM takes a moment to spread a new policy, so apply fails now and again",
			advice:   waitAdvice(u, unpaused),
		})
	}
}

func latePolicyNote(u *model.Use, starts []earlyStart, key *model.Candidate) note {
	policy := starts[0].policy
	n := note{
		message: fmt.Sprintf("%s does not wait for its authorization, %s", u.Address, policy.Label),
		effect:  "Terraform may create both at once, and then apply fails because the service may not yet read the key; " + strandsKey,
	}
	if comesAfter(policy, u) {
		n.message = fmt.Sprintf("%s depends on %s, and so comes too late to authorize it", policy.Label, u.Address)
		n.effect = "apply fails: the service needs the key before the policy can be created; " + strandsKey
		n.advice = untangleAdvice(u, starts[0], key) + ", then "
	}
	if inOneExternalCall(u.Resource, policy.Use.Resource) {
		n.severity, n.advice = finding.Notice, "both are inside "+u.Resource.ExternalCall()+": ask its authors to add depends_on"
		if u.Address == policy.Use.Address {
			n.message = u.Address + " uses the key without waiting for its own authorization"
		}
		return n
	}
	n.advice += waitAdvice(u, starts)
	return n
}

// comesAfter reports whether a policy certainly waits for a consumer. All of a described
// module is taken to wait for all its inputs, so there the policy has to name the consumer.
func comesAfter(policy *model.Policy, u *model.Use) bool {
	call, _ := policy.Use.Resource.DescribedCall()
	return policy.Use.Resource.DependsOn(u.Resource) && (call == "" || call == u.Address || sourceNaming(policy, u) != nil)
}

// sourceNaming is the source instance by which a policy names a consumer itself, or nil.
func sourceNaming(policy *model.Policy, u *model.Use) *model.Candidate {
	for _, c := range policy.Subject[model.ServiceInstance].Given() {
		if c.Trace.Resource == u.Resource || (c.Instance != nil && c.Instance.Resource == u.Resource) {
			return c
		}
	}
	return nil
}

// untangleAdvice says how a policy can stop depending on its consumer.
func untangleAdvice(u *model.Use, start earlyStart, key *model.Candidate) string {
	policy := start.policy
	if c := sourceNaming(policy, u); c != nil {
		advice := "remove " + shortName(c) + at(c.Trace.Place)
		if !slices.ContainsFunc(start.need.LimitsWith(key), func(limit *catalog.ScopeLimit) bool {
			return slices.Contains(limit.Subject, model.ResourceGroup)
		}) {
			advice += " or limit the policy by " + catalog.Policies().Subject.Arguments[model.ResourceGroup] + " instead"
		}
		return advice
	}
	return "take out of " + policy.Label + at(policy.Use.Resource.Header()) + " what makes it wait for " + u.Address
}

// waitAdvice names the pause after each policy, if the use can wait for that, and otherwise the policy.
func waitAdvice(u *model.Use, starts []earlyStart) string {
	var targets []*hclscan.Resource
	for _, start := range starts {
		policy := start.policy.Use.Resource
		switch {
		case start.pause != nil && canWaitFor(u, start.pause.Resource):
			targets = append(targets, start.pause.Resource)
		case canWaitFor(u, policy) || comesAfter(start.policy, u):
			// A policy that waits for the use has advice of its own, which comes first.
			targets = append(targets, policy)
		default:
			waiter, holder := siblingBlocks(u, policy)
			if holder.Address == policy.Block() {
				return fmt.Sprintf("%s reads from %s, so a depends_on would be a cycle: take out of the policy%s what it reads from there, and then let %[2]s wait for it",
					holder.Address, waiter.Address, at(holder.Header))
			}
			return fmt.Sprintf("a depends_on between %s and %s would be a cycle: make the policy in a block of its own beside them%s, and let both wait for it",
				waiter.Address, holder.Address, at(waiter.Header))
		}
	}
	return dependsOnAdvice(u, targets)
}

func inOneExternalCall(a, b *hclscan.Resource) bool {
	return a.ExternalCall() != "" && a.ExternalCall() == b.ExternalCall()
}

// awaitedPolicy finds a policy that may serve a need and is there before the
// consumer is created, or nil. If the consumer skips a pause after every such
// policy, it also returns that pause.
func (p *pass) awaitedPolicy(u *model.Use, need model.Need, keys []*model.Candidate, likeliest *model.Policy) (awaited *model.Policy, skipped *model.Pause) {
	suffices := func(policy *model.Policy) bool {
		if pause := p.pauses.Skipped(policy, u); pause == nil || awaited == nil {
			awaited, skipped = policy, pause
		}
		return skipped == nil
	}
	if u.Resource.DependsOn(likeliest.Use.Resource) && suffices(likeliest) {
		return awaited, nil
	}
	p.anyPolicy(need, keys, func(like *model.Policy, key *model.Candidate) bool {
		mayServe := func() bool { return like.Serves(need, key) != model.No || hasOwnFault(like, need, key) }
		if like.Use == nil {
			return mayServe() && suffices(like)
		}
		for policy := range p.policies.Awaited(like, u.Resource) {
			if !mayServe() {
				break
			}
			if suffices(policy) {
				return true
			}
		}
		return false
	})
	return awaited, skipped
}

// mayWaitForHiddenPolicy reports whether a module that was not read comes first
// and may know the key: it is given one, or may be where an unknown key comes from.
func (p *pass) mayWaitForHiddenPolicy(u *model.Use, keys []*model.Candidate) bool {
	isUnknown := slices.ContainsFunc(keys, func(c *model.Candidate) bool { return c.Verdict == model.Unknown })
	return slices.ContainsFunc(p.model.Hidden, func(call model.HiddenCall) bool {
		return (call.GetsKMSValue || isUnknown) && u.Resource.DependsOnCall(call.UnreadCall)
	})
}

// certainPolicy finds a policy of this root that serves the need, if each of the keys has one.
func (p *pass) certainPolicy(need model.Need, keys []*model.Candidate) *model.Policy {
	var found *model.Policy
	for _, key := range keys {
		if found = p.policies.Certain(need, key); found == nil {
			return nil
		}
	}
	return found
}

// ownPolicy finds a policy that serves the need inside the installed or described module
// that holds the consumer, or nil. That module's authors must then order the two.
func (p *pass) ownPolicy(u *model.Use, need model.Need, keys []*model.Candidate) *model.Policy {
	if p.policiesInCall == nil {
		p.policiesInCall = map[string][]*model.Policy{}
		for _, policy := range p.model.Policies {
			if policy.Use != nil && policy.Use.Resource.ExternalCall() != "" {
				call := policy.Use.Resource.ExternalCall()
				p.policiesInCall[call] = append(p.policiesInCall[call], policy)
			}
		}
	}
	for _, policy := range p.policiesInCall[u.Resource.ExternalCall()] {
		if !slices.ContainsFunc(keys, func(key *model.Candidate) bool { return policy.Serves(need, key) != model.Yes }) {
			return policy
		}
	}
	return nil
}
