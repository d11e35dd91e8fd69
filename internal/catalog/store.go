package catalog

// Store is the data that a consumer keeps, with or without a key of the user's.
// A consumer has none if it exists only to use a key, or only copies other data.
type Store struct {
	// Data names it in the inventory, such as "boot volume".
	Data string `hcl:"data,label"`
	// PerBlock is set if each of the consumer's blocks makes one, so that there is none without a block.
	PerBlock bool `hcl:"per_block,optional"`
	// InstanceOf is set if the data is in another resource: the instance of this
	// service that the consumer's authorization names.
	InstanceOf string `hcl:"instance_of,optional"`

	// OnlyIf and Unless map paths from the resource, or with "./" from the block, to
	// patterns. It takes a key only if all of the first match, and none of the second.
	OnlyIf map[string]Pattern `hcl:"only_if,optional"`
	Unless map[string]Pattern `hcl:"unless,optional"`
	// InheritsFrom lists the paths that name a source, such as a snapshot, whose key it takes over.
	InheritsFrom []string `hcl:"inherits_from,optional"`
	// InheritsFromOwn is the same for sources that count only if this root creates them.
	// Most images are IBM's, and have no key.
	InheritsFromOwn []string `hcl:"inherits_from_own,optional"`
}

// Rotation names the block of a rotation policy, and its arguments.
type Rotation struct {
	Block string `hcl:"block,label"`
	// Enabled is true where it is left out.
	Enabled string `hcl:"enabled"`
	Months  string `hcl:"months"`
}

// KeyedOnlyType marks a module's description that leaves out the resources which
// have no key, and lets one resource stand for many.
const KeyedOnlyType = "kmscheck_keyed_only"
