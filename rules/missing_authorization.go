package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var missingAuthorization = definition{
	name:        "missing-authorization",
	severity:    finding.Notice,
	usesLookups: true,
	errorCodes: []string{
		"E09c0", "volume_crn_invalid", "ServiceNotAuthorized", "bucket-key-not-found",
		"volume_encryption_key_not_authorized", "database-key-not-found", "database-authorization", "worker-disk-key",
	},
	switchedOff: true,
	run:         eachUse(checkMissingAuthorization),
}

// shortfall is what a use lacks for one of its needs.
type shortfall struct {
	severity finding.Severity
	message  string
	// edit would mend the policy that looks meant for the need. It is empty if
	// there is no such policy, or if it is not the user's to change.
	edit string
}

func checkMissingAuthorization(p *pass, u *model.Use) {
	keys := p.keysToAuthorize(u)
	if len(keys) == 0 || slices.ContainsFunc(keys, func(c *model.Candidate) bool { return c.Verdict != model.Fits && !c.IsOutside() }) {
		return
	}
	n := note{severity: finding.Notice}
	var messages, advice []string
	var unmet []model.Need
	for _, need := range u.Needs {
		lack, ok := p.shortfallOf(u, need, keys)
		if !ok {
			lack, ok = p.wrongAccounts(u, need, keys)
		}
		if !ok {
			continue
		}
		messages = append(messages, lack.message)
		n.severity, n.effect = max(n.severity, lack.severity), cmp.Or(n.effect, need.Effect, "apply fails: the service may not read the key")
		if lack.edit == "" {
			unmet = append(unmet, need)
		} else {
			advice = append(advice, lack.edit)
		}
	}
	// The policy for a key that has yet to be supplied is most likely made where the key is.
	if messages == nil || (n.severity == finding.Notice && slices.ContainsFunc(keys, func(c *model.Candidate) bool { return c.Verdict != model.Fits })) {
		return
	}
	if n.severity == finding.Notice {
		n.effect = "unless such a policy exists elsewhere, " + n.effect
	}
	if unmet != nil {
		advice = append(advice, newPolicyAdvice(u, unmet, keys))
	}
	n.message, n.advice = strings.Join(messages, "; "), strings.Join(advice, "; ")
	p.report(keyOfUser(u), n)
}

// shortfallOf returns false if a policy may meet the need.
func (p *pass) shortfallOf(u *model.Use, need model.Need, keys []*model.Candidate) (shortfall, bool) {
	var reader *model.Policy
	if need.Source == "" || p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		if policy.Serves(need, key) == model.No {
			return hasOwnFault(policy, need, key)
		}
		// A policy of this root can be given a role; one in the account cannot.
		if reader == nil || (reader.Use == nil && policy.Use != nil) {
			reader = policy
		}
		return need.Delegator == "" || policy.Grant(need, key).Delegator != model.No || hasOwnFault(policy, need, key)
	}) {
		return shortfall{}, false
	}
	if reader != nil {
		return p.missingDelegator(reader, need, keys)
	}
	message := fmt.Sprintf("no policy here lets %s read the key", need.Source)
	policy := p.nearMiss(u, need, keys)
	if policy == nil {
		if lack, ok := p.reversedPolicy(need, keys, message); ok {
			return lack, true
		}
		return shortfall{severity: finding.Notice, message: message}, true
	}
	fault, edit := p.correction(policy, need, keys[0])
	return shortfall{severity: finding.Warning, message: message + ": " + policy.Label + " " + fault, edit: edit}, true
}

func (p *pass) missingDelegator(reader *model.Policy, need model.Need, keys []*model.Candidate) (shortfall, bool) {
	// The roles of several policies add up.
	if p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		g := policy.Grant(need, key)
		return min(g.Scope, g.Delegator) != model.No && (!policy.IsListed() || g.Key == model.Yes)
	}) {
		return shortfall{}, false
	}
	severity, _ := finding.ParseSeverity(need.Delegator)
	if reader.IsListed() || reader.Grant(need, keys[0]).KMS != model.Yes {
		severity = finding.Notice
	}
	role := catalog.Policies().Roles.Delegator
	return shortfall{
		severity: severity, message: fmt.Sprintf("%s lets %s read the key, but lacks the role %s", reader.Label, need.Source, role),
		edit: addRoles(reader, role),
	}, true
}
