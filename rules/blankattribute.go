package rules

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

// checkBlankAttributes reports the blocks of a KMS policy that have no value and
// hold no ID, such as that for the account. Those with an ID are judged for their form.
func checkBlankAttributes(p *pass) {
	for _, policy := range p.model.Policies {
		// A blank ID most likely comes from the same missing value.
		if policy.Use == nil || !policy.IsKMS || slices.ContainsFunc(policy.Use.Arguments(), lacksValue) {
			continue
		}
		for _, side := range []map[string]*model.Argument{policy.Subject, policy.Target} {
			for _, name := range slices.Sorted(maps.Keys(side)) {
				// A variable at its default has not been given its value yet.
				if a := side[name]; lacksValue(a) && a.Candidates[0].Default == "" && policy.Exists.Implies(a.Candidates[0].When) &&
					!followsFromInput(a.Candidates[0], p.model.Faulty()) {
					p.report(a.Candidates[0], note{
						message: shortName(a.Candidates[0]) + " needs a value, but is null or empty",
						effect:  "the policy is rejected: unlike an argument, an attribute's block is not left out when it has no value",
						advice:  "give it a value, or make the block dynamic so that it is left out",
					})
				}
			}
		}
	}
}

func lacksValue(a *model.Argument) bool { return a.Spec.Required && a.IsUnset() }
