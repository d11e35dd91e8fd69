package catalog

import "slices"

// Change says what the provider does when the key of a resource that exists is changed.
type Change struct {
	Types []string `hcl:"types"`
	Cite  string   `hcl:"cite"`
	// Arguments are the top-level arguments or blocks that name the key or its instance.
	Arguments []string `hcl:"arguments"`
	// Provider is the reaction to a first key, or to another.
	Provider Reaction `hcl:"provider"`
	// Removal is the reaction to leaving the key out, if that differs.
	Removal Reaction `hcl:"removal,optional"`
	// Inherits is set if the resource may have a key that was never written for
	// it, such as that of the snapshot it was made from.
	Inherits bool `hcl:"inherits,optional"`
	// Unrecorded is set if a state may lack a key that is in use.
	Unrecorded bool `hcl:"unrecorded,optional"`

	// Deletes names the data that a replacement deletes. It is empty if there is none.
	Deletes string `hcl:"deletes,optional"`
	// Advice says how to get the data under another key.
	Advice string `hcl:"advice,optional"`

	// ReplacedBy lists the other arguments whose change makes a new resource,
	// which then gets the new key. They are written as in Source.
	ReplacedBy map[string]string `hcl:"replaced_by,optional"`
	// MatchedBy is the argument that tells repeated blocks apart.
	MatchedBy string `hcl:"matched_by,optional"`

	// RegisteredAs lists dotted paths, besides id and crn, of what identifies
	// the resource in a key's registrations.
	RegisteredAs []string `hcl:"registered_as,optional"`
	// RegistersElsewhere is a service whose resources it registers from one of
	// IBM's accounts, so that a state does not have their IDs.
	RegistersElsewhere string `hcl:"registers_elsewhere,optional"`
}

// Reaction is what the provider does about a changed argument.
type Reaction string

// The reactions.
const (
	// Replaces deletes the resource and makes a new one.
	Replaces Reaction = "replaces"
	// Updates moves the resource to the new key.
	Updates Reaction = "updates"
	// Forwards hands the new key to a service that is not known to act on it.
	Forwards Reaction = "forwards"
	// Ignores sends nothing.
	Ignores Reaction = "ignores"
	// Refuses fails at apply.
	Refuses Reaction = "refuses"
	// Keeps takes an argument that is left out to mean no change.
	Keeps Reaction = "keeps"
)

// Changes lists every entry, in the order of the file.
func (c *Catalog) Changes() []*Change { return c.changes().entries() }

// ChangesOf lists the entries for a resource type.
func (c *Catalog) ChangesOf(typ string) []*Change { return c.changes().entriesOf(typ) }

// ChangeOf finds the entry for a top-level argument or block, or returns nil.
func (c *Catalog) ChangeOf(typ, argument string) *Change {
	for _, change := range c.ChangesOf(typ) {
		if slices.Contains(change.Arguments, argument) {
			return change
		}
	}
	return nil
}
