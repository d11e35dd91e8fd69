package model

import (
	"path"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Grant says how far a policy lets one consumer read one key.
type Grant struct {
	// KMS is whether the policy is for the key's instance; Key, whether it covers the key too.
	KMS, Key Match
	// Service is whether it names the consumer's service; Source, whether it covers the consumer.
	Service, Source Match
	// Scope is whether all of these hold at once, with the policy in existence.
	Scope             Match
	Reader, Delegator Match
	// Mismatches are the attributes that each rule out the consumer or the key.
	Mismatches []*Argument
	// Refused is set if the scope is right but for Mismatches, which the service does not allow.
	Refused *catalog.ScopeLimit
}

// Serves is whether the policy lets the consumer read the key.
func (g Grant) Serves() Match { return min(g.Scope, g.Reader) }

// matcher narrows, attribute by attribute, where a policy may and must apply.
type matcher struct {
	within, may, must hclscan.Condition
	mismatches        []*Argument
}

// restrict applies one attribute, and returns how it fares alone. One that is
// not set restricts nothing.
func (m *matcher) restrict(a *Argument, test func(*Candidate) Match) Match {
	may, must := m.within, m.within
	for _, c := range a.Given() {
		match := Maybe
		if c.Text == "*" {
			match = Yes
		} else if c.Verdict != Wrong {
			match = test(c)
		}
		if match != Yes {
			must = must.Without(c.When)
		}
		if match == No {
			may = may.Without(c.When)
		}
	}
	m.may, m.must = m.may.And(may), m.must.And(must)
	if !may.Possible() {
		m.mismatches = append(m.mismatches, a)
	}
	return matchOver(m.within, may, must)
}

// refuse rules out the scopes that the service does not allow. It returns the
// limit that leaves nothing of the policy, if one does.
func (m *matcher) refuse(p *Policy, limits []*catalog.ScopeLimit) *catalog.ScopeLimit {
	refused := func(*Candidate) Match { return No }
	for _, limit := range limits {
		if limit.Inferred {
			continue
		}
		for _, name := range limit.Subject {
			m.restrict(p.Subject[name], refused)
		}
		for _, name := range limit.Target {
			m.restrict(p.Target[name], refused)
		}
		if !m.may.Possible() {
			return limit
		}
	}
	return nil
}

// LimitsWith lists the scopes that the consumer refuses with one candidate of its key.
func (n Need) LimitsWith(key *Candidate) []*catalog.ScopeLimit {
	return slices.DeleteFunc(slices.Clone(n.Limits), func(limit *catalog.ScopeLimit) bool {
		return limit.KMSPlan != "" && (key.Instance == nil || !limit.KMSPlan.Matches(key.Instance.Plan.Literal(key.When)))
	})
}

func matchOver(within, may, must hclscan.Condition) Match {
	switch {
	case !may.Possible():
		return No
	case within.Implies(must):
		return Yes
	}
	return Maybe
}

// sameText compares a policy's attribute with a fact. Equal tokens are one value.
func sameText(c *Candidate, fact Fact, within hclscan.Condition) Match {
	a, single := fact.Only(within)
	switch {
	case single && a.Text == c.Text:
		return Yes
	case single && c.Wildcard && hclscan.IsLiteral(a.Text):
		matches, _ := path.Match(c.Text, a.Text)
		return MatchOf(matches)
	case single && hclscan.IsLiteral(a.Text) && c.Verdict == Fits && hclscan.IsLiteral(c.Text):
		return No
	}
	return Maybe
}

// Grant compares the policy with what a consumer needs for one candidate of its key.
func (p *Policy) Grant(need Need, key *Candidate) Grant {
	within := key.When
	m := matcher{within: within, may: within.And(p.Exists), must: within.And(p.Exists)}
	against := func(fact Fact) func(*Candidate) Match {
		return func(c *Candidate) Match {
			if a, single := fact.Only(within); single && a.Text != c.Text && p.ManagedGroups[a.Text] && p.ManagedGroups[c.Text] {
				return No
			}
			return sameText(c, fact, within)
		}
	}
	unknown := func(*Candidate) Match { return Maybe }
	in, k := key.Instance, key.Key
	if in == nil {
		in = &Instance{}
	}
	if k == nil {
		k = &Key{}
	}
	var g Grant

	restrictTarget := func(name string, test func(*Candidate) Match) Match {
		return m.restrict(p.Target[name], func(c *Candidate) Match {
			if match := test(c); match != Maybe || !p.isPresumedFor(key) {
				return match
			}
			return Yes
		})
	}
	isScoped := len(p.Target[ServiceInstance].Given()) > 0
	instance := restrictTarget(ServiceInstance, func(c *Candidate) Match { return in.Same(c.Instance) })
	isMisnamed := false
	service := restrictTarget(ServiceName, func(c *Candidate) Match {
		if c.Verdict == Fits && hclscan.IsLiteral(c.Text) && !ibm.IsKMS(c.Text) {
			isMisnamed = isMisnamed || catalog.Policies().MeantService(c.Text) == in.Service.Literal(within)
			return No
		}
		if match := sameText(c, in.Service, within); match != Maybe || !isScoped || instance != Yes {
			return match
		}
		// A policy that names the very instance names its service, whatever that is.
		return Yes
	})
	if g.KMS = min(instance, service); instance == Yes && (isScoped || isMisnamed) {
		g.KMS = Yes
	}
	g.Key = min(instance, service,
		restrictTarget(ResourceGroup, against(in.Group)),
		m.restrict(p.Target[ResourceType], against(Known("key"))),
		restrictTarget(ResourceID, func(c *Candidate) Match { return k.Same(c.Key) }),
		restrictTarget(KeyRing, against(k.Ring)),
		m.restrict(p.Target[""], unknown),
	)

	if p.IsListed() {
		// The account lists policies for other accounts' consumers too, and none covers another account's keys.
		provider := key.Argument.Use.Provider
		m.restrict(p.Subject[AccountID], against(Known(provider.RealAccount)))
		if owner := provider.AccountOf(in.Account); owner != "" {
			m.restrict(p.Target[AccountID], against(Known(owner)))
		}
	}
	g.Service = m.restrict(p.Subject[ServiceName], against(Known(need.Source)))
	g.Source = min(g.Service,
		m.restrict(p.Subject[ResourceType], against(Known(need.ResourceType))),
		m.restrict(p.Subject[ResourceGroup], against(need.Group)),
		m.restrict(p.Subject[ServiceInstance], func(c *Candidate) Match {
			if r := c.Trace.Resource; r != nil && r == key.Argument.Use.Resource && c.Trace.Attribute == "id" {
				return Yes
			}
			return need.Instance.Same(c.Instance)
		}),
		m.restrict(p.Subject[""], unknown),
	)
	if m.may.Possible() {
		g.Refused = m.refuse(p, need.LimitsWith(key))
	}
	g.Scope, g.Mismatches = matchOver(within, m.may, m.must), m.mismatches
	if !slices.ContainsFunc([]string{ServiceName, ResourceGroup, ServiceInstance, ""}, func(name string) bool { return !p.Subject[name].IsUnset() }) {
		// An account alone is no subject.
		g.Service, g.Source, g.Scope = No, No, No
	}
	if !p.IsKMS || p.Target[ServiceName].IsUnset() {
		g.KMS, g.Scope = min(g.KMS, Maybe), min(g.Scope, Maybe)
	}
	roles := catalog.Policies().Roles
	g.Reader, g.Delegator = p.hasRole(within, roles.Reading...), p.hasRole(within, roles.Delegator)
	return g
}

func (p *Policy) hasRole(within hclscan.Condition, names ...string) Match {
	may, must := hclscan.Never(), hclscan.Never()
	for _, role := range p.Roles {
		if role.Kind == hclscan.Text && slices.Contains(names, role.Text) {
			may, must = may.Or(role.When), must.Or(role.When)
		} else if role.Reason != "" {
			may = may.Or(role.When)
		}
	}
	if len(p.Roles) == 0 && !p.IsListed() {
		return Maybe
	}
	within = within.And(p.Exists)
	return matchOver(within, within.And(may), must)
}

// Serves is whether the policy lets a consumer read one candidate of its key.
// One that IBM Cloud listed must be certain of its target: the account may have
// many, for instances that this configuration has nothing to do with.
func (p *Policy) Serves(need Need, key *Candidate) Match {
	g := p.Grant(need, key)
	if p.IsListed() && g.Key != Yes {
		return No
	}
	return g.Serves()
}
