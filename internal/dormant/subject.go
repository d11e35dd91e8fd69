package dormant

import (
	"iter"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// subject is something that a setting can switch on: a value of an argument, a policy, or both.
type subject struct {
	when   hclscan.Condition
	value  *model.Candidate
	policy *model.Policy
	// otherKMS is set if a variable makes the value's instance one of another service.
	otherKMS bool
	// pinned is set if it may not be reached by other switches than those it is given.
	pinned bool
}

// isWrong reports whether the subject is a value that no other setting can make right.
func (s subject) isWrong() bool { return s.value != nil && isWrongAnyway(s.value) }

func (s subject) needsPolicy() bool { return s.value != nil && s.value.Argument.Use.Needs != nil }

// isNull reports whether the subject is a null that the code gives to a required argument.
func (s subject) isNull() bool { return s.value != nil && s.value.Kind == hclscan.Null }

// isNullAt reports whether a trial has that null at a place, and the setting has
// brought a key into play. One that turns encryption off switches nothing on.
func (s subject) isNullAt(t *trial, at finding.Range) bool {
	hasKey := slices.ContainsFunc(t.Model.Uses, func(u *model.Use) bool { return u.IsConsumer() && len(u.Key.Given()) > 0 })
	onlyGives := !slices.ContainsFunc(slices.Collect(maps.Values(t.setting)), cty.Value.IsKnown)
	return at == s.value.Trace.Place && (hasKey || onlyGives)
}

// isWrongAnyway reports whether a value is wrong even though the root's variables are unknown.
func isWrongAnyway(c *model.Candidate) bool {
	if c.Argument == c.Argument.Use.Account {
		return !c.Internal && c.IsNoAccount()
	}
	return c.IsFaulty() && !c.Internal && !model.IsBlank(c.Alternative) &&
		(c.Trace.Resource != nil || c.SplitsBareID || c.Absence != nil || c.IsCollection() || (c.Kind == hclscan.Text && c.Reason == ""))
}

// conditionsIn lists where the subject is switched on in the model of another evaluation.
func (s subject) conditionsIn(m *model.Model) (conditions []hclscan.Condition) {
	within := []hclscan.Condition{model.Anywhere()}
	if s.policy != nil {
		within = nil
		for _, p := range m.Policies {
			if p.Block() == s.policy.Block() {
				within = append(within, p.Exists)
			}
		}
	}
	if s.value == nil || within == nil {
		return within
	}
	wanted := s.value.Argument
	for c := range candidatesOf(m) {
		if c.Argument.Name != wanted.Name || c.Argument.Use.Resource.Block() != wanted.Use.Resource.Block() {
			continue
		}
		if s.isWrong() && isFaulty(c) && c.Trace.Place == s.value.Trace.Place || !s.isWrong() && isGiven(c) == isGiven(s.value) {
			conditions = append(conditions, c.When)
		}
	}
	return conditions
}

func isGiven(c *model.Candidate) bool {
	return c.Kind != hclscan.Failure && c.Verdict != model.Blank && !model.IsBlank(c.Alternative)
}

func isFaulty(c *model.Candidate) bool {
	return c.IsFaulty() || (c.Argument == c.Argument.Use.Account && c.IsNoAccount())
}

func candidatesOf(m *model.Model) iter.Seq[*model.Candidate] {
	return func(yield func(*model.Candidate) bool) {
		for _, u := range m.Uses {
			for _, a := range append(u.Arguments(), u.Account) {
				if a != nil && slices.ContainsFunc(a.Candidates, func(c *model.Candidate) bool { return !yield(c) }) {
					return
				}
			}
		}
	}
}

// supplied holds where a candidate of the open model applies, and is not null by default.
func (s *search) supplied(c *model.Candidate) hclscan.Condition {
	when, ok := s.suppliedWhen[c]
	if !ok {
		when = s.solver.Supplied(c.Alternative)
		s.suppliedWhen[c] = when
	}
	return when
}

// wrongValues lists the values that need only a witness.
func (s *search) wrongValues() []subject {
	var subjects []subject
	for c := range candidatesOf(s.open) {
		if isWrongAnyway(c) {
			subjects = append(subjects, subject{when: c.When, value: c})
		}
	}
	return subjects
}

// nulls lists the nulls that the code itself may give to a required argument.
func (s *search) nulls() []subject {
	var subjects []subject
	for c := range candidatesOf(s.open) {
		if c.Argument.Spec.Required && c.Kind == hclscan.Null && !c.Internal {
			subjects = append(subjects, subject{when: c.When, value: c})
		}
	}
	return subjects
}

// choices lists the keys, instances, KMS services and policies that may come into play.
func (s *search) choices() (values, policies []subject) {
	for _, p := range s.open.Policies {
		policies = append(policies, subject{when: p.Exists, policy: p})
		if p.APIKeys != nil {
			policies = append(policies, s.acrossAccounts(p)...)
		}
	}
	for _, u := range s.open.Uses {
		// A value can be at odds only with a policy, the value beside it, or another use of its variable.
		isAlone := (len(policies)+len(s.open.Reversed) == 0 || u.Needs == nil) && (u.Instance == nil || u.Key == nil) && u.IsConsumer()
		for _, c := range slices.Concat(u.Key.Given(), u.Instance.Given()) {
			if c.IsFaulty() || (isAlone && c.Awaits == "" && !c.IsOtherService()) {
				continue
			}
			when := s.supplied(c)
			values = append(values, subject{when: when, value: c})
			if c.Instance == nil {
				continue
			}
			for _, service := range c.Instance.Service {
				for _, kms := range []string{ibm.KeyProtect, ibm.HyperProtect} {
					if is := when.And(s.solver.Equals(service, kms)); is.Possible() && is != when {
						values = append(values, subject{when: is, value: c, otherKMS: service.Kind == hclscan.Unknown})
					}
				}
			}
		}
	}
	return values, policies
}

// acrossAccounts lists the ways in which a policy names both a source account and its instance.
func (s *search) acrossAccounts(p *model.Policy) []subject {
	targeted := model.Anywhere()
	if instances := p.Use.Instance.Given(); len(instances) > 0 {
		targeted = s.supplied(instances[0])
	}
	var subjects []subject
	for _, account := range p.SourceAccounts() {
		subjects = append(subjects, subject{when: account.When.And(targeted), policy: p})
	}
	return subjects
}
