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
				if readers[at] == nil && !c.Internal {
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
	if possible == nil || trial.WantsKey(func(c *model.Candidate) hclscan.Condition { return c.When }).Possible() {
		return nil
	}
	var found []model.FailingLocal
	for _, local := range e.FailingLocals() {
		i := slices.IndexFunc(possible, func(other model.FailingLocal) bool { return other.At == local.At })
		if i >= 0 && e.RequiredAreSet().Implies(local.When) {
			found = append(found, model.FailingLocal{FailingLocal: local, Reader: possible[i].Reader})
		}
	}
	return found
}
