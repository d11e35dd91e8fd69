package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// failingKMSLocals lists the failing locals whose reference gives an instance or a key
// to some argument of the open model, where it succeeds.
func failingKMSLocals(e *hclscan.Evaluation, open *model.Model) []model.FailingLocal {
	failing := e.FailingLocals()
	if failing == nil {
		return nil
	}
	readers := map[finding.Range]*model.Candidate{}
	for _, u := range open.Uses {
		for _, c := range slices.Concat(u.Key.Given(), u.Instance.Given()) {
			for at := range c.Trace.Sites {
				// The reader that takes the value with the fewest cuts says best what it is.
				if other := readers[at]; !c.Internal && (other == nil || len(c.Trace.Cuts) < len(other.Trace.Cuts)) {
					readers[at] = c
				}
			}
		}
	}
	var found []model.FailingLocal
	for _, local := range failing {
		if reader := readers[local.At]; reader != nil {
			found = append(found, model.FailingLocal{FailingLocal: local, Reader: reader})
		}
	}
	return found
}

// needlessFailures lists those of the open model's failing locals that certainly fail in a
// trial which has no use for a key. Where one is wanted, the user may have yet to supply it.
func needlessFailures(e *hclscan.Evaluation, trial *model.Model, possible []model.FailingLocal) []model.FailingLocal {
	if possible == nil || trial.HasHiddenUser() || trial.WantsKey(func(c *model.Candidate) hclscan.Condition { return c.When }).Possible() {
		return nil
	}
	isNeeded := false
	eachCandidate(trial, func(_ writtenArgument, c *model.Candidate) { isNeeded = isNeeded || c.Kind == hclscan.Failure })
	if isNeeded {
		return nil
	}
	var found []model.FailingLocal
	for _, local := range e.FailingLocals() {
		if known := model.FailingLocalAt(possible, local.At); known != nil && e.RequiredAreSet().Implies(local.When) {
			found = append(found, model.FailingLocal{FailingLocal: local, Reader: known.Reader})
		}
	}
	return found
}
