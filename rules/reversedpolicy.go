package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// reversedPolicy finds a policy that lets a KMS read the consumer's service, where it should be the other way round.
func (p *pass) reversedPolicy(need model.Need, keys []*model.Candidate, message string) (shortfall, bool) {
	for _, policy := range p.model.Reversed[need.Source] {
		if !slices.ContainsFunc(keys, func(key *model.Candidate) bool { return !key.When.Implies(policy.Exists()) }) {
			return shortfall{
				severity: finding.Warning,
				message:  message + ": " + model.Label(policy) + " has its source and its target the wrong way round",
				edit:     "make " + need.Source + " the source of " + model.Label(policy) + at(policy.Header()) + ", and the KMS its target",
			}, true
		}
	}
	return shortfall{}, false
}
