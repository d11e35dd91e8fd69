package model

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Survey is what an auditor asks of a root besides its uses: all that could
// take a key, and how each key is kept.
type Survey struct {
	Holders []*Holder
	Keys    []*KeyProfile
	// Unread are the module calls whose resources are not all among Holders.
	Unread []UnsurveyedCall
}

// UnsurveyedCall is a call of a module whose source was not at hand.
type UnsurveyedCall struct {
	Address string
	Header  finding.Range
}

// Presence says whether the code and a state both have an object. A plan holds a state too.
type Presence int

// NotCompared: there is no state, or it may have the object at another address.
const (
	NotCompared Presence = iota
	OnlyInCode
	OnlyInState
	InBoth
)

// Holder is a resource whose data a key protects, or could.
type Holder struct {
	// Resource is nil for one that is OnlyInState.
	Resource *hclscan.Resource
	// Label names the instance. Address is as in Use.
	Label, Address string
	Presence       Presence
	Slots          []*Slot
	// Misdirected are its uses that give a key to an argument which nothing reads.
	Misdirected []*Use
	// GetsUnreadValue is set if a KMS value goes into it, or into its module, under a name that the catalog lacks.
	GetsUnreadValue bool
}

// Slot is one argument by which a holder takes a key, in all the blocks that repeat it.
type Slot struct {
	Argument string
	// Store is nil if there is no data to protect unless a key is given.
	Store *catalog.Store
	Uses  []*Use
	// MayTake holds where it may accept a key, and Takes where it certainly does.
	MayTake, Takes hclscan.Condition
	// Keyless holds where it may accept a key and gets none. Bare holds where,
	// besides, it certainly accepts one, and has no source to inherit one from.
	Keyless, Bare hclscan.Condition
	// Source names the argument by which it may inherit a key.
	Source string
	// Default names a root variable whose default leaves it without a key.
	Default string

	// IsRecorded is set if a state tells which keys it has now. Those are Recorded.
	IsRecorded bool
	Recorded   []*Key
}

// Given lists the keys that the code gives to the slot, failing expressions included.
func (s *Slot) Given() []*Candidate {
	var all []*Candidate
	for _, u := range s.Uses {
		given := u.Key.Given()
		if len(given) == 0 && u.Key != nil && !u.Key.IsUnset() && !u.Key.HasBlank() {
			given = u.Key.Candidates[:1]
		}
		all = append(all, given...)
	}
	return all
}

// HasBlank reports whether any candidate stands for no value.
func (a *Argument) HasBlank() bool {
	for _, c := range a.Candidates {
		if c.Verdict == Blank {
			return true
		}
	}
	return false
}

// Keyed holds where the code gives the holder any key.
func (h *Holder) Keyed() hclscan.Condition {
	keyed := hclscan.Never()
	for _, s := range h.Slots {
		for _, c := range s.Given() {
			keyed = keyed.Or(c.When)
		}
	}
	return keyed
}

// LacksKey says whether the holder could take a key and has none at all.
func (h *Holder) LacksKey() Match {
	keyless, bare := hclscan.Never(), hclscan.Never()
	for _, s := range h.Slots {
		if len(s.Recorded) > 0 {
			return No
		}
		keyless, bare = keyless.Or(s.Keyless), bare.Or(s.Bare)
	}
	switch {
	case h.Keyed().Possible() || !keyless.Possible():
		return No
	case h.GetsUnreadValue || !keyless.Implies(bare):
		return Maybe
	}
	return Yes
}

// KeyProfile is how a key is kept, and what refers to it.
type KeyProfile struct {
	// Keys has several if unknown values choose the instance of one resource.
	Keys []*Key
	// Name is empty if it is not known, or is secret.
	Name     string
	Presence Presence
	// Standard, Forced and PreventDestroy follow the arguments standard_key, force_delete and prevent_destroy.
	Standard, Forced, PreventDestroy Match
	// Code is what the code sets. State is nil unless a state has the key.
	Code  Safeguards
	State *Safeguards

	// Uses are the consumers that get the key.
	Uses []*Use
	// Registrations counts the resources that a state lists as protected by the key, wherever they are.
	Registrations int
	// LookedUpBy names a data source through which some of them get it.
	LookedUpBy string
	// Mentions are filled in only for a key of this root that has no Uses.
	Mentions []Mention
}

// Key is the key, in the first of the instances that it may be in.
func (p *KeyProfile) Key() *Key { return p.Keys[0] }

// Safeguards are the policies that apply to a key.
type Safeguards struct {
	Rotation, DualAuthorization Safeguard
}

// Safeguard says whether one kind of policy applies to a key.
type Safeguard struct {
	On    Match
	Basis Basis
	// Policy names the resource that sets it, if any.
	Policy string
	// Months is the interval of a rotation, or 0 if that is not known.
	Months int
}

// Basis is the reason for a safeguard's answer.
type Basis int

// An instance's policy applies only to the keys that are created after it.
const (
	NoPolicy Basis = iota
	KeyPolicy
	InstancePolicy
	// UnorderedInstancePolicy: the key does not wait for the policy.
	UnorderedInstancePolicy
	// UncertainPolicy: unknown values decide whether the policy applies.
	UncertainPolicy
	// KeyElsewhere, InstanceElsewhere and PolicyElsewhere: code that was not read may set a policy.
	KeyElsewhere
	InstanceElsewhere
	PolicyElsewhere
	// Imported and NotRoot keys cannot be rotated by a policy.
	Imported
	NotRoot
)

// Mention is a place that a key goes to, and where its use cannot be followed.
type Mention struct {
	Kind MentionKind
	// Name is that of the output, or the address of the block.
	Name string
}

// MentionKind is the kind of place.
type MentionKind int

// InUnknownKey is a consumer whose key is not known, and may be this one.
const (
	InOutput MentionKind = iota
	InUnreadModule
	InResource
	InUnknownKey
)
