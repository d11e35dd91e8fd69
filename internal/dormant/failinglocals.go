package dormant

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// exploreFailingLocals looks for one variable's value that both turns every key off and
// makes a local fail to read one, however the other switches are set. Whoever chooses
// that value would have to supply something that they have no use for.
func (s *search) exploreFailingLocals(mayFail []model.FailingLocal) {
	if mayFail == nil || s.cutShort {
		return
	}
	withoutKey := model.Anywhere().Without(s.open.WantsKey(s.supplied))
	decisions := s.solver.Decisions(withoutKey, s.kmsVariablesUnchanged())
	for _, local := range mayFail {
		for _, d := range decisions {
			sub := subject{when: d.Made.And(d.NothingElseGiven)}
			if !sub.when.Implies(local.When) || d.NothingElseGiven.Implies(local.When) {
				continue
			}
			if switches, ok := s.solver.Solve(sub.when, nil); ok && s.keepFailingLocal(sub, s.reach(sub, switches), local) {
				break
			}
		}
	}
}

// kmsVariablesUnchanged holds where no variable is changed that an instance, a key or a parsed CRN comes from.
func (s *search) kmsVariablesUnchanged() hclscan.Condition {
	unchanged := model.Anywhere()
	for c := range candidatesOf(s.open) {
		// A variable without a value has no such condition.
		if path, ok := strings.CutPrefix(c.Awaits, "var."); ok && s.solver.Unchanged(path).Possible() {
			unchanged = unchanged.And(s.solver.Unchanged(path))
		}
	}
	return unchanged
}

// keepFailingLocal reports whether a trial, which may be nil, confirms a failure.
func (s *search) keepFailingLocal(sub subject, t *trial, local model.FailingLocal) bool {
	if t == nil || model.FailingLocalAt(t.Model.FailingLocals, local.At) == nil {
		return false
	}
	if len(t.setting) == 0 {
		s.actual.FailingLocals = append(s.actual.FailingLocals, local)
	} else if i := slices.IndexFunc(t.Symptoms, func(symptom model.Symptom) bool { return symptom.At == local.At }); i >= 0 && !s.found[t.Symptoms[i].Fault] {
		s.keep(s.simplest(sub, t, t.Symptoms[i]), t.Symptoms[i].Fault)
	}
	return true
}
