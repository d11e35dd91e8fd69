// Package model is what the rules judge: which instances and keys a root has,
// which arguments they reach, and which policies allow it. Package wiring builds
// it, and package verify adds IBM Cloud's answers.
package model

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Model is the wiring of one root.
type Model struct {
	Root string
	Uses []*Use
	// Dormant holds the faults on paths that variable values switch off.
	Dormant []*Scenario
	// Dropped holds the keys that go into a module whose switch keeps them from every consumer.
	Dropped []DroppedKey
	// FailingLocals are those that stop a plan although no key is in use.
	FailingLocals []FailingLocal
	// Opened are the uses as they are with those values unknown. Only their forms are judged.
	Opened []*Use
	// SwitchedOff counts the arguments that exist only on such paths.
	SwitchedOff int
	Policies    []*Policy
	Conflicts   []Conflict
	// Reversed holds, by target service, the policies that let a KMS read that service.
	Reversed map[string][]*hclscan.Resource
	// Pauses is empty unless there are policies.
	Pauses []*Pause
	// Unread lists what was not looked into, apart from arguments.
	Unread []finding.Unchecked
	// Unverified are those of them that get something which IBM Cloud could answer for.
	Unverified []finding.Unchecked
	Problems   []finding.Problem
	// Hidden are the modules that were not read, and may hold keys, consumers or policies.
	Hidden []HiddenCall
	// HasPlan is set if a plan was read, which alone gives Replacements.
	HasPlan      bool
	Replacements []*Replacement
	Deletions    []*Deletion
	// RecordedPolicies holds the IDs of the policies that a plan or a state has.
	RecordedPolicies map[string]bool
	// Survey is nil unless it was asked for, and evaluation got that far.
	Survey *Survey
	// Complete is false if evaluation was cut short, so that absence proves nothing.
	Complete bool
	// FixedToken is set if the only credential is an IAM token that cannot be renewed.
	FixedToken bool
}

// HiddenCall is a module that was not read.
type HiddenCall struct {
	hclscan.UnreadCall
	// GetsKMSValue is set if an instance or a key goes into it.
	GetsKMSValue bool
}

// HasHiddenUser reports whether a module that was not read gets an instance or a key,
// and so may hold a consumer or a policy of it.
func (m *Model) HasHiddenUser() bool {
	return slices.ContainsFunc(m.Hidden, func(call HiddenCall) bool { return call.GetsKMSValue })
}

// Use is one consumer instance's use of an instance, a key, or both.
type Use struct {
	Consumer *catalog.Consumer
	Resource *hclscan.Resource
	// Address has no instance keys. For a described module it is the call's.
	Address string
	When    hclscan.Condition

	// Arguments that are not written are nil.
	Instance, Key                      *Argument
	Account, PrivateEndpoint, Endpoint *Argument
	// Others are judged for their form alone.
	Others []*Argument

	// Places are where the consumer is, in order of preference.
	Places []Place
	// Facts holds the values that the consumer's restrictions ask about, by path.
	Facts    map[string]Fact
	Provider *Provider
	Needs    []Need
	// Settings is nil except for a resource of the KMS itself.
	Settings *Settings
	// Applied is set if a plan or a state has the resource, and it is not to be created anew.
	Applied bool
	// Change is nil unless a plan or a state has the consumer, and it is to stay.
	Change *Change
	// Deleted is set if a plan deletes the consumer although its block is there, as a destroy does.
	Deleted bool
}

// IsConsumer is false for the IDs in a policy, and for the input of crn-parser.
func (u *Use) IsConsumer() bool { return u.Consumer.Types != nil }

// Arguments lists those that are judged for their form.
func (u *Use) Arguments() []*Argument {
	var all []*Argument
	for _, a := range append([]*Argument{u.Instance, u.Key}, u.Others...) {
		if a != nil {
			all = append(all, a)
		}
	}
	return all
}

// Provider is a configuration of IBM's provider.
type Provider struct {
	// Region is empty if it is set nowhere.
	Region Fact
	// RegionFrom names the environment variable that Region comes from, if any.
	RegionFrom string
	// Aliased is set for any but the default configuration, which may act for another account.
	Aliased   bool
	HasAPIKey bool

	// Account is a stand-in for the account that it acts for.
	Account string

	// Login holds the values of the arguments that choose its identity. They are secret.
	Login map[string]string
	// RealAccount is set once it is known to log in as the credentials do. Doubt
	// says why not, for one without an alias.
	RealAccount, Doubt string
}

// ActsFor reports whether a text is certainly the provider's own account.
func (p *Provider) ActsFor(account string) bool { return account == p.Account }

// Place is a value that says where a consumer is.
type Place struct {
	// Kind is as in catalog.Consumer.Region.
	Kind string
	Fact Fact
}

// Need is an authorization that a use needs.
type Need struct {
	*catalog.Authorization
	// Source is the source service, or empty if that is not known.
	Source string
	// Instance is nil if the consumer has no instance that a policy could name.
	Instance *Instance
	// OneOf lists what that instance may be, if it is nil for being one of several.
	OneOf []*Instance
	Group Fact
	// Limits are the scopes that the consumer may refuse, depending on its KMS.
	Limits []*catalog.ScopeLimit
}

// Argument is one argument of one consumer instance.
type Argument struct {
	// Name is the path from the resource, such as kms_config.crk_id.
	Name       string
	Spec       *catalog.Argument
	Use        *Use
	Candidates []*Candidate
	// Counted is set if it names an instance or a key.
	Counted bool
	// Cloud is what asking IBM Cloud about it came to.
	Cloud Outcome

	// OnlyCRNs limits its findings to CRNs, where any other text may be right.
	OnlyCRNs bool
}

// Outcome says whether IBM Cloud answered for something.
type Outcome struct {
	Answered bool
	// Reason says why not, if it should have.
	Reason string
}

// Verdict is how a candidate's form compares with what its argument needs.
type Verdict int

// Blank is null or empty; Broken, an expression that fails; Doubtful, a form that might work.
const (
	Unknown Verdict = iota
	Blank
	Broken
	Fits
	Doubtful
	Wrong
)

// Candidate is one thing that an argument may get.
type Candidate struct {
	hclscan.Alternative
	Trace    hclscan.Trace
	Argument *Argument

	Verdict Verdict
	// ReasonKind is the kind of Reason, where that is set.
	ReasonKind ReasonKind
	// Needs is the form that the variable must have which the value comes from, where that is known.
	Needs catalog.Form
	// Form is empty for a UUID whose role is not known.
	Form catalog.Form
	// Got describes the value in a sentence, without any secret.
	Got string
	// SplitsBareID is set if the value is a segment of what should be a CRN, but is a bare ID.
	SplitsBareID bool
	// Internal is set for a described module's own value, which is not the user's concern.
	Internal bool
	// Wildcard is set for a policy's attribute in which * and ? stand for any text.
	Wildcard bool

	// Instance and Key are what the value stands for. A key gives its instance too.
	Instance *Instance
	Key      *Key

	// IsMissingRing is set if IBM Cloud has no key ring of this name in the instance, and the root creates none.
	IsMissingRing bool

	// Fix is set for a wrong form.
	Fix *finding.Fix
	// Absence is set if it is wrong because it refers to something that is not there.
	Absence *hclscan.Absence

	// Spelling is the name that the value is written under, if that is not the argument's.
	Spelling string

	// Repairs are the edits that would give it the right form, nearest the argument first. They may be unsafe.
	Repairs []hclscan.Repair
}

// Name is the argument as the user wrote it: for a described module, the input.
func (c *Candidate) Name() string {
	return cmp.Or(c.Trace.Input, c.Spelling, c.Argument.Name)
}

// IsFaulty reports whether the candidate has, or may have, the wrong form.
func (c *Candidate) IsFaulty() bool { return c.Verdict == Wrong || c.Verdict == Doubtful }

// IsFaulty reports whether any candidate has the wrong form. A nil argument has none.
func (a *Argument) IsFaulty() bool {
	if a != nil {
		for _, c := range a.Candidates {
			if c.Verdict == Wrong {
				return true
			}
		}
	}
	return false
}

// Given lists the candidates that are something: not null, empty or failing.
func (a *Argument) Given() []*Candidate {
	isNothing := func(c *Candidate) bool { return c.Verdict == Blank || c.Verdict == Broken }
	switch {
	case a == nil:
		return nil
	case slices.ContainsFunc(a.Candidates, isNothing):
		return slices.DeleteFunc(slices.Clone(a.Candidates), isNothing)
	}
	return slices.Clip(a.Candidates)
}

// Fact is what the argument may be. A nil argument is not written.
func (a *Argument) Fact() Fact {
	var fact Fact
	if a != nil {
		for _, c := range a.Candidates {
			fact = append(fact, c.Alternative)
		}
	}
	return fact
}

// IsNoAccount reports whether the candidate of an account argument is certainly something else.
func (c *Candidate) IsNoAccount() bool { return c.SplitsBareID || c.Form == catalog.Other }

// IsOtherService reports whether the candidate's instance is known to be no KMS.
func (c *Candidate) IsOtherService() bool {
	if c.Instance == nil {
		return false
	}
	service := c.Instance.Service.Literal(c.When)
	return service != "" && !ibm.IsKMS(service)
}

// Faulty lists the user's values of the wrong form, on switched-off paths too.
func (m *Model) Faulty() []*Candidate {
	var faulty []*Candidate
	uses := slices.Concat(m.Uses, m.Opened)
	for _, scenario := range m.Dormant {
		uses = append(uses, scenario.Model.Uses...)
	}
	for _, u := range uses {
		for _, a := range u.Arguments() {
			for _, c := range a.Candidates {
				if c.IsFaulty() && !c.Internal {
					faulty = append(faulty, c)
				}
			}
		}
	}
	return faulty
}

// Repairable lists the faulty values that an edit could mend.
func (m *Model) Repairable() []*Candidate {
	return slices.DeleteFunc(m.Faulty(), func(c *Candidate) bool { return len(c.Repairs) == 0 })
}

// Regions lists the regions that the consumer counts as being in, under a
// condition. It is empty if that is not known.
func (u *Use) Regions(within hclscan.Condition) []string {
	for _, place := range u.Places {
		text, region := place.Fact.Literal(within), ""
		switch place.Kind {
		case "datacenter":
			if regions := ibm.DatacenterRegions(text); regions != nil {
				return regions
			}
		case "zone":
			region = ibm.ZoneRegion(text)
		case "geography":
			region = ibm.GeographyRegion(text)
		default:
			region = text
		}
		if ibm.IsRegion(region) {
			return []string{region}
		}
	}
	return nil
}

// IsUnset reports whether the argument is null, empty or not written.
func (a *Argument) IsUnset() bool {
	return a == nil || !slices.ContainsFunc(a.Candidates, func(c *Candidate) bool { return !IsBlank(c.Alternative) })
}

// Label names a consumer or a policy as the user knows it: in a described module, by the call.
func Label(r *hclscan.Resource) string {
	_, call := r.DescribedCall()
	return cmp.Or(call, r.Label())
}
