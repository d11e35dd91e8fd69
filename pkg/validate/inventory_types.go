package validate

// Status says how far a key protects some data.
type Status string

// A Protection has one of the first four, and an Unprotected one of the last two.
const (
	// StatusProtected: the key is known, and no fault was found in its use.
	StatusProtected Status = "protected"
	// StatusPlanned is the same, but a state shows that the resource does not exist yet.
	StatusPlanned Status = "planned"
	// StatusConditional: a value that is not known decides whether the resource exists, or gets this key.
	StatusConditional Status = "conditional"
	// StatusUnknown: it is not known which key applies, or whether any does.
	StatusUnknown Status = "unknown"
	// StatusUnprotected: no key of the user's protects the data.
	StatusUnprotected Status = "unprotected"
)

// Comparison says how a plan or a state compares with the code. It is empty if
// there is neither, or if the object may be in it at another address.
type Comparison string

// The comparisons.
const (
	SameInState    Comparison = "same"
	DiffersInState Comparison = "differs"
	OnlyInCode     Comparison = "only-in-code"
	OnlyInState    Comparison = "only-in-state"
)

// Protection is one use of a key by a consumer. Instance and Key are labels:
// an address in the configuration, an identifier, or a description of what is
// unknown. What is not known of the other fields is empty. A use that does not
// work is an [Unprotected] instead.
type Protection struct {
	Root           string `json:"root"`
	Instance       string `json:"instance"`
	Service        string `json:"service"`
	InstanceRegion string `json:"instance_region"`
	Key            string `json:"key"`
	Consumer       string `json:"consumer"`
	Argument       string `json:"argument"`
	ConsumerRegion string `json:"consumer_region"`
	File           string `json:"file"`
	Line           int    `json:"line"`
	// Policies are the authorizations that may let the consumer read the key.
	Policies []string `json:"policies"`
	// Conditional is true if the use depends on a value that is not known.
	Conditional bool `json:"conditional"`

	Environment string `json:"environment"`
	Status      Status `json:"status"`
	// Detail says why the status is not StatusProtected, unless Key or Difference does.
	Detail string `json:"detail"`
	// NotCovered names the consumer's other data that could take a key and has none.
	NotCovered []string `json:"not_covered"`
	// NeedsPolicy is set if the use is known to need an authorization, and Policies was searched for one.
	NeedsPolicy bool `json:"needs_policy"`
	// State and Difference compare a state with the code. Where they differ, Key is the one in the state.
	State      Comparison `json:"state"`
	Difference string     `json:"difference"`
}

// Cause is a stable word for why data is unprotected.
type Cause string

// The causes.
const (
	// NoKey: the resource could take a key, and gets none.
	NoKey Cause = "no-key"
	// InheritedKey: it gets none, but has that of its source, if the source has one.
	InheritedKey Cause = "inherited-key"
	// DroppedKey: a key goes into its module, whose switch is off.
	DroppedKey Cause = "dropped-key"
	// FaultyKey: it gets a key that does not work, or may not. Rule says how, if one does.
	FaultyKey Cause = "faulty-key"
	// KeyNotApplied: the code gives it a key, but in the state it has none.
	KeyNotApplied Cause = "key-not-applied"
)

// Unprotected is a resource that could take a key and has none, or a use of a key that does not work.
type Unprotected struct {
	Root        string `json:"root"`
	Environment string `json:"environment"`
	Status      Status `json:"status"`
	Consumer    string `json:"consumer"`
	// Argument names those that could take the key, joined by commas.
	Argument string `json:"argument"`
	Cause    Cause  `json:"cause"`
	Rule     string `json:"rule"`
	Detail   string `json:"detail"`
	// GivenKey labels the key that the code gives in vain, if it is known.
	GivenKey   string     `json:"given_key"`
	File       string     `json:"file"`
	Line       int        `json:"line"`
	State      Comparison `json:"state"`
	Difference string     `json:"difference"`
}

// Usage says whether anything uses a key.
type Usage string

// Applications and other repositories are not seen, so even an Unused key may protect data.
const (
	// Used: a consumer in this root or a linked one gets the key, though perhaps in vain, or a state has registrations for it.
	Used Usage = "used"
	// UnusedHere: none does, but the key goes to a place where its use cannot be followed.
	UnusedHere Usage = "unused-here"
	// Unused: nothing in the root takes the key.
	Unused Usage = "unused"
)

// Answer is what is known of a setting.
type Answer string

// The answers.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Unknown Answer = "unknown"
)

// Safeguard says whether a kind of policy applies to a key.
type Safeguard struct {
	Enabled Answer `json:"enabled"`
	// Months is the interval of a rotation, or 0 if there is none or it is not known.
	Months int `json:"months,omitempty"`
	// Detail names the policy, or says why it is not known.
	Detail string `json:"detail"`
}

// Key is a key that a root creates or uses. Root, Environment, Instance and Key
// equal those of its Protections. A key that is not known has no entry.
type Key struct {
	Root           string `json:"root"`
	Environment    string `json:"environment"`
	Instance       string `json:"instance"`
	Service        string `json:"service"`
	InstanceRegion string `json:"instance_region"`
	Key            string `json:"key"`
	// Name is the key's name in its instance. It is empty if that is secret or not known.
	Name string `json:"name"`
	// Managed is set if this root creates the key.
	Managed bool   `json:"managed"`
	File    string `json:"file"`
	Line    int    `json:"line"`

	Usage Usage `json:"usage"`
	// Detail names the linked roots or the data source through which the key is used, or says where one goes that protects nothing here.
	Detail string `json:"detail"`

	Standard          Answer    `json:"standard"`
	Rotation          Safeguard `json:"rotation"`
	DualAuthorization Safeguard `json:"dual_authorization"`
	// ForceDelete lets Terraform delete the key while it is in use. PreventDestroy makes it refuse any deletion.
	ForceDelete    Answer `json:"force_delete"`
	PreventDestroy Answer `json:"prevent_destroy"`

	// State and Difference compare a state with the code. Where they differ, the safeguards are those in the state.
	State      Comparison `json:"state"`
	Difference string     `json:"difference"`
}

// UnreadModule is a module call whose source was not at hand, so that the inventory may lack its resources.
type UnreadModule struct {
	Root        string `json:"root"`
	Environment string `json:"environment"`
	Address     string `json:"address"`
	File        string `json:"file"`
	Line        int    `json:"line"`
}
