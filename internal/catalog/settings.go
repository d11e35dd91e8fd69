package catalog

import (
	"maps"
	"regexp"
	"sync"
	"time"
	"unicode/utf8"
)

// Settings describes the arguments of a KMS resource, apart from those that name an instance or a key.
type Settings struct {
	Types []string `hcl:"types"`
	Cite  string   `hcl:"cite"`
	// Services is as in Consumer.
	Services Pattern `hcl:"services,optional"`
	// Plans, if set, limits the entry to the instances on those plans.
	Plans Pattern `hcl:"plans,optional"`

	// CallsInstance is set if the provider calls the instance's public endpoint, unless its
	// visibility, or the argument that EndpointType names, says private.
	CallsInstance bool   `hcl:"calls_instance,optional"`
	EndpointType  string `hcl:"endpoint_type,optional"`
	// ReplacedBy adds to that of a Source which the types share with others.
	ReplacedBy map[string]string `hcl:"replaced_by,optional"`
	// MayBeEmpty lists the replacing arguments for which the provider computes no
	// value, so that adding one is a change, and so is leaving it out.
	MayBeEmpty []string `hcl:"may_be_empty,optional"`
	// MakesRing is the argument that names the key ring which the resource creates.
	MakesRing string `hcl:"makes_ring,optional"`
	// Kind lists the arguments that say which kind of key the resource creates.
	Kind []string `hcl:"kind,optional"`

	Limits  []*Limit `hcl:"limit,block"`
	Forbids []*Ban   `hcl:"forbids,block"`
}

// ReplacingArguments is the ReplacedBy of a type's Source and of its Settings together.
func (c *Catalog) ReplacingArguments(typ string) map[string]string {
	arguments := map[string]string{}
	if source := c.Source(typ); source != nil {
		maps.Copy(arguments, source.ReplacedBy)
	}
	for _, entry := range c.SettingsOf(typ) {
		maps.Copy(arguments, entry.ReplacedBy)
	}
	return arguments
}

// Limit is one thing that the service demands of an argument.
type Limit struct {
	// Argument may be a dotted path into a map.
	Argument string `hcl:"argument,label"`
	// Because goes on from the argument's name.
	Because string `hcl:"because"`
	// Severity is that of the finding, if not error.
	Severity string `hcl:"severity,optional"`
	Effect   string `hcl:"effect,optional"`
	Advice   string `hcl:"advice"`

	// Shortest and Longest count characters.
	Shortest int `hcl:"shortest,optional"`
	Longest  int `hcl:"longest,optional"`
	// Characters is the inside of a regular expression's character class.
	Characters string `hcl:"characters,optional"`
	// Refused is a regular expression for whole values.
	Refused   string `hcl:"refused,optional"`
	Timestamp bool   `hcl:"timestamp,optional"`
	// AtMost bounds how many resources of the type may share what Per names.
	AtMost int   `hcl:"at_most,optional"`
	Per    Scope `hcl:"per,optional"`

	compile          sync.Once
	foreign, refused *regexp.Regexp
}

// Scope is what some resources have in common.
type Scope string

// PerValue is one value of the argument in one instance.
const (
	PerInstance Scope = "instance"
	PerKey      Scope = "key"
	PerValue    Scope = "value"
)

// IsBrokenBy reports whether a value certainly breaks the limit. If isWhole is
// false, text is only the known parts of the value.
func (l *Limit) IsBrokenBy(text string, isWhole bool) bool {
	l.compile.Do(func() {
		if l.Characters != "" {
			l.foreign = regexp.MustCompile("[^" + l.Characters + "]")
		}
		if l.Refused != "" {
			l.refused = regexp.MustCompile("^(?:" + l.Refused + ")$")
		}
	})
	length := utf8.RuneCountInString(text)
	switch {
	case l.Longest > 0 && length > l.Longest, l.foreign != nil && l.foreign.MatchString(text):
		return true
	case !isWhole:
		return false
	case l.Timestamp:
		_, err := time.Parse(time.RFC3339, text)
		return err != nil
	}
	return length < l.Shortest || (l.refused != nil && l.refused.MatchString(text))
}

// Ban is a kind of key that a policy of its instance can forbid.
type Ban struct {
	What string `hcl:"what,label"`
	// When maps paths from the policy's resource to what they match.
	When map[string]Pattern `hcl:"when"`
	// With and Without list arguments in the key's Kind. False counts as without.
	With    []string `hcl:"with"`
	Without []string `hcl:"without"`
}

// Settings lists every entry of settings.hcl, in the order of the file.
func (c *Catalog) Settings() []*Settings { return c.settings().entries() }

// SettingsOf lists the entries for a type.
func (c *Catalog) SettingsOf(typeName string) []*Settings {
	return c.settings().entriesOf(typeName)
}
