package dormant

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// exploreFailingLocals looks for settings under which a local fails to read a key or an
// instance while none is given or in use. Whoever wants no key cannot avoid that.
func (s *search) exploreFailingLocals() {
	if s.open.FailingLocals == nil || s.cutShort {
		return
	}
	withKey := s.open.WantsKey(s.supplied)
	settled := map[finding.Range]bool{}
	for _, local := range s.open.FailingLocals {
		sub := subject{when: local.When.Without(withKey)}
		switches, ok := s.solver.Solve(sub.when, nil)
		if !ok || settled[local.At] {
			continue
		}
		if t := s.reach(sub, switches); t != nil {
			settled[local.At] = s.keepFailingLocal(sub, t, local.At)
		}
	}
}

// keepFailingLocal reports whether the trial confirms the failure at a place.
func (s *search) keepFailingLocal(sub subject, t *trial, at finding.Range) bool {
	i := slices.IndexFunc(t.Model.FailingLocals, func(local model.FailingLocal) bool { return local.At == at })
	if i < 0 || s.givesKMSValue(t.setting) {
		return false
	}
	if len(t.setting) == 0 {
		s.actual.FailingLocals = append(s.actual.FailingLocals, t.Model.FailingLocals[i])
		return true
	}
	for _, symptom := range t.Symptoms {
		if symptom.At == at {
			s.keep(s.simplest(sub, t, symptom), symptom.Fault)
		}
	}
	return true
}

func (t *trial) hasFailingLocalAt(at finding.Range) bool {
	return slices.ContainsFunc(t.Model.FailingLocals, func(local model.FailingLocal) bool { return local.At == at })
}

// givesKMSValue reports whether a setting changes a variable that an instance, a key or a parsed CRN comes from.
func (s *search) givesKMSValue(setting hclscan.Setting) bool {
	for c := range candidatesOf(s.open) {
		if path, ok := strings.CutPrefix(c.Awaits, "var."); ok && setting.Changes(path) {
			return true
		}
	}
	return false
}
