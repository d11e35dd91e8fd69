package model

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Entity is what instances and keys have in common.
type Entity struct {
	// ID is the GUID or key ID: a literal, or a stand-in.
	ID string
	// Label names it in a sentence, without any secret.
	Label string
	// Resource makes it or looks it up. It is nil for one that is only named.
	Resource *hclscan.Resource
	Name     Fact
	// New is set if this configuration is to create it, as far as is known.
	New bool
	// MadeIn names the linked root that manages it, if one does.
	MadeIn string
	// Opaque is the reason why nothing is known of it, if so.
	Opaque string
	// Planned says whether a plan takes it away.
	Planned PlannedAction

	Cloud Outcome
	// Missing says that IBM Cloud has no such thing, and may go on to say more.
	Missing string
	// Inactive is the state that IBM Cloud gave, unless that is active.
	Inactive string

	// Provider is the configuration that looks it up.
	Provider *Provider
	// Absent is set if a plan or a state shows that it does not exist yet.
	Absent bool
}

// PlannedAction is what a plan does to an instance or a key that exists.
type PlannedAction int

// Kept is also the action where there is no plan.
const (
	Kept PlannedAction = iota
	Destroyed
	Replaced
)

// Verb completes "the plan ... the key".
func (a PlannedAction) Verb() string {
	return [...]string{Kept: "keeps", Destroyed: "destroys", Replaced: "replaces"}[a]
}

// IsNamed reports whether the ID is a real one, which can be looked up.
func (e *Entity) IsNamed() bool { return ibm.IsUUID(e.ID) }

// IsManaged reports whether a resource of this configuration owns it.
func (e *Entity) IsManaged() bool { return e.Resource != nil && !e.Resource.IsData() }

// IsMade reports whether a resource of this root or of a linked one owns it.
func (e *Entity) IsMade() bool { return e.IsManaged() || e.MadeIn != "" }

// IsAliased reports whether a provider that may act for another account looks it up.
func (e *Entity) IsAliased() bool { return e.Provider != nil && e.Provider.Aliased }

// Instance is a service instance, of a KMS or of anything else.
type Instance struct {
	Entity
	Service, Region, Plan, Network, Group Fact
	// Account is a literal, or a stand-in.
	Account string
	// Unlisted is set if it is Missing only from a list, which leaves out what the credentials may not view.
	Unlisted bool
	// NetworkAtCreation is set if Network is what IBM Cloud recorded when it was made, which may have changed.
	NetworkAtCreation bool
}

// Key is a key in an instance.
type Key struct {
	Entity
	// Instance is nil for a bare ID with no instance beside it.
	Instance *Instance
	// Presumed is set if only the argument beside it puts it in Instance.
	Presumed bool
	// Outside is set if a root variable has yet to supply it.
	Outside                        bool
	Standard, Ring, Expires, Alias Fact
	// Replaces is the key that is destroyed to make this one, for the change of the arguments in ReplacedFor.
	Replaces    *Key
	ReplacedFor []string
	// Found is what IBM Cloud answered, or nil.
	Found *ibm.Key
}

// Match is a three-valued answer.
type Match int

// The answers, in order, so that the least of several is their conjunction.
const (
	No Match = iota
	Maybe
	Yes
)

// MatchOf turns a certain answer into a Match.
func MatchOf(yes bool) Match {
	if yes {
		return Yes
	}
	return No
}

func (e *Entity) same(other *Entity) Match {
	switch {
	case e == other:
		return Yes
	case e.IsNamed() && other.IsNamed():
		return MatchOf(strings.EqualFold(e.ID, other.ID))
	case e.IsMade() && other.IsMade():
		return No
	case (e.Absent && other.IsNamed()) || (other.Absent && e.IsNamed()) || differ(e.Name, other.Name):
		return No
	}
	// Without a state, a literal may well be the ID of a managed resource.
	return Maybe
}

func differ(a, b Fact) bool {
	x, y := a.Literal(Anywhere()), b.Literal(Anywhere())
	return x != "" && y != "" && x != y
}

// Same says whether two instances are one. Nil is an instance that is not known.
func (in *Instance) Same(other *Instance) Match {
	if in == nil || other == nil {
		return Maybe
	}
	match := in.same(&other.Entity)
	if match == Maybe && (differ(in.Service, other.Service) || differ(in.Region, other.Region)) {
		return No
	}
	return match
}

// Same says whether two keys are one. Nil is a key that is not known.
func (k *Key) Same(other *Key) Match {
	if k == nil || other == nil {
		return Maybe
	}
	match := k.same(&other.Entity)
	if match == Maybe && !k.Presumed && !other.Presumed && k.Instance.Same(other.Instance) == No {
		return No
	}
	return match
}

// AccountOf is the real account that a text names, or empty.
func (p *Provider) AccountOf(text string) string {
	switch {
	case hclscan.IsLiteral(text):
		return text
	case p.ActsFor(text):
		return p.RealAccount
	}
	return ""
}
