package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var authorizationOrder = definition{
	name:        "authorization-order",
	severity:    finding.Warning,
	usesLookups: true,
	errorCodes: []string{
		"E09c0", "volume_crn_invalid", "ServiceNotAuthorized", "bucket-key-not-found",
		"volume_encryption_key_not_authorized", "database-key-not-found", "database-authorization", "worker-disk-key",
	},
	run: eachUse(checkAuthorizationOrder),
}

func checkAuthorizationOrder(p *pass, u *model.Use) {
	keys := p.keysToAuthorize(u)
	var late []*model.Policy
	for _, need := range u.Needs {
		certain := p.certainPolicy(need, keys)
		if certain == nil || slices.Contains(late, certain) || u.Resource.DependsOn(certain.Use.Resource) {
			continue
		}
		if !p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
			return p.comesFirst(policy, u) && (policy.Serves(need, key) != model.No || hasOwnFault(policy, need, key))
		}) {
			late = append(late, certain)
		}
	}
	if late == nil || p.mayWaitForHiddenPolicy(u, keys) {
		return
	}
	policy := late[0].Use.Resource
	n := note{
		message: fmt.Sprintf("%s does not wait for its authorization, %s", u.Address, late[0].Label),
		effect:  "Terraform may create both at once, and then apply fails because the service may not yet read the key",
	}
	var waitFor []string
	waiter := ""
	for _, each := range late {
		var target string
		waiter, target = dependsOnPair(u.Address, each.Use.Address)
		waitFor = append(waitFor, target)
	}
	n.advice = fmt.Sprintf("add to %s: depends_on = [%s]", waiter, strings.Join(slices.Compact(waitFor), ", "))
	if policy.DependsOn(u.Resource) {
		n.message = fmt.Sprintf("%s depends on %s, and so comes too late to authorize it", late[0].Label, u.Address)
		n.effect = "apply fails: the service needs the key before the policy can be created"
		n.advice = "scope the policy by source_resource_group_id instead of by the consumer, then " + n.advice
	}
	if call := policy.ExternalCall(); call != "" && call == u.Resource.ExternalCall() {
		n.severity, n.advice = finding.Notice, "both are inside "+call+": ask its authors to add depends_on"
	}
	p.report(every(u.Key, func(*model.Candidate) bool { return true }), n)
}

// comesFirst reports whether a policy, or one like it, is there before a consumer is created.
func (p *pass) comesFirst(policy *model.Policy, u *model.Use) bool {
	for range p.policies.Awaited(policy, u.Resource) {
		return true
	}
	return policy.Use == nil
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

// dependsOnPair finds the two blocks in one module that hold two addresses. The
// second is named as depends_on in the first would name it.
func dependsOnPair(from, to string) (waiter, target string) {
	a, b := strings.Split(from, "."), strings.Split(to, ".")
	shared := 0
	for shared+2 < min(len(a), len(b)) && a[shared] == "module" && slices.Equal(a[shared:shared+2], b[shared:shared+2]) {
		shared += 2
	}
	return strings.Join(a[:shared+2], "."), strings.Join(b[shared:shared+2], ".")
}
