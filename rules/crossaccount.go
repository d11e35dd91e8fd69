package rules

import (
	"fmt"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// wrongAccounts finds a policy across accounts that has the two the wrong way round,
// if nothing else may serve the need. Such a policy is made in the key's account,
// and names the consumer's as its source.
func (p *pass) wrongAccounts(u *model.Use, need model.Need, keys []*model.Candidate) (shortfall, bool) {
	var lack shortfall
	mayServe := p.anyPolicy(need, keys, func(policy *model.Policy, key *model.Candidate) bool {
		serves := policy.Serves(need, key)
		if serves == model.No {
			return false
		}
		fault, edit := accountFault(policy, u, key)
		if fault == "" || serves != model.Yes {
			return true
		}
		lack = shortfall{severity: finding.Warning, message: fmt.Sprintf("no policy here lets %s read the key: %s %s", need.Source, policy.Label, fault), edit: edit}
		return false
	})
	return lack, !mayServe && lack.message != ""
}

// accountFault is empty unless the key's provider and the consumer's have different API keys.
func accountFault(policy *model.Policy, u *model.Use, key *model.Candidate) (fault, edit string) {
	if policy.APIKeys == nil || key.Key == nil || key.Key.Provider == nil {
		return "", ""
	}
	owner, accounts := key.Key.Provider, policy.SourceAccounts()
	if len(accounts) != 1 {
		return "", ""
	}
	within := key.When.And(accounts[0].When)
	if !policy.APIKeys.Differ(owner, u.Provider, within) {
		return "", ""
	}
	var faults, edits []string
	if policy.APIKeys.Differ(owner, policy.Use.Provider, within) {
		faults = append(faults, "is not made in the key's account")
		edits = append(edits, "give "+policy.Label+at(policy.Use.Resource.Header())+" the provider that the key is made or looked up with")
	}
	if owner.ActsFor(accounts[0].Text) {
		faults = append(faults, "names the key's account as its source")
		edits = append(edits, "look up "+shortName(accounts[0])+at(accounts[0].Trace.Place)+" with the provider of "+u.Address)
	}
	return strings.Join(faults, ", and "), strings.Join(edits, ", and ")
}
