package dormant

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// isUnavoidable reports whether a fault stays, however the user sets the other
// variables, for as long as the switches keep the subject on.
func (s *search) isUnavoidable(sub subject, switches hclscan.Setting, t *trial, symptom model.Symptom) bool {
	wrong := t.faultyAt(symptom.At)
	switch {
	case wrong != nil && s.wrongPlaces[symptom.At] && !model.IsBlank(wrong.Alternative):
		return true
	case model.FailingLocalAt(t.Model.FailingLocals, symptom.At) != nil:
		// It has a search of its own.
		return false
	case s.choseAnotherService(t, symptom.At):
		return false
	case sub.isWrong():
		// Only the wrong value was switched on, and not what has this fault.
		return false
	case wrong != nil && wrong.Absence != nil && !t.confirmsAbsence(sub, wrong):
		return false
	}
	for _, m := range s.moves(sub, switches, t, symptom) {
		moved := sub
		moved.when, moved.pinned = sub.when.And(m.when), true
		if sub.isNull() {
			// Whatever takes the null away mends it, if the switches stay as they are.
			moved = subject{when: m.when, pinned: true}
		}
		if other := s.reach(moved, m.setting); s.cutShort || (other != nil && other.mends(t, sub, symptom)) {
			return false
		}
	}
	return true
}

// choseAnotherService reports whether the instance at a place is no KMS in a trial, but may be one in other settings.
func (s *search) choseAnotherService(t *trial, at finding.Range) bool {
	for chosen := range candidatesOf(t.Model) {
		if chosen.Trace.Place == at && chosen.IsOtherService() {
			return slices.ContainsFunc(s.valuesFor(chosen), func(c *model.Candidate) bool { return !c.IsOtherService() })
		}
	}
	return false
}

// valuesFor lists all that the argument of a trial's candidate may be given in the open model.
func (s *search) valuesFor(tried *model.Candidate) (values []*model.Candidate) {
	for c := range candidatesOf(s.open) {
		if isGiven(c) && c.Argument.Name == tried.Argument.Name && c.Argument.Use.Resource.Block() == tried.Argument.Use.Resource.Block() {
			values = append(values, c)
		}
	}
	return values
}

// confirmsAbsence reports whether a reference fails for certain, and not for some outcome of a
// test that the trial could not decide. A policy answers only for its own references.
func (t *trial) confirmsAbsence(sub subject, failing *model.Candidate) bool {
	u := failing.Argument.Use
	if u.When.Implies(failing.When) && (sub.value != nil || (sub.policy != nil && sub.policy.Block() == u.Resource.Block())) {
		return true
	}
	return slices.ContainsFunc(t.refusalsOf(sub), func(r hclscan.Refusal) bool { return r.Accidental })
}

// move is a change that the user could try: a condition to bring about, from a setting.
type move struct {
	when    hclscan.Condition
	setting hclscan.Setting
}

func (s *search) moves(sub subject, switches hclscan.Setting, t *trial, symptom model.Symptom) []move {
	var moves []move
	// The subject may not need all that the solver has changed.
	for _, path := range switches.Paths() {
		if !sub.isNull() {
			moves = append(moves, move{s.solver.Unchanged(path), switches.Without(path)})
		}
	}
	seen := map[hclscan.Condition]bool{sub.when: true}
	for _, p := range s.open.Policies {
		if !seen[p.Exists] {
			seen[p.Exists], moves = true, append(moves, move{p.Exists, switches})
		}
	}
	if symptom.InGraph {
		return moves
	}
	// It may take several changes to make a reference succeed.
	if failing := t.faultyAt(symptom.At); failing != nil && failing.Absence != nil {
		for _, c := range s.valuesFor(failing) {
			moves = append(moves, move{c.When, switches})
		}
	}
	filled := maps.Clone(switches)
	var single []move
	for _, change := range s.solver.Options(t.Variables) {
		if !switches.Changes(change.Path) {
			if single = append(single, move{setting: switches.With(change.Path, change.Value)}); change.FillsBlank {
				filled[change.Path] = change.Value
			}
		}
	}
	return slices.Concat([]move{{setting: filled}}, moves, single)
}

// mends reports whether a trial is rid of a fault that another has, and not
// merely because less is known in it, or because it fails elsewhere.
func (t *trial) mends(before *trial, sub subject, symptom model.Symptom) bool {
	// A wrong policy that has merely been switched off leaves a notice of the same rule.
	stays := slices.ContainsFunc(t.Symptoms, func(own model.Symptom) bool {
		return own.Fault == symptom.Fault && (!own.Minor || !symptom.InGraph)
	})
	refusals := len(t.refusalsOf(sub))
	failsElsewhere := before.getsNothingAt(symptom.At) && refusals > 0 && refusals >= len(before.refusalsOf(sub))
	knowsLess := before.knowsNeedsOf(symptom.Address) && !t.knowsNeedsOf(symptom.Address)
	// For a key from outside, the rules keep that notice to themselves.
	stays = stays || (!symptom.InGraph && t.knowsNeedsOf(symptom.Address) && t.onlyLacksPoliciesOf(before))
	return !stays && !failsElsewhere && !knowsLess
}

// onlyLacksPoliciesOf reports whether a trial makes some of another's policies, but not all, and no others.
func (t *trial) onlyLacksPoliciesOf(other *trial) bool {
	return len(t.Model.Policies) < len(other.Model.Policies) && !slices.ContainsFunc(t.Model.Policies, func(own *model.Policy) bool {
		return !slices.ContainsFunc(other.Model.Policies, func(p *model.Policy) bool { return p.Label == own.Label })
	})
}

// knowsNeedsOf reports whether a consumer has a key, and is known to need a policy for some service.
func (t *trial) knowsNeedsOf(address string) bool {
	return slices.ContainsFunc(t.Model.Uses, func(u *model.Use) bool {
		return u.Address == address && len(u.Key.Given()) > 0 && slices.ContainsFunc(u.Needs, func(need model.Need) bool { return need.Source != "" })
	})
}
