package model

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// IAM's names for the attributes of a policy.
const (
	ServiceName     = "serviceName"
	ServiceInstance = "serviceInstance"
	ResourceGroup   = "resourceGroupId"
	ResourceType    = "resourceType"
	ResourceID      = "resource"
	KeyRing         = "keyRing"
	AccountID       = "accountId"
)

// Policy is an authorization whose target is, or may be, a KMS.
type Policy struct {
	Label string
	// Root and Header say where a linked root makes the policy. They are empty for any other.
	Root   string
	Header finding.Range
	// Use is nil for a policy that IBM Cloud listed, or that a linked root makes.
	Use    *Use
	Exists hclscan.Condition
	// IsUndecided is set if Exists hangs on something that is in fact fixed, but was not computed.
	IsUndecided bool
	// AwaitsValues is set if an attribute that is null by default may yet get a value: the root
	// refuses its defaults, or has yet to be told whether to make the policy.
	AwaitsValues bool
	// Subject and Target hold each attribute that is set, by IAM's name. Under
	// the name "" are those whose name is not known.
	Subject, Target map[string]*Argument
	// Roles has the right name for each role that is misspelt.
	Roles Fact
	// RoleList is the argument that holds the roles. It is nil for a listed policy.
	RoleList     *Argument
	UnknownRoles []UnknownRole
	// New is set if a plan or a state shows that it is yet to be made.
	New bool
	// Listed is set for a policy that IBM Cloud listed.
	Listed *ibm.Authorization
	// Claimed holds where the policy is not free to be taken for that of a key from outside.
	Claimed hclscan.Condition
	// APIKeys is nil unless the policy has SourceAccounts, and the root several providers.
	APIKeys APIKeys
	// IsKMS is set if the target is known to be a KMS.
	IsKMS bool

	// ManagedGroups holds the stand-ins of the resource groups that the root creates, which all differ.
	ManagedGroups map[string]bool
}

// UnknownRole is a role that the provider will not find.
type UnknownRole struct {
	hclscan.Alternative
	// Meant is the right name, or empty for a role of another service.
	Meant string
	// Steps lead from where the name is written to the policy.
	Steps []finding.Step
}

// Place is the first line of the policy's block, in this root or a linked one.
func (p *Policy) Place() finding.Range {
	if p.Use != nil {
		return p.Use.Resource.Header()
	}
	return p.Header
}

// Block is equal for the policies that one block makes.
func (p *Policy) Block() string {
	if p.Use != nil {
		return p.Use.Resource.Block()
	}
	return p.Label
}

// IsListed reports whether the policy is known only from IBM Cloud.
func (p *Policy) IsListed() bool { return p.Use == nil && p.Root == "" }

// IsFaulty reports whether one of the policy's own IDs has the wrong form, or is another service's.
func (p *Policy) IsFaulty() bool {
	if p.Use == nil || !p.IsKMS {
		return false
	}
	u := p.Use
	return u.Instance.IsFaulty() || u.Key.IsFaulty() || slices.ContainsFunc(u.Others, (*Argument).IsFaulty) ||
		(u.Instance != nil && slices.ContainsFunc(u.Instance.Candidates, (*Candidate).IsOtherService))
}

// ListedPolicy makes a Policy of one that exists in IBM Cloud.
func ListedPolicy(listed ibm.Authorization) *Policy {
	side := func(attributes map[string]string) map[string]*Argument {
		arguments := map[string]*Argument{}
		for name, text := range attributes {
			c := &Candidate{Alternative: hclscan.Alternative{Kind: hclscan.Text, Text: text}, Verdict: Fits}
			c.Instance, c.Key = &Instance{Entity: Entity{ID: text}}, &Key{Entity: Entity{ID: text}, Presumed: true}
			arguments[name] = &Argument{Candidates: []*Candidate{c}}
		}
		return arguments
	}
	p := &Policy{Label: "a policy in the account", Subject: side(listed.Subject), Target: side(listed.Resource), IsKMS: true, Listed: &listed}
	if ibm.IsUUID(listed.ID) {
		p.Label = "policy " + listed.ID
	}
	for _, role := range listed.Roles {
		p.Roles = append(p.Roles, Known(role)...)
	}
	return p
}

// BlankDefaults names the attributes that are null or empty by default, each with its variable.
func (p *Policy) BlankDefaults() string {
	var blanks []string
	for _, side := range []map[string]*Argument{p.Subject, p.Target} {
		for _, a := range side {
			if a.IsUnset() && len(a.Candidates) > 0 && a.Candidates[0].Default != "" {
				blanks = append(blanks, a.Name+"="+a.Candidates[0].Default)
			}
		}
	}
	slices.Sort(blanks)
	return strings.Join(blanks, " ")
}
