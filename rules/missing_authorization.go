package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var missingAuthorization = definition{
	name:        "missing-authorization",
	severity:    finding.Notice,
	usesLookups: true,
	errorCodes: []string{
		"E09c0", "volume_crn_invalid", "ServiceNotAuthorized", "bucket-key-not-found",
		"volume_encryption_key_not_authorized", "database-key-not-found", "database-authorization", "worker-disk-key",
	},
	run: eachUse(checkMissingAuthorization),
}

func checkMissingAuthorization(p *pass, u *model.Use) {
	keys := p.keysToAuthorize(u)
	if len(keys) == 0 || slices.ContainsFunc(keys, func(c *model.Candidate) bool { return c.Verdict != model.Fits }) {
		return
	}
	n := note{severity: finding.Notice}
	var messages, blocks []string
	for _, need := range u.Needs {
		message, severity := p.missingGrant(u, need, keys)
		if message != "" {
			messages, blocks = append(messages, message), append(blocks, policyBlock(u, need, keys[0]))
			n.severity, n.effect = max(n.severity, severity), cmp.Or(n.effect, need.Effect, "apply fails: the service may not read the key")
		}
	}
	if messages == nil {
		return
	}
	if n.severity == finding.Notice {
		n.effect = "unless such a policy exists elsewhere, " + n.effect
	}
	n.message = strings.Join(messages, "; ")
	n.advice = "have this policy, and make the consumer depend on it:\n" + strings.Join(blocks, "\n")
	p.report(every(u.Key, func(*model.Candidate) bool { return true }), n)
}

// missingGrant says what is missing for one need, or nothing.
func (p *pass) missingGrant(u *model.Use, need model.Need, keys []*model.Candidate) (string, finding.Severity) {
	if need.Source == "" || p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		serves := policy.Serves(need, key) != model.No
		return (serves && (need.Delegator == "" || policy.Grant(need, key).Delegator != model.No)) || hasOwnFault(policy, need, key)
	}) {
		return "", 0
	}
	var reader *model.Policy
	if p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		reader = policy
		return policy.Serves(need, key) != model.No
	}) {
		// The roles of several policies add up.
		if p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
			g := policy.Grant(need, key)
			return min(g.Scope, g.Delegator) != model.No && (policy.Use != nil || g.Key == model.Yes)
		}) {
			return "", 0
		}
		severity, _ := finding.ParseSeverity(need.Delegator)
		if reader.Use == nil || reader.Grant(need, keys[0]).KMS != model.Yes {
			severity = finding.Notice
		}
		return fmt.Sprintf("%s lets %s read the key, but lacks the role %s", reader.Label, need.Source, catalog.Policies().Roles.Delegator), severity
	}
	message := fmt.Sprintf("no policy here lets %s read the key", need.Source)
	var miss string
	isNear := func(policy *model.Policy) bool {
		miss = p.nearMiss(u, policy, need, keys)
		return miss != ""
	}
	inScope := func(policy *model.Policy, key *model.Candidate) bool {
		return policy.Grant(need, key).Scope != model.No && isNear(policy)
	}
	if p.anyPolicy(need, keys, inScope) || slices.ContainsFunc(p.unusedPolicies(), isNear) {
		return message + ": " + miss, finding.Warning
	}
	return message, finding.Notice
}

// nearMiss says how a policy that looks meant for a consumer fails it, or nothing.
// The policy either has the right scope, or serves no consumer.
func (p *pass) nearMiss(u *model.Use, policy *model.Policy, need model.Need, keys []*model.Candidate) string {
	if policy.Use == nil {
		return ""
	}
	// This is quick, and rules out most.
	if scope := policy.Use.Instance.Given(); len(scope) == 1 && scope[0].Instance.Same(keys[0].Instance) == model.No {
		return ""
	}
	var g model.Grant
	for _, key := range keys {
		if g = policy.Grant(need, key); g.KMS != model.Yes || !key.When.Implies(policy.Exists) {
			return ""
		}
	}
	if g.Scope != model.No {
		return policy.Label + " lacks the role " + catalog.Policies().Roles.Reader()
	}
	named := policy.Subject[model.ServiceName].Fact().Literal(keys[0].When)
	isRelated := g.Service == model.Yes || catalog.Policies().SameFamily(named, need.Source)
	// A module that was not read may hold the consumer that the policy is for.
	isRelated = isRelated && !slices.ContainsFunc(p.model.Hidden, func(call model.HiddenCall) bool { return call.GetsKMSValue })
	if !isRelated {
		if policy = p.awaitedAlone(policy, u); policy == nil {
			return ""
		}
	}
	switch {
	case g.Service == model.No:
		return policy.Label + " names another source service"
	case g.Source == model.No:
		return policy.Label + " is limited to another source instance, group or resource type"
	}
	return policy.Label + " is limited to another key, key ring or target service"
}

// awaitedAlone finds a policy like this one that a consumer depends on, and whose
// block makes no other. Depending on a block of several says nothing of which was meant.
func (p *pass) awaitedAlone(like *model.Policy, u *model.Use) *model.Policy {
	if p.policiesInBlock == nil {
		p.policiesInBlock = map[string]int{}
		for _, policy := range p.model.Policies {
			if policy.Use != nil {
				p.policiesInBlock[policy.Use.Resource.Block()]++
			}
		}
	}
	for policy := range p.policies.Awaited(like, u.Resource) {
		if p.policiesInBlock[policy.Use.Resource.Block()] == 1 {
			return policy
		}
	}
	return nil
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

// policyBlock writes the policy that a need asks for.
func policyBlock(u *model.Use, need model.Need, key *model.Candidate) string {
	service, instance := ibm.KeyProtect, `"<the instance's GUID>"`
	if in := key.Instance; in != nil {
		if in.Service.Literal(key.When) == ibm.HyperProtect {
			service = ibm.HyperProtect
		}
		if r := in.Resource; r != nil && r.Call() == "" && u.Resource.Call() == "" && !strings.Contains(r.Label(), "[*]") {
			instance = r.Label() + ".guid"
		} else if in.IsNamed() {
			instance = `"` + in.ID + `"`
		}
	}
	roles, resourceType := strconv.Quote(catalog.Policies().Roles.Reader()), ""
	if need.Delegator != "" {
		roles += ", " + strconv.Quote(catalog.Policies().Roles.Delegator)
	}
	if need.ResourceType != "" {
		resourceType = fmt.Sprintf("  source_resource_type        = %q\n", need.ResourceType)
	}
	return fmt.Sprintf(`resource "ibm_iam_authorization_policy" "%s_to_kms" {
  source_service_name         = %q
%s  target_service_name         = %q
  target_resource_instance_id = %s
  roles                       = [%s]
}`, strings.ReplaceAll(need.Source, "-", "_"), need.Source, resourceType, service, instance, roles)
}
