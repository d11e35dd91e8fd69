package survey

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty/gocty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// keyPolicy is a resource, in the code or in a state, that sets policies on a key or on its instance.
type keyPolicy struct {
	label string
	// resource is nil in a state.
	resource       *hclscan.Resource
	rotation, dual policySwitch
	// when holds where it is for the key or the instance that it is listed under.
	when hclscan.Condition
}

// policySwitch says where one kind of policy is written, certainly on, and perhaps on.
type policySwitch struct {
	written, on, mayBeOn hclscan.Condition
	months               int
}

// keyPolicies holds policies by what they are for. Nil is a key that is not known.
type keyPolicies struct {
	ofKey      map[*model.Key][]keyPolicy
	ofInstance map[*model.Instance][]keyPolicy
	// otherKeys and otherInstances are those of them that the root does not create, in order.
	otherKeys      []*model.Key
	otherInstances []*model.Instance
}

func newKeyPolicies() *keyPolicies {
	return &keyPolicies{ofKey: map[*model.Key][]keyPolicy{}, ofInstance: map[*model.Instance][]keyPolicy{}}
}

func (ps *keyPolicies) addForKey(key *model.Key, p keyPolicy) {
	if ps.ofKey[key] == nil && (key == nil || !key.IsManaged()) {
		ps.otherKeys = append(ps.otherKeys, key)
	}
	ps.ofKey[key] = append(ps.ofKey[key], p)
}

func (ps *keyPolicies) addForInstance(in *model.Instance, p keyPolicy) {
	if ps.ofInstance[in] == nil && !in.IsManaged() {
		ps.otherInstances = append(ps.otherInstances, in)
	}
	ps.ofInstance[in] = append(ps.ofInstance[in], p)
}

// readSafeguards fills in the rotation and the dual authorization of each key.
func (s *surveyor) readSafeguards(profiles []*model.KeyProfile) {
	inCode, inState := s.writtenKeyPolicies(), s.recordedKeyPolicies()
	hasHiddenUser := s.model.HasHiddenUser()
	for _, p := range profiles {
		key := p.Key()
		otherwise := model.Safeguard{On: model.Maybe}
		switch {
		case !key.IsManaged() && p.Presence != model.OnlyInState:
			otherwise.Basis = model.KeyElsewhere
		case slices.ContainsFunc(p.Keys, func(k *model.Key) bool { return k.Instance == nil || !k.Instance.IsManaged() }):
			otherwise.Basis = model.InstanceElsewhere
		case hasHiddenUser:
			otherwise.Basis = model.PolicyElsewhere
		default:
			otherwise.On = model.No
		}
		p.Code = inCode.safeguards(p, otherwise)
		if p.Presence == model.InBoth || p.Presence == model.OnlyInState {
			recorded := recordedKey(p)
			if otherwise.Basis == model.PolicyElsewhere {
				otherwise = model.Safeguard{}
			}
			state := inState.safeguards(recorded, otherwise)
			p.State = &state
		}
		if never := s.neverRotated(p); never != model.NoPolicy {
			if p.Code.Rotation = (model.Safeguard{Basis: never}); p.State != nil {
				p.State.Rotation = p.Code.Rotation
			}
		}
	}
}

// recordedKey is the key that a state has for a resource, which the code may be about to replace.
func recordedKey(p *model.KeyProfile) *model.KeyProfile {
	return &model.KeyProfile{Keys: []*model.Key{cmp.Or(p.Key().Replaces, p.Key())}}
}

// neverRotated says why no policy can rotate a key, or is NoPolicy.
func (s *surveyor) neverRotated(p *model.KeyProfile) model.Basis {
	if p.Standard == model.Yes {
		return model.NotRoot
	}
	if r := p.Key().Resource; p.Key().IsManaged() && !s.Fact(r, s.catalog.Source(r.Type()).Payload).IsUnset() {
		return model.Imported
	}
	return model.NoPolicy
}

func (s *surveyor) setsKeyPolicies(typ string, data bool) bool {
	source := s.catalog.Source(typ)
	return !data && source != nil && source.Rotation != nil
}

func (s *surveyor) writtenKeyPolicies() *keyPolicies {
	all := newKeyPolicies()
	for r := range s.e.Resources(s.setsKeyPolicies) {
		source, body := s.catalog.Source(r.Type()), s.Body(r)
		p := keyPolicy{label: model.Label(r), resource: r, when: r.Exists()}
		dualBlock, dualEnabled, _ := strings.Cut(source.DualAuthorization, ".")
		p.rotation = readSwitch(body.Blocks(source.Rotation.Block), source.Rotation.Enabled, source.Rotation.Months)
		p.dual = readSwitch(body.Blocks(dualBlock), dualEnabled, "")
		switch source.Is {
		case catalog.IsKey:
			for _, key := range s.KeysMadeBy(r) {
				all.addForKey(key, p)
			}
		case catalog.IsInstanceSetting:
			for _, a := range body.Get(source.Instance).Alternatives() {
				p.when = a.When
				all.addForInstance(s.InstanceIn(a), p)
			}
		default:
			targets := slices.DeleteFunc(body.Get(source.Identifier).Alternatives(), model.IsBlank)
			if len(targets) == 0 {
				all.addForKey(s.aliasedKey(r), p)
			}
			for _, a := range targets {
				p.when = a.When
				all.addForKey(s.KeyWithID(a.Text), p)
			}
		}
	}
	return all
}

// aliasedKey is the key of the one alias that a resource refers to, or nil.
func (s *surveyor) aliasedKey(r *hclscan.Resource) *model.Key {
	aliases := slices.DeleteFunc(r.Prerequisites(), func(other *hclscan.Resource) bool {
		source := s.catalog.Source(other.Type())
		return source == nil || source.Is != catalog.IsKeySetting || source.Alias == ""
	})
	if len(aliases) == 1 && len(s.KeysMadeBy(aliases[0])) == 1 {
		return s.KeysMadeBy(aliases[0])[0]
	}
	return nil
}

func readSwitch(blocks []hclscan.Field, enabled, months string) policySwitch {
	s := policySwitch{written: hclscan.Never(), on: hclscan.Never(), mayBeOn: hclscan.Never()}
	for _, block := range blocks {
		exists := block.Exists()
		off, mayBeOff := where(exists, block.Get(enabled).Alternatives(), matching("false"))
		s.written, s.on, s.mayBeOn = s.written.Or(exists), s.on.Or(exists.Without(mayBeOff)), s.mayBeOn.Or(exists.Without(off))
		if a, ok := model.Fact(block.Get(months).Alternatives()).Only(exists); ok && !a.Secret {
			s.months, _ = strconv.Atoi(a.Text)
		}
	}
	return s
}

func (s *surveyor) recordedKeyPolicies() *keyPolicies {
	all := newKeyPolicies()
	for _, record := range s.UnmatchedRecords(nil) {
		if !s.setsKeyPolicies(record.Type, record.Data) {
			continue
		}
		source := s.catalog.Source(record.Type)
		p := keyPolicy{label: record.Block, dual: recordedSwitch(record, source.DualAuthorization)}
		p.rotation = recordedSwitch(record, source.Rotation.Block+"."+source.Rotation.Enabled)
		rotation, _ := record.Before.Attribute(source.Rotation.Block)
		for _, months := range tfjson.ValuesAt(rotation, source.Rotation.Months) {
			// What is no whole number leaves the interval unknown.
			_ = gocty.FromCtyValue(months, &p.rotation.months)
		}
		if in, key := s.Recorded(record); key != nil {
			all.addForKey(key, p)
		} else if in != nil && source.Is == catalog.IsInstanceSetting {
			all.addForInstance(in, p)
		}
	}
	return all
}

func recordedSwitch(record *tfjson.Resource, path string) policySwitch {
	s := policySwitch{written: hclscan.Never(), on: hclscan.Never(), mayBeOn: hclscan.Never()}
	if record.Before.TextsAt(path) != nil {
		s.written = model.Anywhere()
	}
	if record.Before.IsTrue(path) {
		s.on, s.mayBeOn = model.Anywhere(), model.Anywhere()
	}
	return s
}

// safeguards finds what applies to a key. Otherwise is the answer where no policy is for it.
func (ps *keyPolicies) safeguards(p *model.KeyProfile, otherwise model.Safeguard) model.Safeguards {
	var own, instances policyMatches
	for _, key := range p.Keys {
		own.certain = append(own.certain, ps.ofKey[key]...)
		instances.certain = append(instances.certain, ps.ofInstance[key.Instance]...)
		for _, other := range ps.otherKeys {
			if other != key {
				own.add(key.Same(other), ps.ofKey[other])
			}
		}
		for _, other := range ps.otherInstances {
			if other != key.Instance {
				instances.add(key.Instance.Same(other), ps.ofInstance[other])
			}
		}
	}
	decide := func(kind func(keyPolicy) policySwitch, canOptOut bool) model.Safeguard {
		direct, isWritten := own.fold(p.Key(), kind)
		if direct.On != model.No || (isWritten && canOptOut) {
			return direct
		}
		if inherited, _ := instances.fold(p.Key(), kind); inherited.On != model.No {
			return instances.inherit(p.Key(), inherited)
		}
		return otherwise
	}
	return model.Safeguards{
		Rotation: decide(func(p keyPolicy) policySwitch { return p.rotation }, true),
		// Dual authorization cannot be taken off a key that has it from its instance.
		DualAuthorization: decide(func(p keyPolicy) policySwitch { return p.dual }, false),
	}
}

// policyMatches are the policies that are for one key or instance, and those that may be.
type policyMatches struct{ certain, possible []keyPolicy }

func (ms *policyMatches) add(match model.Match, policies []keyPolicy) {
	switch match {
	case model.Yes:
		ms.certain = append(ms.certain, policies...)
	case model.Maybe:
		ms.possible = append(ms.possible, policies...)
	}
}

// fold joins the policies into one answer. isWritten is set if they decide the matter wherever the key exists.
func (ms *policyMatches) fold(key *model.Key, kind func(keyPolicy) policySwitch) (s model.Safeguard, isWritten bool) {
	exists, written, on, mayBeOn := model.Anywhere(), hclscan.Never(), hclscan.Never(), hclscan.Never()
	if key.IsManaged() {
		exists = key.Resource.Exists()
	}
	isFirst := true
	for i, p := range slices.Concat(ms.certain, ms.possible) {
		set := kind(p)
		if i < len(ms.certain) {
			written, on = written.Or(p.when.And(set.written)), on.Or(p.when.And(set.on))
		}
		applies := exists.And(p.when).And(set.mayBeOn)
		switch mayBeOn = mayBeOn.Or(applies); {
		case applies.Possible() && isFirst:
			s.Policy, s.Months, isFirst = p.label, set.months, false
		case applies.Possible() && s.Months != set.months:
			s.Months = 0
		case isFirst && set.written.Possible():
			s.Policy = p.label
		}
	}
	if s.On, s.Basis = throughout(exists, on, mayBeOn), model.KeyPolicy; s.On == model.Maybe {
		s.Basis = model.UncertainPolicy
	}
	return s, exists.Implies(written)
}

// inherit says whether a key gets its instance's policy, which takes that the policy is made first.
func (ms *policyMatches) inherit(key *model.Key, s model.Safeguard) model.Safeguard {
	if s.On != model.Yes {
		return s
	}
	s.Basis = model.InstancePolicy
	if !key.IsManaged() || !slices.ContainsFunc(ms.certain, func(p keyPolicy) bool { return p.resource != nil && key.Resource.DependsOn(p.resource) }) {
		s.On, s.Basis = model.Maybe, model.UnorderedInstancePolicy
	}
	return s
}
