// Package dormant finds the faults that a root has under other values of its variables.
//
// It starts from a model in which the variables are unknown. For each use, policy
// or KMS there that is switched off, it solves for a setting that switches it on,
// and has the root built and judged under that setting. A fault counts only if
// Terraform would accept the setting, and no other variable mends it.
package dormant

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Trial is the ordinary pass under one setting.
type Trial struct {
	Model    *model.Model
	Symptoms []model.Symptom
	Refusals []hclscan.Refusal
	// Variables are the root variables that the model depends on.
	Variables []string
	// Steps is what the trial cost.
	Steps int
}

// Root is the root that is searched.
type Root struct {
	// Actual is its model under the values that it has; Open, with those unknown.
	Actual, Open *model.Model
	// Solver belongs to the evaluation of Open.
	Solver *hclscan.Solver
	// Try runs the ordinary pass under a setting.
	Try func(hclscan.Setting) *Trial
	// Steps bounds the work of all trials.
	Steps int
	// Costly is set if a trial is too dear for a faint suspicion.
	Costly bool
	// MayFail are the locals of Open that may fail to read an instance or a key.
	MayFail []model.FailingLocal
}

type search struct {
	actual, open *model.Model
	solver       *hclscan.Solver
	run          func(hclscan.Setting) *Trial
	stepsLeft    int
	costly       bool
	// cutShort is set once a trial was needed and could not be had.
	cutShort bool

	suppliedWhen map[*model.Candidate]hclscan.Condition
	policies     *model.PolicyIndex
	suspicions   map[string]suspicions
	// cleared holds the suspicions that came to nothing in a trial.
	cleared suspicions
	trials  map[string]*trial
	// wrongPlaces are the places of the values that are wrong whatever the variables are.
	wrongPlaces map[finding.Range]bool
	found       map[model.Fault]bool
	scenarios   map[*trial]*model.Scenario
}

// Search adds the dormant faults to the actual model, each as it is found. It
// reports whether it could try every setting that it wanted to.
func Search(root Root) (complete bool) {
	s := &search{
		actual: root.Actual, open: root.Open, solver: root.Solver, run: root.Try, stepsLeft: root.Steps, costly: root.Costly,
		suppliedWhen: map[*model.Candidate]hclscan.Condition{},
		policies:     root.Open.IndexPolicies(), suspicions: map[string]suspicions{}, cleared: suspicions{},
		trials: map[string]*trial{}, wrongPlaces: map[finding.Range]bool{}, found: map[model.Fault]bool{}, scenarios: map[*trial]*model.Scenario{},
	}
	wrong := s.wrongValues()
	for _, sub := range wrong {
		s.wrongPlaces[sub.value.Trace.Place] = true
	}
	values, policies := s.choices()
	type written struct {
		when hclscan.Condition
		at   finding.Range
	}
	seen := map[written]bool{}
	for _, sub := range wrong {
		if id := (written{sub.when, sub.value.Trace.Place}); !seen[id] {
			seen[id] = true
			s.explore(sub)
		}
	}
	values, policies = distinct(values), distinct(policies)
	for _, sub := range s.nearestFirst(slices.Concat(values, policies, distinct(s.nulls()))) {
		s.explore(sub)
	}
	for _, value := range values {
		if value.needsPolicy() {
			s.exploreWithPolicies(value, policies)
		}
	}
	s.exploreFailingLocals(root.MayFail)
	return !s.cutShort
}

// distinct keeps one of the subjects that are switched on together.
func distinct(subjects []subject) []subject {
	type kind struct {
		when      hclscan.Condition
		authorize bool
	}
	var kept []subject
	seen := map[kind]bool{}
	for _, sub := range subjects {
		if id := (kind{sub.when, sub.needsPolicy()}); !seen[id] {
			seen[id], kept = true, append(kept, sub)
		}
	}
	return kept
}

// nearestFirst sorts subjects by how many variables have to change, so that a fault gets a short witness.
func (s *search) nearestFirst(subjects []subject) []subject {
	changes := map[hclscan.Condition]int{}
	for _, sub := range subjects {
		switches, _ := s.solver.Solve(sub.when, nil)
		changes[sub.when] = len(switches)
	}
	slices.SortStableFunc(subjects, func(a, b subject) int { return changes[a.when] - changes[b.when] })
	return subjects
}

// exploreWithPolicies switches on a key together with each policy that the key's own setting leaves off.
func (s *search) exploreWithPolicies(key subject, policies []subject) {
	alone, ok := s.solver.Solve(key.when, nil)
	if !ok {
		return
	}
	withKey := key.when.And(s.solver.Holds(alone))
	for _, policy := range policies {
		if !withKey.Overlaps(policy.when) && !s.cutShort {
			s.explore(subject{when: key.when.And(policy.when), value: key.value, policy: policy.policy})
		}
	}
}

// explore switches a subject on, and keeps the faults that come with it.
func (s *search) explore(sub subject) {
	switches, ok := s.solver.Solve(sub.when, nil)
	if !ok || (len(switches) == 0 && sub.conditionsIn(s.actual) != nil) {
		return
	}
	if !sub.isWrong() && !sub.otherKMS && !s.isSuspect(switches) && !s.isSuspectIfLoosened(sub, switches) {
		return
	}
	t := s.reach(sub, switches)
	knowsLess := false
	if loose := s.solver.Loosen(sub.when, switches); t == nil && len(loose) > len(switches) {
		switches, t, knowsLess = loose, s.reach(sub, loose), true
	}
	// A trial that made variables unknown may be clean only for that reason.
	if last := cmp.Or(t, s.trials[spell(switches)]); last != nil && last.isClean(sub) && (!knowsLess || s.costly) {
		maps.Copy(s.cleared, s.suspicionsUnder(last.setting))
	}
	if t == nil {
		return
	}
	for _, symptom := range t.Symptoms {
		if !symptom.Minor && !s.found[symptom.Fault] && (!sub.isNull() || sub.isNullAt(t, symptom.At)) && s.isNew(t, symptom) && s.isUnavoidable(sub, switches, t, symptom) {
			s.keep(s.simplest(sub, t, symptom), symptom.Fault)
		}
	}
}

// isSuspectIfLoosened reports whether something is amiss behind a test that is
// beyond the solver, such as lower(var.mode) == "byok".
func (s *search) isSuspectIfLoosened(sub subject, switches hclscan.Setting) bool {
	loose := s.solver.Loosen(sub.when, switches)
	if s.isSuspect(loose) {
		return true
	}
	// The open model cannot tell that the root's own values fail such a test, and so
	// blames them for what it sees there. If the subject is off, they are not to blame.
	if s.costly || len(loose) == len(switches) || sub.conditionsIn(s.actual) != nil {
		return false
	}
	for suspicion, how := range s.suspicionsUnder(loose) {
		if how > s.cleared[suspicion] {
			return true
		}
	}
	return false
}

// isNew reports whether the root lacks a fault under its own values. It asks a
// trial, since a plan or IBM Cloud may have cleared the actual model of it.
func (s *search) isNew(t *trial, symptom model.Symptom) bool {
	plain := s.try(nil)
	return plain != nil && (!plain.has(symptom) || plain.getsNothingAt(symptom.At) != t.getsNothingAt(symptom.At))
}

// simplest drops from a setting all that a fault does not need.
func (s *search) simplest(sub subject, t *trial, symptom model.Symptom) *trial {
	for _, path := range t.setting.Paths() {
		if len(t.setting) == 1 {
			break
		}
		if simpler := s.try(t.setting.Without(path)); simpler != nil && simpler.has(symptom) &&
			len(simpler.refusalsOf(sub)) <= len(t.refusalsOf(sub)) && !slices.ContainsFunc(simpler.refusalsOf(sub), isMeant) {
			t = simpler
		}
	}
	return t
}

func (s *search) keep(t *trial, fault model.Fault) {
	if s.scenarios[t] == nil {
		s.scenarios[t] = &model.Scenario{Setting: s.solver.WithoutSecrets(t.setting), Model: t.Model, Faults: map[model.Fault]bool{}}
		s.actual.Dormant = append(s.actual.Dormant, s.scenarios[t])
	}
	s.found[fault], s.scenarios[t].Faults[fault] = true, true
}

// spell is equal for equal settings.
func spell(setting hclscan.Setting) string {
	var text strings.Builder
	for _, path := range setting.Paths() {
		text.WriteString(path + "=" + setting[path].GoString() + "\n")
	}
	return text.String()
}
