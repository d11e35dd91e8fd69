package model

import (
	"slices"
	"strings"
)

// scopeIndex sorts policies by what they are limited to.
type scopeIndex struct {
	// faulty policies may have been meant for anything.
	faulty                      []*Policy
	byService                   map[string][]*Policy
	byInstance, byKey, bySource entityIndex
}

// entityIndex sorts policies by the instance or key that one attribute names.
type entityIndex struct {
	// open policies name none, or one that could be any.
	open []*Policy
	// managed and named ones name a resource of this root, or a real ID.
	managed, named []*Policy
	byEntity       map[*Entity][]*Policy
	byID           map[string][]*Policy
}

func instanceOf(c *Candidate) *Entity {
	if c.Instance == nil {
		return nil
	}
	return &c.Instance.Entity
}

func keyOf(c *Candidate) *Entity {
	if c.Key == nil {
		return nil
	}
	return &c.Key.Entity
}

func (index *scopeIndex) add(p *Policy) {
	if p.IsFaulty() {
		index.faulty = append(index.faulty, p)
		return
	}
	if index.byService == nil {
		index.byService = map[string][]*Policy{}
	}
	service := ""
	if c := p.sole(p.Subject[ServiceName]); c != nil && IsWord(c.Text) {
		service = c.Text
	}
	index.byService[service] = append(index.byService[service], p)
	index.byInstance.add(p, p.Target[ServiceInstance], instanceOf)
	index.byKey.add(p, p.Target[ResourceID], keyOf)
	index.bySource.add(p, p.Subject[ServiceInstance], instanceOf)
}

// sole is the one value that an attribute has wherever the policy exists, or nil.
func (p *Policy) sole(a *Argument) *Candidate {
	if given := a.Given(); len(given) == 1 && given[0].Verdict == Fits && p.Exists.Implies(given[0].When) {
		return given[0]
	}
	return nil
}

func (x *entityIndex) add(p *Policy, a *Argument, entity func(*Candidate) *Entity) {
	if x.byEntity == nil {
		x.byEntity, x.byID = map[*Entity][]*Policy{}, map[string][]*Policy{}
	}
	var e *Entity
	if c := p.sole(a); c != nil {
		e = entity(c)
	}
	switch {
	case e != nil && e.IsNamed():
		id := strings.ToLower(e.ID)
		x.named, x.byID[id] = append(x.named, p), append(x.byID[id], p)
	case e != nil && e.IsManaged():
		x.managed, x.byEntity[e] = append(x.managed, p), append(x.byEntity[e], p)
	default:
		x.open = append(x.open, p)
	}
}

// lists has every policy that may name e, as Entity.same sees it.
func (x *entityIndex) lists(e *Entity) [][]*Policy {
	managed, named := x.managed, x.named
	if e.IsManaged() {
		managed = x.byEntity[e]
	}
	if e.IsNamed() {
		named = x.byID[strings.ToLower(e.ID)]
	}
	return [][]*Policy{managed, named, x.open}
}

// any tests the policies of the shortest list that has all which may serve.
func (index *scopeIndex) any(need Need, key *Candidate, test func(*Policy) bool) bool {
	var choices [][][]*Policy
	if need.Source != "" {
		choices = append(choices, [][]*Policy{index.byService[need.Source], index.byService[""]})
	}
	if need.Instance != nil {
		choices = append(choices, index.bySource.lists(&need.Instance.Entity))
	}
	if key.Key != nil {
		choices = append(choices, index.byKey.lists(&key.Key.Entity))
	}
	target := &Entity{}
	if key.Instance != nil {
		target = &key.Instance.Entity
	}
	size := func(lists [][]*Policy) (n int) {
		for _, list := range lists {
			n += len(list)
		}
		return n
	}
	fewest := slices.MinFunc(append(choices, index.byInstance.lists(target)), func(a, b [][]*Policy) int { return size(a) - size(b) })
	return slices.ContainsFunc(append(fewest, index.faulty), func(list []*Policy) bool { return slices.ContainsFunc(list, test) })
}
