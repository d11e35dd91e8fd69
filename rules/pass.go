package rules

import (
	"slices"
	"time"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Check judges one root's model. It is the entry point for package validate,
// which builds the model. Findings at the same place are not yet merged.
func Check(m *model.Model) []finding.Finding {
	p := newPass(m)
	for _, p.definition = range definitions() {
		p.run(p)
	}
	for _, scenario := range m.Dormant {
		p.findings = append(p.findings, dormantFindings(scenario)...)
	}
	return p.findings
}

func newPass(m *model.Model) *pass {
	return &pass{model: m, policies: m.IndexPolicies(), pauses: m.IndexPauses(), now: time.Now()}
}

// pass is one rule's run over one model.
type pass struct {
	definition
	model    *model.Model
	policies *model.PolicyIndex
	pauses   *model.PauseIndex
	now      time.Time
	findings []finding.Finding
	// dormant is set if the model is that of other values than the root has.
	dormant bool
	// unused is nil until unusedPolicies has been asked.
	unused []*model.Policy
	// spare is nil until sparePolicy has been asked.
	spare map[string][]*model.Policy
	// policiesInCall is nil until ownPolicy has been asked.
	policiesInCall map[string][]*model.Policy
	// policiesInBlock is nil until isAloneInBlock has been asked.
	policiesInBlock map[string]int
}

// eachUse makes a rule of a check for one use. If unknowns decide which instances
// of a block exist, a finding stands only if those that might exist in their
// place have it too.
func eachUse(check func(*pass, *model.Use)) func(*pass) {
	return func(p *pass) { p.checkUses(check) }
}

func (p *pass) checkUses(check func(*pass, *model.Use)) {
	type block struct {
		address string
		key     *catalog.Argument
	}
	blockOf := func(u *model.Use) block { return block{u.Address, u.Consumer.Key} }
	held := map[*model.Use][]finding.Finding{}
	clean := map[block][]*model.Use{}
	for _, u := range p.model.Uses {
		before := len(p.findings)
		check(p, u)
		switch {
		case u.When.Certain():
		case len(p.findings) > before:
			held[u], p.findings = slices.Clone(p.findings[before:]), p.findings[:before]
		case len(u.Key.Given())+len(u.Instance.Given()) > 0:
			clean[blockOf(u)] = append(clean[blockOf(u)], u)
		}
	}
	for _, u := range p.model.Uses {
		if held[u] != nil && !slices.ContainsFunc(clean[blockOf(u)], func(other *model.Use) bool { return !u.When.Implies(other.When) }) {
			p.findings = append(p.findings, held[u]...)
		}
	}
}
