package dormant

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

type trial struct {
	*Trial
	setting hclscan.Setting
	// accepted holds where no guard is meant to refuse, or in more places.
	accepted hclscan.Condition
}

// try runs a trial at most once. It returns nil if that takes too many steps.
func (s *search) try(setting hclscan.Setting) *trial {
	id := spell(setting)
	t, ok := s.trials[id]
	if !ok && s.stepsLeft > 0 {
		result := s.run(setting)
		if s.stepsLeft -= result.Steps; result.Model.Complete {
			t = newTrial(result, setting)
		}
		s.trials[id] = t
	}
	s.cutShort = s.cutShort || t == nil
	return t
}

// newTrial leaves out the guards that object to a value of the wrong form.
// They show the fault sooner, and do not make the setting the user's mistake.
func newTrial(t *Trial, setting hclscan.Setting) *trial {
	wrong := map[string]bool{}
	for c := range candidatesOf(t.Model) {
		if isWrongAnyway(c) {
			wrong[c.Text] = true
			for _, cut := range c.Trace.Cuts {
				wrong[cut] = wrong[cut] || c.SplitsBareID
			}
		}
	}
	isWrong := func(text string) bool { return text != "" && wrong[text] }
	t.Refusals = slices.DeleteFunc(t.Refusals, func(r hclscan.Refusal) bool { return slices.ContainsFunc(r.Tests, isWrong) })
	var refused []hclscan.Condition
	for _, r := range t.Refusals {
		if isMeant(r) && !slices.ContainsFunc(r.MayTest, isWrong) {
			refused = append(refused, r.When)
		}
	}
	return &trial{t, setting, hclscan.RoughlyNoneOf(refused)}
}

// has reports whether a trial has a fault, as more than a notice.
func (t *trial) has(symptom model.Symptom) bool {
	return slices.ContainsFunc(t.Symptoms, func(own model.Symptom) bool { return own.Fault == symptom.Fault && !own.Minor })
}

// isClean reports whether no guard is meant to refuse the trial's setting, and the rules have no more than notices.
func (t *trial) isClean(sub subject) bool {
	return !slices.ContainsFunc(t.refusalsOf(sub), isMeant) && !slices.ContainsFunc(t.Symptoms, func(symptom model.Symptom) bool { return !symptom.Minor })
}

func isMeant(r hclscan.Refusal) bool { return !r.Accidental }

// faultyAt finds a value of the wrong form at a place, or nil.
func (t *trial) faultyAt(at finding.Range) *model.Candidate {
	for c := range candidatesOf(t.Model) {
		if c.Trace.Place == at && isFaulty(c) {
			return c
		}
	}
	return nil
}

// getsNothingAt reports whether what is wrong at a place is null, empty or failing.
func (t *trial) getsNothingAt(at finding.Range) bool {
	c := t.faultyAt(at)
	return c != nil && !isGiven(c)
}

// refusalsOf lists what stops Terraform wherever the subject is on.
func (t *trial) refusalsOf(sub subject) []hclscan.Refusal {
	on := hclscan.Never()
	for _, c := range sub.conditionsIn(t.Model) {
		on = on.Or(c)
	}
	refusals := slices.DeleteFunc(slices.Clone(t.Refusals), func(r hclscan.Refusal) bool {
		return !r.When.Certain() && (!on.Possible() || !on.Implies(r.When))
	})
	if slices.ContainsFunc(refusals, isMeant) || on.Overlaps(t.accepted) {
		return refusals
	}
	// Each guard accepts some value of an unset variable, but they have none in common.
	for _, r := range t.Refusals {
		if isMeant(r) && on.Overlaps(r.When) {
			refusals = append(refusals, r)
		}
	}
	return refusals
}

// reach finds a setting that includes the switches, has the subject on, and
// passes the guards. It learns of the guards one trial at a time, since few of
// a root's guards have a bearing on any one setting. It returns nil if there is none.
//
// A local that fails by accident is avoided where that is possible. Where it is
// not, the trial is returned all the same: that failure may be the very fault.
func (s *search) reach(sub subject, switches hclscan.Setting) *trial {
	const rounds = 6
	wanted := sub.when
	learnt, loosened := map[hclscan.Guard]bool{}, map[hclscan.Guard]bool{}
	// failing is kept for the case that only a refused setting avoids the accident.
	var failing *trial
	for range rounds {
		setting, ok := s.solver.Solve(wanted, switches)
		if !ok {
			// Another way to the subject may be open.
			if setting, ok = s.solver.Solve(wanted, nil); !ok || sub.pinned {
				return failing
			}
		}
		t := s.try(setting)
		if t == nil {
			return nil
		}
		refusals, progressed := t.refusalsOf(sub), false
		isRefused := slices.ContainsFunc(refusals, isMeant)
		if failing == nil && !isRefused && !sub.pinned && sub.conditionsIn(t.Model) != nil {
			failing = t
		}
		for _, r := range refusals {
			if r.Accidental && isRefused {
				continue
			}
			passes := s.solver.Passes(r.Guard)
			if _, possible := s.solver.Solve(wanted.And(passes), switches); !possible && r.Accidental {
				continue
			}
			if r.Default != "" && !setting.Changes(r.Default) && passes.Certain() {
				// The solver cannot see that lower(var.name) fails with a default of null.
				switches, progressed = switches.With(r.Default, cty.DynamicVal), true
			} else if !learnt[r.Guard] {
				learnt[r.Guard], wanted, progressed = true, wanted.And(passes), true
			} else if loose := s.solver.Loosen(passes, switches); !loosened[r.Guard] && len(loose) > len(switches) {
				loosened[r.Guard], switches, progressed = true, loose, true
			}
		}
		if !progressed {
			if isRefused || sub.conditionsIn(t.Model) == nil {
				return failing
			}
			return t
		}
	}
	return nil
}
