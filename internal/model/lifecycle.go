package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Change is what a plan or a state says of a consumer that already exists.
type Change struct {
	// Spec says what the provider does about a change. It is nil for a key that encrypts nothing.
	Spec *catalog.Change
	// Key and Instance are what it uses now, or nil.
	Key      *Key
	Instance *Instance
	// Stays is set if the plan leaves it with that key.
	Stays bool
	// Accepted is set if the configuration ignores changes to the key on purpose,
	// and InstanceAccepted likewise for the instance.
	Accepted, InstanceAccepted bool
}

// Difference is how an argument differs from what its resource has now.
type Difference int

// Deferred is a value that a plan does not know, and so takes to have changed.
const (
	Unchanged Difference = iota
	Added
	Changed
	Removed
	Deferred
)

// Reaction is what the provider does about a difference, or empty if that is not known.
func (c *Change) Reaction(d Difference) catalog.Reaction {
	switch {
	case c.Spec == nil:
		return ""
	case d == Removed:
		return cmp.Or(c.Spec.Removal, c.Spec.Provider)
	}
	return c.Spec.Provider
}

// Site places a resource of a plan, which the configuration need not have.
type Site struct {
	// Address has no instance keys.
	Address string
	// Range is the first line of its block, or else of the nearest one.
	Range finding.Range
	// Snippet is empty if that block has nothing to do with the resource.
	Snippet string
}

// Replacement is a resource with data that a plan replaces for the sake of its key.
type Replacement struct {
	Site
	Spec *catalog.Change
	// Argument is one of Spec's.
	Argument   string
	Difference Difference
	// Written is nil if the argument is left out, or its module was not read.
	Written *Argument
}

// Deletion is a key or a KMS instance that an apply destroys or replaces, with all that speaks against it.
type Deletion struct {
	Site
	// Label names what is deleted.
	Label string
	// Key is nil where the instance itself is deleted.
	Key      *Key
	Instance *Instance

	// Forced is set if the provider deletes the key despite its registrations.
	Forced bool
	Guard  Guard
	// GoesLast is set under create_before_destroy: the key outlasts the updates of its users.
	GoesLast bool
	// IsTeardown is set if the plan destroys the whole root, whose blocks are still there.
	IsTeardown bool
	// Registrations are all that the plan or IBM Cloud lists. If neither does, RegistrationsKnown is false.
	Registrations      []ibm.Registration
	RegistrationsKnown bool
	// Holders are the blocks of the plan's resources that go on using the key.
	Holders []string
	// Movers are those of the resources that get another key, but only after this one is deleted.
	Movers []string
	// Released holds, in lower case, the identifiers of the resources that the
	// plan removes, or moves to another key.
	Released map[string]bool
	// ReleasedElsewhere names the services whose resources in other accounts go with those.
	ReleasedElsewhere []string

	// RemainingKeys are the labels of the instance's keys that the plan leaves, by ID.
	RemainingKeys map[string]string
	Cloud         Outcome
}

// Guard says how far it is known that deleting a key takes two users.
type Guard int

// The guards, from the weakest evidence to the strongest.
const (
	Unguarded Guard = iota
	// GuardedInstance: a policy of the instance guards the keys that were made after it.
	GuardedInstance
	// GuardedKey: the key is guarded, though the first user may have agreed already.
	GuardedKey
	// AwaitsConsent: IBM Cloud says that the key is guarded, and that nobody has agreed.
	AwaitsConsent
)

// Entity is the key or the instance that is deleted.
func (d *Deletion) Entity() *Entity {
	if d.Key != nil {
		return &d.Key.Entity
	}
	return &d.Instance.Entity
}

// Users lists the registrations that are left when the key's turn comes.
func (d *Deletion) Users() []ibm.Registration {
	return slices.DeleteFunc(slices.Clone(d.Registrations), func(r ibm.Registration) bool {
		text := strings.ToLower(r.ResourceCRN)
		crn, _ := ibm.ParseCRN(text)
		isElsewhere := crn.Account() != d.Instance.Account && slices.Contains(d.ReleasedElsewhere, crn.Service)
		// What is inside an instance goes with the instance.
		return isElsewhere || d.Released[text] || d.Released[crn.Resource] || d.Released[crn.Instance]
	})
}
