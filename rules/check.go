package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Check judges one root's model. It is the entry point for package validate,
// which builds the model. Findings at the same place are not yet merged.
func Check(m *model.Model) []finding.Finding {
	p := &pass{model: m, policies: m.IndexPolicies(), now: time.Now()}
	for _, c := range checks() {
		p.check = c
		if c.perModel != nil {
			c.perModel(p)
		}
		if c.perUse != nil {
			p.eachUse()
		}
	}
	return p.findings
}

// pass is one rule's run over one model.
type pass struct {
	check
	model    *model.Model
	policies *model.PolicyIndex
	now      time.Time
	findings []finding.Finding
	// idle is nil until idlePolicies has been asked.
	idle []*model.Policy
	// policiesInBlock is nil until awaitedAlone has been asked.
	policiesInBlock map[string]int
}

// eachUse runs a rule that needs certainty. If unknowns decide which instances
// of a block exist, a finding stands only if those that might exist in their
// place have it too.
func (p *pass) eachUse() {
	type block struct {
		address string
		key     *catalog.Argument
	}
	blockOf := func(u *model.Use) block { return block{u.Address, u.Consumer.Key} }
	held := map[*model.Use][]finding.Finding{}
	clean := map[block][]*model.Use{}
	for _, u := range p.model.Uses {
		before := len(p.findings)
		p.perUse(p, u)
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

// note is what a rule says about a candidate.
type note struct {
	// severity is the rule's own unless set.
	severity                finding.Severity
	message, effect, advice string
}

func (p *pass) report(c *model.Candidate, n note) *finding.Finding {
	u := c.Argument.Use
	f := finding.Finding{
		Rule: p.name, Severity: cmp.Or(n.severity, p.severity), Message: n.message, Effect: n.effect,
		Range: c.Trace.Place, Address: u.Address, Argument: c.Name(), Snippet: c.Trace.Snippet(),
		Trail: append([]finding.Step{}, c.Trace.Steps()...),
	}
	if at := c.Trace.Argument; c.Trace.Input == "" && at.File != "" && !at.Contains(f.Range) {
		f.Trail = slices.DeleteFunc(f.Trail, func(s finding.Step) bool { return at.Contains(s.Range) })
		f.Trail = append(f.Trail, finding.Step{Range: at, Text: "reaches " + c.Name() + " of " + u.Address})
	}
	if n.advice != "" {
		f.Fix = &finding.Fix{Description: n.advice, Edits: []finding.Edit{}}
	}
	p.findings = append(p.findings, f)
	return &p.findings[len(p.findings)-1]
}

// reportBlock reports at the first line of a use's block.
func (p *pass) reportBlock(u *model.Use, n note) *finding.Finding {
	p.findings = append(p.findings, finding.Finding{
		Rule: p.name, Severity: p.severity, Message: n.message, Effect: n.effect,
		Range: u.Resource.Header(), Address: u.Address, Snippet: u.Resource.HeaderSnippet(),
		Trail: []finding.Step{}, Fix: &finding.Fix{Description: n.advice, Edits: []finding.Edit{}},
	})
	return &p.findings[len(p.findings)-1]
}

// every returns a candidate of the user's if all that the argument may get pass
// a test, and otherwise nil. An argument of the wrong form draws nothing further.
func every(a *model.Argument, test func(*model.Candidate) bool) *model.Candidate {
	var first *model.Candidate
	for _, c := range a.Given() {
		isConfirmed := c.Key != nil && c.Key.Cloud.Answered
		if c.Verdict == model.Wrong || (c.Verdict == model.Doubtful && !isConfirmed) || !test(c) {
			return nil
		}
		if first == nil && !c.Internal {
			first = c
		}
	}
	return first
}

// everyKey is every, for a test on the key itself.
func everyKey(u *model.Use, test func(*model.Candidate, *model.Key) bool) *model.Candidate {
	return every(u.Key, func(c *model.Candidate) bool { return c.Key != nil && test(c, c.Key) })
}

// everyInstance tests the instance of a use: that which its instance argument
// names or, if that tells nothing, its key's. It returns where a finding sits,
// and the instance, or nil.
func everyInstance(u *model.Use, test func(*model.Candidate, *model.Instance) bool) (*model.Candidate, *model.Instance) {
	passes := func(c *model.Candidate) bool { return c.Instance != nil && test(c, c.Instance) }
	if c := every(u.Instance, passes); c != nil {
		return c, c.Instance
	}
	unknown := every(u.Instance, func(c *model.Candidate) bool { return c.Verdict == model.Unknown })
	if unknown == nil && len(u.Instance.Given()) > 0 {
		return nil, nil
	}
	if c := every(u.Key, passes); c != nil {
		return cmp.Or(unknown, c), c.Instance
	}
	return nil, nil
}

// leaf is the last part of an argument's name, which is what the user wrote on the line.
func leaf(c *model.Candidate) string {
	name := c.Name()
	if strings.Contains(name, "_attributes.") {
		return "the policy's " + name[strings.LastIndexByte(name, '.')+1:]
	}
	return name[strings.LastIndexByte(name, '.')+1:]
}

// failure is what apply does when the service rejects a candidate.
func failure(c *model.Candidate) string {
	return cmp.Or(c.Argument.Spec.Effect, "apply fails when the service is asked to use it")
}
