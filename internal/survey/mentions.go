package survey

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// search looks through some values, and reports whether test passed for one. If it
// reports that although test never passed, the values were too costly to look through.
type search func(test func(text string, whole *hclscan.Resource) bool) bool

// findMentions lists where each of the root's keys goes, if it reaches no consumer.
// Whoever takes such a key for unused may delete it, and its data with it.
func (s *surveyor) findMentions(profiles []*model.KeyProfile, partlyDescribed map[string]bool) {
	idle := indexIdleKeys(profiles)
	if len(idle.all) == 0 {
		return
	}
	for _, p := range idle.all {
		if call := model.Address(p.Key().Resource); partlyDescribed[call] {
			addMention(p, model.Mention{Kind: model.InUnreadModule, Name: call})
		}
	}
	for _, name := range s.e.Outputs() {
		idle.note(model.Mention{Kind: model.InOutput, Name: name}, func(test func(string, *hclscan.Resource) bool) bool { return s.e.OutputHolds(name, test) })
	}
	for _, call := range s.e.UnreadCalls() {
		for _, input := range call.Inputs {
			idle.note(model.Mention{Kind: model.InUnreadModule, Name: call.Address}, func(test func(string, *hclscan.Resource) bool) bool { return call.Passes(input, test) })
		}
	}
	for r := range s.e.Resources(s.mayUseKeyUnseen) {
		if idle.isAwaitedBy(r) {
			idle.note(model.Mention{Kind: model.InResource, Name: model.Address(r)}, r.Holds)
		}
	}
	for _, u := range s.model.Uses {
		for _, c := range u.Key.Given() {
			if u.Consumer.Encrypts && (c.Key == nil || !c.Key.IsManaged()) {
				noteUnknownKey(idle.all, u, c.Key)
			}
		}
	}
}

// mayUseKeyUnseen is false for the resources that make, look up or configure a key.
func (s *surveyor) mayUseKeyUnseen(typ string, data bool) bool {
	source := s.catalog.Source(catalog.TypeName(typ, data))
	return source == nil || (source.Is != catalog.IsKey && source.Is != catalog.IsKeySetting)
}

// idleKeys indexes the keys that reach no consumer, since there may be thousands of both keys and places.
type idleKeys struct {
	all        []*model.KeyProfile
	byID       map[string]*model.KeyProfile
	byResource map[*hclscan.Resource]*model.KeyProfile
	blocks     hclscan.BlockSet
}

func indexIdleKeys(profiles []*model.KeyProfile) *idleKeys {
	idle := &idleKeys{byID: map[string]*model.KeyProfile{}, byResource: map[*hclscan.Resource]*model.KeyProfile{}}
	for _, p := range profiles {
		if p.Uses != nil || !p.Key().IsManaged() {
			continue
		}
		idle.all, idle.byResource[p.Key().Resource] = append(idle.all, p), p
		idle.blocks.Add(p.Key().Resource)
		for _, key := range p.Keys {
			idle.byID[key.ID] = p
		}
	}
	return idle
}

func (idle *idleKeys) isAwaitedBy(r *hclscan.Resource) bool {
	for range idle.blocks.AwaitedBy(r) {
		return true
	}
	return false
}

// note adds a mention to the keys that a search finds. A search offers each token on its own too.
func (idle *idleKeys) note(mention model.Mention, in search) {
	var found []*model.KeyProfile
	if isTooCostly := in(func(text string, whole *hclscan.Resource) bool {
		found = append(found, idle.byID[text], idle.byResource[whole])
		for _, id := range ibm.UUIDsIn(text) {
			found = append(found, idle.byID[id])
		}
		return false
	}); isTooCostly {
		found = idle.all
	}
	for _, p := range found {
		if p != nil {
			addMention(p, mention)
		}
	}
}

// noteUnknownKey notes a use whose key, which may be nil, is looked up or computed, and so may be one of these.
func noteUnknownKey(profiles []*model.KeyProfile, u *model.Use, key *model.Key) {
	isLookedUp := key != nil && key.Resource != nil
	for _, p := range profiles {
		if p.Key().Same(key) != model.No && (isLookedUp || u.Resource.DependsOn(p.Key().Resource)) {
			addMention(p, model.Mention{Kind: model.InUnknownKey, Name: u.Address})
		}
	}
}

func addMention(p *model.KeyProfile, mention model.Mention) {
	if !slices.Contains(p.Mentions, mention) {
		p.Mentions = append(p.Mentions, mention)
	}
}
