package model

import (
	"iter"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// PolicyIndex leaves out the policies that cannot concern a consumer, and lets one
// stand for all that are alike. That keeps a root with as many policies as
// consumers from taking quadratic time.
type PolicyIndex struct {
	// Distinct has the first of each group of alike policies.
	Distinct []*Policy
	alike    map[*Policy]*hclscan.BlockSet
	madeBy   map[*hclscan.Resource]*Policy
	distinct scopeIndex

	// The root's own policies, by what it takes for one to be certain to serve:
	// nothing but its scope, a condition, or a consumer that has the same unknown.
	plain, conditional scopeIndex
	byUnknown          map[mention][]*Policy
	// unclaimed may be taken for the policies of keys from outside.
	unclaimed scopeIndex
}

// mention is one way in which a policy and a consumer can name the same unknown.
type mention struct {
	text     string
	entity   *Entity
	resource *hclscan.Resource
}

// IndexPolicies must be called after IBM Cloud has been asked, if it is.
func (m *Model) IndexPolicies() *PolicyIndex {
	index := &PolicyIndex{alike: map[*Policy]*hclscan.BlockSet{}, madeBy: map[*hclscan.Resource]*Policy{}, byUnknown: map[mention][]*Policy{}}
	firsts := map[string]*Policy{}
	conditions := conditionNumbers{}
	for _, p := range m.Policies {
		likeness := p.likeness(conditions)
		first := firsts[likeness]
		if first == nil {
			first, firsts[likeness], index.alike[p] = p, p, &hclscan.BlockSet{}
			index.Distinct = append(index.Distinct, p)
			index.distinct.add(p)
		}
		if p.Use == nil {
			continue
		}
		index.madeBy[p.Use.Resource] = p
		index.alike[first].Add(p.Use.Resource)
		switch c := p.unknownLimit(); {
		case c != nil:
			if !p.Claimed.Certain() && slices.Contains(slices.Collect(maps.Values(p.Target)), c.Argument) {
				index.unclaimed.add(p)
			}
			names := []mention{{text: c.Text}, {entity: instanceOf(c)}, {entity: keyOf(c)}, {resource: c.Trace.Resource}}
			for _, key := range p.Target[ResourceID].Given() {
				if key != c && key.IsOutside() {
					names = append(names, mention{entity: keyOf(key)})
				}
			}
			for _, name := range names {
				if name != (mention{}) {
					index.byUnknown[name] = append(index.byUnknown[name], p)
				}
			}
		case p != first && !p.hasUnknown():
			// It is the same as the first.
		case !p.Exists.Certain():
			index.conditional.add(p)
		default:
			index.plain.add(p)
		}
	}
	return index
}

// Any reports whether a policy passes a test. It may leave out sound policies
// whose scope rules out the need or the key. It tests only those of Distinct, so
// the test must not tell a policy that may serve from one that is certain to.
func (index *PolicyIndex) Any(need Need, key *Candidate, test func(*Policy) bool) bool {
	return index.distinct.any(need, key, test)
}

// Awaited yields the policies that are like one of Distinct and that r depends on, one for each block.
func (index *PolicyIndex) Awaited(like *Policy, r *hclscan.Resource) iter.Seq[*Policy] {
	return func(yield func(*Policy) bool) {
		for awaited := range index.alike[like].AwaitedBy(r) {
			if !yield(index.madeBy[awaited]) {
				return
			}
		}
	}
}

// Certain finds a policy of this root that is certain to serve the need, or nil.
func (index *PolicyIndex) Certain(need Need, key *Candidate) *Policy {
	var found *Policy
	serves := func(p *Policy) bool {
		found = p
		return p.Serves(need, key) == Yes
	}
	if index.plain.any(need, key, serves) || (!key.When.Certain() && index.conditional.any(need, key, serves)) ||
		(key.IsOutside() && index.unclaimed.any(need, key, serves)) ||
		slices.ContainsFunc(mentions(need, key), func(name mention) bool { return slices.ContainsFunc(index.byUnknown[name], serves) }) {
		return found
	}
	return nil
}

// mentions lists all that Policy.Grant can find an unknown attribute equal to.
func mentions(need Need, key *Candidate) []mention {
	all := []mention{{resource: key.Argument.Use.Resource}, {entity: instanceOf(key)}, {entity: keyOf(key)}}
	facts := slices.Clip(need.Group)
	if need.Instance != nil {
		all = append(all, mention{entity: &need.Instance.Entity})
	}
	if key.Instance != nil {
		facts = append(facts, key.Instance.Group...)
	}
	if key.Key != nil {
		facts = append(facts, key.Key.Ring...)
	}
	for _, a := range facts {
		all = append(all, mention{text: a.Text})
	}
	return all
}

// unknownLimit is an unknown that limits the policy wherever it exists, or nil.
// Those that policies are least likely to share come first.
func (p *Policy) unknownLimit() *Candidate {
	for _, a := range []*Argument{
		p.Subject[ServiceName], p.Subject[ResourceType], p.Subject[""], p.Target[""], p.Subject[ServiceInstance], p.Target[ResourceID],
		p.Subject[ResourceGroup], p.Target[KeyRing], p.Target[ResourceGroup], p.Target[ServiceInstance],
	} {
		if given := a.Given(); len(given) == 1 && given[0].isAnything() && p.Exists.Implies(given[0].When) {
			return given[0]
		}
	}
	return nil
}
