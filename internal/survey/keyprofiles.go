package survey

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// keyProfiler reads how the keys that a root creates or uses are kept.
type keyProfiler struct {
	*surveyor
	all   []*model.KeyProfile
	byKey map[*model.Key]*model.KeyProfile
}

func newKeyProfiler(s *surveyor) *keyProfiler {
	return &keyProfiler{surveyor: s, byKey: map[*model.Key]*model.KeyProfile{}}
}

func (kp *keyProfiler) makesKey(typ string, data bool) bool {
	source := kp.catalog.Source(typ)
	return !data && source != nil && source.Is == catalog.IsKey
}

func (kp *keyProfiler) profiles(holders []*model.Holder) []*model.KeyProfile {
	matched := map[string]bool{}
	for r := range kp.e.Resources(kp.makesKey) {
		kp.addOwn(r)
		matched[r.Address()] = true
	}
	for _, record := range kp.UnmatchedRecords(matched) {
		if kp.makesKey(record.Type, record.Data) {
			if _, key := kp.Recorded(record); key != nil && kp.byKey[key] == nil {
				p, source := kp.profileOf(key), kp.catalog.Source(record.Type)
				key.Label, p.Presence, p.Registrations = record.Address, model.OnlyInState, countRegistrations(record, source)
				p.Standard, p.Forced = model.MatchOf(record.Before.IsTrue(source.Standard)), model.MatchOf(record.Before.IsTrue(source.Force))
			}
		}
	}
	for _, u := range kp.model.Uses {
		for _, c := range u.Key.Given() {
			if kp.consumes(u) && c.Key != nil && c.Key.Opaque == "" {
				p := kp.profileOf(c.Key)
				p.Uses = append(p.Uses, u)
			}
		}
	}
	for _, h := range holders {
		for _, s := range h.Slots {
			for _, key := range s.Recorded {
				kp.profileOf(key)
			}
		}
	}
	kp.readSafeguards(kp.all)
	kp.joinLookups()
	return kp.all
}

// joinLookups finds the data sources that look up, by its name, a key that the root creates.
func (kp *keyProfiler) joinLookups() {
	named := map[string][]*model.KeyProfile{}
	for _, p := range kp.all {
		if p.Key().IsManaged() && nameOf(p.Key()) != "" {
			named[nameOf(p.Key())] = append(named[nameOf(p.Key())], p)
		}
	}
	for _, p := range kp.all {
		if key := p.Key(); key.Resource != nil && !key.IsManaged() {
			made := slices.DeleteFunc(slices.Clone(named[nameOf(key)]), func(own *model.KeyProfile) bool { return own.Key().Instance.Same(key.Instance) != model.Yes })
			if len(made) == 1 {
				own := made[0]
				own.Uses, own.LookedUpBy = append(own.Uses, p.Uses...), key.Label
				p.Code, p.Standard, p.Forced, p.PreventDestroy = own.Code, own.Standard, own.Forced, own.PreventDestroy
			}
		}
	}
}

// nameOf may hold tokens, and is empty if the key has several names.
func nameOf(key *model.Key) string {
	name, _ := key.Name.Only(model.Anywhere())
	return name.Text
}

// consumes is false for what only looks up, configures or grants access to a key, and for a key that is dropped.
func (kp *keyProfiler) consumes(u *model.Use) bool {
	source := kp.catalog.Source(model.TypeName(u.Resource))
	isAboutKey := source != nil && (source.Is == catalog.IsKey || source.Is == catalog.IsKeySetting)
	return u.Consumer.Encrypts || (u.IsConsumer() && !isAboutKey && u.Consumer.Ignores == nil)
}

// profileOf makes a profile, if there is none, of a key that is made elsewhere.
func (kp *keyProfiler) profileOf(key *model.Key) *model.KeyProfile {
	if kp.byKey[key] == nil {
		p := &model.KeyProfile{Keys: []*model.Key{key}, Name: kp.shown(key.Name, model.Anywhere()), Standard: model.Maybe, Forced: model.Maybe, PreventDestroy: model.Maybe}
		kp.byKey[key], kp.all = p, append(kp.all, p)
	}
	return kp.byKey[key]
}

func (kp *keyProfiler) addOwn(r *hclscan.Resource) {
	source := kp.catalog.Source(r.Type())
	isTrue := func(argument string) model.Match {
		must, may := where(r.Exists(), kp.Fact(r, argument), matching("true"))
		return throughout(r.Exists(), must, may)
	}
	p := &model.KeyProfile{
		Name:     kp.shown(kp.e.Alternatives(r.Argument(source.Name)), r.Exists()),
		Standard: isTrue(source.Standard), Forced: isTrue(source.Force),
	}
	must, may := where(r.Exists(), model.FactAt(r.Body(), "lifecycle.prevent_destroy"), matching("true"))
	p.PreventDestroy = throughout(r.Exists(), must, may)
	presence, record := kp.Presence(r)
	if p.Presence = presence; record != nil {
		p.Registrations = countRegistrations(record, source)
	}
	for _, key := range kp.KeysMadeBy(r) {
		p.Keys, kp.byKey[key] = append(p.Keys, key), p
	}
	if p.Keys != nil {
		kp.all = append(kp.all, p)
	}
}

func countRegistrations(record *tfjson.Resource, source *catalog.Source) int {
	list, _ := record.Before.Attribute(source.Registrations)
	return len(tfjson.ValuesAt(list))
}

// shown spells a name for the user, with its unknown parts marked.
func (kp *keyProfiler) shown(name model.Fact, within hclscan.Condition) string {
	if a, ok := name.Only(within); ok && a.Kind == hclscan.Text && !a.Secret {
		return kp.e.Show(a.Text)
	}
	return ""
}
