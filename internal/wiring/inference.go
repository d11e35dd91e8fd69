package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// maxInferenceRounds bounds the evaluations of one pass. One variable takes at most
// seven, and variables are tried side by side.
const maxInferenceRounds = 10

// runGathered is like [passes.run], for a pass that starts by gathering the uses and policies. If
// they take apart a variable that has no value, it evaluates again with a text
// in the variable's place, until it has found the form that suits them.
func (p *passes) runGathered(options hclscan.Options, m *model.Model, then func(*builder)) (problems []finding.Problem, complete bool) {
	inf, empty := &inference{searches: map[string]*formSearch{}}, *m
	for settled := false; ; *m = empty {
		problems, complete = p.run(options, m, func(b *builder) {
			b.outside.assumed = inf.assumed()
			b.sources.learnSnapshot()
			b.gather()
			if settled = inf.learn(b); settled {
				inf.conclude(b)
				then(b)
			}
		})
		if settled || !complete {
			return problems, complete
		}
	}
}

// inference finds the forms of the variables without a value, over several evaluations.
type inference struct {
	searches map[string]*formSearch
	rounds   int
	// faults are the places of the wrong values that were found without any assumption.
	faults map[finding.Range]bool
	// gaveUp is set once nothing may be assumed any more.
	gaveUp bool

	// usages and variables belong to the latest evaluation.
	usages    map[string]*usage
	variables []string
}

func (inf *inference) assumed() map[string]catalog.Form {
	forms := map[string]catalog.Form{}
	for variable, s := range inf.searches {
		if s.assumed != "" && !inf.gaveUp {
			forms[variable] = s.assumed
		}
	}
	return forms
}

// learn takes in one evaluation, and reports whether its assumptions are final.
func (inf *inference) learn(b *builder) bool {
	inf.usages, inf.variables = b.outside.usages(b.model.Uses)
	if inf.rounds++; inf.gaveUp {
		return true
	}
	for variable, s := range inf.searches {
		s.advance(inf.usages[variable], b)
	}
	for _, variable := range inf.variables {
		if inf.searches[variable] == nil && b.outside.takenApart[variable] {
			inf.searches[variable] = newFormSearch(inf.usages[variable])
		}
	}
	faults := faultPlaces(b.model)
	if inf.rounds == 1 {
		inf.faults = faults
	}
	if !maps.Equal(inf.assumed(), b.outside.assumed) {
		inf.gaveUp = inf.rounds == maxInferenceRounds
		return false
	}
	// Code that tests the variable's text has branches for other forms, and their faults count too.
	for at := range inf.faults {
		inf.gaveUp = inf.gaveUp || !faults[at]
	}
	return !inf.gaveUp
}

func faultPlaces(m *model.Model) map[finding.Range]bool {
	places := map[finding.Range]bool{}
	for _, c := range m.Faulty() {
		places[c.Trace.Place] = true
	}
	return places
}

// conclude writes into the final model what is known of each variable.
func (inf *inference) conclude(b *builder) {
	for _, variable := range inf.variables {
		u := inf.usages[variable]
		needs, conflict := b.outside.assumed[variable], u.conflict(b.outside)
		if s := inf.searches[variable]; s != nil {
			conflict = s.conflict
		} else if forms := slices.DeleteFunc(u.likelyForms(), func(f catalog.Form) bool { return !u.accepts(f) }); u.whole != nil && len(forms) > 0 {
			needs = forms[0]
			if len(forms) == 1 {
				// What is evaluated from here on may take it apart.
				b.outside.assumed[variable] = needs
			}
		}
		if conflict != nil {
			conflict.Variable = variable
			conflict.Declaration, conflict.Snippet = b.e.Declaration(strings.TrimPrefix(rootVariable(variable), "var."))
			b.model.Conflicts = append(b.model.Conflicts, *conflict)
		}
		b.outside.kmsVariables[rootVariable(variable)] = true
		for _, c := range u.whole {
			b.outside.kmsTokens[c.Text] = true
		}
		sayWhatToPass(variable, u, needs)
	}
	markClaimed(b.model)
}
