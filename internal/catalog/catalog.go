// Package catalog holds what kmscheck knows of IBM's provider and registry
// modules. The knowledge is in the embedded files; this code only loads them.
package catalog

import (
	"path"
	"strings"
)

// Source says what the attributes of some resource types hold. Except for
// OfService, its string fields from Instance on name arguments of the resource.
type Source struct {
	// Types are resource types; a data source's starts with "data.".
	Types []string `hcl:"types"`
	Cite  string   `hcl:"cite"`
	Is    Role     `hcl:"is,optional"`
	// Holds gives each attribute's form.
	Holds map[string]Form `hcl:"holds,optional"`
	// Reports gives the form of each attribute that names the key or the instance
	// which the object uses, if it uses one. A dotted path leads through lists.
	Reports map[string]Form `hcl:"reports,optional"`
	// Lacks lists attributes that people expect, and that the types do not have.
	Lacks []string `hcl:"lacks,optional"`
	// Echoes gives, for an attribute, the arguments whose first value it repeats.
	Echoes map[string][]string `hcl:"echoes,optional"`
	// ReplacedBy lists the arguments whose change makes a new object, each with
	// its default, or "" if the provider computes one.
	ReplacedBy map[string]string `hcl:"replaced_by,optional"`

	// IgnoredServices are values of Service that name no service, and that a look-up therefore drops.
	IgnoredServices Pattern `hcl:"ignored_services,optional"`

	Instance   string   `hcl:"instance,optional"`
	Identifier string   `hcl:"identifier,optional"`
	Alias      string   `hcl:"alias,optional"`
	Name       string   `hcl:"name,optional"`
	Service    string   `hcl:"service,optional"`
	OfService  string   `hcl:"of_service,optional"`
	Region     string   `hcl:"region,optional"`
	Plan       string   `hcl:"plan,optional"`
	Group      string   `hcl:"group,optional"`
	Network    []string `hcl:"network,optional"`
	Standard   string   `hcl:"standard,optional"`
	Ring       string   `hcl:"ring,optional"`
	Expires    string   `hcl:"expires,optional"`
	// Payload holds the material of an imported key.
	Payload  string    `hcl:"payload,optional"`
	Rotation *Rotation `hcl:"rotation,block"`

	// These guard a key against deletion, or lift a guard.
	Force             string `hcl:"force,optional"`
	Registrations     string `hcl:"registrations,optional"`
	DualAuthorization string `hcl:"dual_authorization,optional"`
}

// Role is what a source makes or looks up.
type Role string

// A setting belongs to an instance or a key that is made elsewhere.
const (
	IsInstance        Role = "instance"
	IsKey             Role = "key"
	IsInstanceSetting Role = "instance-setting"
	IsKeySetting      Role = "key-setting"
)

// Consumer is one place in some resource types that takes an instance, a key, or both.
type Consumer struct {
	Types []string `hcl:"types"`
	Cite  string   `hcl:"cite"`
	// Services limits the entry by the resource's service argument, if it has one.
	Services Pattern `hcl:"services,optional"`
	// In lists dotted paths of the blocks or maps that hold the arguments. None
	// means the resource itself.
	In []string `hcl:"in,optional"`

	Instance *Argument `hcl:"instance,block"`
	Key      *Argument `hcl:"key,block"`
	Ring     *Argument `hcl:"ring,block"`

	// FormOnly is set if the arguments are neither paired nor looked up in IBM Cloud.
	FormOnly bool `hcl:"form_only,optional"`
	// Encrypts is set if the key wraps data, and so must be a root key.
	Encrypts bool `hcl:"encrypts,optional"`
	// SentLast says when the key is sent, if that is only at the end of a long build.
	SentLast string `hcl:"sent_last,optional"`

	// Account, PrivateEndpoint and Endpoint name arguments beside the key.
	Account         string `hcl:"account,optional"`
	PrivateEndpoint string `hcl:"private_endpoint,optional"`
	Endpoint        string `hcl:"endpoint,optional"`
	// ProviderEndpoint is set if requests go to the provider's region.
	ProviderEndpoint bool `hcl:"provider_endpoint,optional"`

	// Region maps paths from the resource, or with "./" from the block, to how
	// each gives a region: "region", "zone", "datacenter" or "geography". The
	// entry "provider" is the last resort.
	Region map[string]string `hcl:"region,optional"`
	// FarKey is the severity of a key in another region, if not a notice.
	FarKey string `hcl:"far_key,optional"`

	Stores         *Store           `hcl:"stores,block"`
	Authorizations []*Authorization `hcl:"authorization,block"`
	Refuses        []*Restriction   `hcl:"refuses,block"`
	Ignores        []*Restriction   `hcl:"ignores,block"`
}

// Paths lists the steps to each place where the consumer's arguments may be.
func (c *Consumer) Paths() [][]string {
	if c.In == nil {
		return [][]string{nil}
	}
	var paths [][]string
	for _, path := range c.In {
		paths = append(paths, strings.Split(path, "."))
	}
	return paths
}

// Argument is an argument that names an instance, a key or a key ring.
type Argument struct {
	Name string `hcl:"name,label"`
	// Also lists other names of the same argument.
	Also  []string `hcl:"also,optional"`
	Needs Form     `hcl:"needs"`
	// Tolerates lists other forms that work; Doubts, those that might.
	Tolerates []Form `hcl:"tolerates,optional"`
	Doubts    []Form `hcl:"doubts,optional"`
	Required  bool   `hcl:"required,optional"`
	// None is a literal that means no key.
	None string `hcl:"none,optional"`
	// UnusedWith names an argument that takes this one's place.
	UnusedWith string `hcl:"unused_with,optional"`
	// OnlyIf and UnusedIf map paths from the resource, or with "./" from the block, to patterns. The
	// argument is read only if all of the first are known to match, and none of the second.
	OnlyIf   map[string]Pattern `hcl:"only_if,optional"`
	UnusedIf map[string]Pattern `hcl:"unused_if,optional"`
	// Effect is what apply does with a value that does not work.
	Effect string `hcl:"effect,optional"`
}

// Names lists all spellings of the argument.
func (a *Argument) Names() []string { return append([]string{a.Name}, a.Also...) }

// Authorization is a policy that a consumer needs.
type Authorization struct {
	// Service is the policy's source service, or OwnService.
	Service      string `hcl:"service,label"`
	ResourceType string `hcl:"resource_type,optional"`
	// Instance is the argument that names the source instance, or Self.
	Instance string `hcl:"instance,optional"`
	// Delegator is the severity of a policy without Authorization Delegator.
	Delegator string `hcl:"delegator,optional"`
	Effect    string `hcl:"effect,optional"`
}

// These stand for the consumer's service argument, and for the consumer itself.
const (
	OwnService = "own service"
	Self       = "self"
)

// Restriction is a case in which a service refuses or ignores a key. It applies
// only if all that it names is known.
type Restriction struct {
	Because string `hcl:"because,label"`
	// When and Unless map paths from the resource to what they match.
	When   map[string]Pattern `hcl:"when,optional"`
	Unless map[string]Pattern `hcl:"unless,optional"`
	// KMS, WhenPlan, UnlessRegion and UnlessPlan concern the key's instance.
	KMS          string   `hcl:"kms,optional"`
	WhenPlan     []string `hcl:"when_plan,optional"`
	UnlessRegion []string `hcl:"unless_region,optional"`
	UnlessPlan   []string `hcl:"unless_plan,optional"`
	// Since is the first version of the provider that has the restriction, if older ones do not.
	Since string `hcl:"since,optional"`
	// Inferred makes the finding a notice.
	Inferred bool   `hcl:"inferred,optional"`
	Effect   string `hcl:"effect,optional"`
	Advice   string `hcl:"advice"`
}

// OpenMap is a map that the provider forwards unread.
type OpenMap struct {
	Types []string `hcl:"types"`
	In    []string `hcl:"in"`
}

// Pattern is globs joined by "|".
type Pattern string

// Matches ignores case, as the provider does for plans.
func (p Pattern) Matches(text string) bool {
	text = strings.ToLower(text)
	for glob := range strings.SplitSeq(string(p), "|") {
		// path.Match is slow to fail after a leading star, and most texts lack even the first word.
		word := strings.TrimLeft(glob, "*")
		if end := strings.IndexAny(word, `*?[\`); end >= 0 {
			word = word[:end]
		}
		if !strings.Contains(text, word) {
			continue
		}
		if matched, _ := path.Match(glob, text); matched || glob == "*" {
			return true
		}
	}
	return false
}
