package catalog

import "slices"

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
