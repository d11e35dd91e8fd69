package catalog

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// Policy describes the resource that authorizes one service to use another.
type Policy struct {
	Type    string      `hcl:"type"`
	Cite    string      `hcl:"cite"`
	Subject PolicySide  `hcl:"subject,block"`
	Target  PolicySide  `hcl:"target,block"`
	Roles   PolicyRoles `hcl:"roles,block"`
	// Effect is what apply does with an ID of the wrong form.
	Effect string `hcl:"effect"`
	// Families groups the source services that are easily taken for each other.
	Families []Pattern `hcl:"families"`
	// Misnomers maps a service's name to the wrong ones that can only mean it.
	Misnomers map[string]Pattern `hcl:"misnomers"`
	Pause     Pause              `hcl:"pause,block"`
	Sources   []PolicySource     `hcl:"source,block"`
}

// Pause is the resource that gives IAM time to spread a new policy.
type Pause struct {
	Type string `hcl:"type"`
	// Duration is the argument that makes it wait when it is created.
	Duration string `hcl:"duration"`
}

// PolicySource is what sets some source services apart.
type PolicySource struct {
	Services string `hcl:"services,label"`
	// MadeBy lists the resource types whose id is a source instance, though it is no GUID.
	MadeBy []string `hcl:"made_by,optional"`
	// NamedBy is the argument by which a consumer of another type names such a resource.
	NamedBy string        `hcl:"named_by,optional"`
	Refuses []*ScopeLimit `hcl:"refuses,block"`
}

// ScopeLimit is a scope with which a policy does not work.
type ScopeLimit struct {
	Because string `hcl:"because,label"`
	Cite    string `hcl:"cite"`
	// Subject and Target list the attributes that may not be set, by IAM's names.
	Subject []string `hcl:"subject,optional"`
	Target  []string `hcl:"target,optional"`
	// Plan and KMSPlan, if set, are the plans of the consumer and of the KMS that it applies to.
	Plan    Pattern `hcl:"plan,optional"`
	KMSPlan Pattern `hcl:"kms_plan,optional"`
	// Inferred keeps the scope out of advice, but makes no finding of it.
	Inferred bool `hcl:"inferred,optional"`
}

// PolicySide is the two ways to write the subject or the target.
type PolicySide struct {
	// Blocks is the type of the blocks that each set one attribute by IAM's name.
	Blocks string `hcl:"blocks"`
	// Arguments maps IAM's names to the arguments that set them instead.
	Arguments map[string]string `hcl:"arguments"`
}

// PolicyRoles names roles by their display names, as the provider does.
type PolicyRoles struct {
	Argument string `hcl:"argument"`
	// Reading lists the roles that let a service use a key, the least first.
	Reading []string `hcl:"reading"`
	// Delegator lets a service pass its access on to another.
	Delegator string `hcl:"delegator"`
	// Others lists the remaining roles of a KMS, and Foreign some that only other services have.
	Others  []string `hcl:"others"`
	Foreign []string `hcl:"foreign"`
	// Shortened maps what people write for a role, in lower case, to its name.
	Shortened map[string]string `hcl:"shortened"`
	// CustomType makes a role of the account's own, with the name in its argument CustomName.
	CustomType string `hcl:"custom_type"`
	CustomName string `hcl:"custom_name"`
}

var policyFile = decodeOnce[Policy]("policy.hcl")

// Policies is what policy.hcl says.
func Policies() *Policy { return policyFile() }

// Reader is the least role that lets a service use a key.
func (r PolicyRoles) Reader() string { return r.Reading[0] }

// SameFamily reports whether two source services are easily taken for each other.
func (p *Policy) SameFamily(a, b string) bool {
	return slices.ContainsFunc(p.Families, func(family Pattern) bool { return family.Matches(a) && family.Matches(b) })
}

// Meant is the role of a KMS that a name spells wrongly, or whose CRN it is. It
// is empty for a right name, and for one so different that it may be a custom role's.
func (r PolicyRoles) Meant(name string) string {
	known := slices.Concat(r.Reading, []string{r.Delegator}, r.Others)
	if slices.Contains(known, name) {
		return ""
	}
	if strings.HasPrefix(name, "crn:") {
		name = name[strings.LastIndexByte(name, ':')+1:]
	}
	written := lettersOf(name)
	i := slices.IndexFunc(known, func(role string) bool {
		// One slip, or two in a long name. More would make "Auditor" a typo for "Editor".
		letters := lettersOf(role)
		return levenshtein.Distance(written, letters, nil) <= 1+len(letters)/16
	})
	if i >= 0 {
		return known[i]
	}
	return r.Shortened[written]
}

// lettersOf drops all but the letters and digits of a name, and their case.
func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// MeantService is the service that a name can only mean, or else the name itself.
func (p *Policy) MeantService(name string) string {
	if _, isRight := p.Misnomers[name]; isRight {
		return name
	}
	for _, service := range slices.Sorted(maps.Keys(p.Misnomers)) {
		if p.Misnomers[service].Matches(strings.TrimSpace(name)) {
			return service
		}
	}
	return name
}

// Source is the entry for a source service, or an empty one.
func (p *Policy) Source(service string) PolicySource {
	for _, source := range p.Sources {
		if Pattern(source.Services).Matches(service) {
			return source
		}
	}
	return PolicySource{}
}
