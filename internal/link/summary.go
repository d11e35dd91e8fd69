package link

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Source is what one terraform_remote_state block reads.
type Source struct {
	// Summary is nil if the writer is not known or not readable. Why then says why.
	Summary *Summary
	Why     string
}

// Summary is what the readers of a root's state can learn of it. It is plain
// data that does not change, so roots may share it. Any text in it may hold the
// tokens of Unknowns, and is empty if nothing is known.
type Summary struct {
	// Root names the root and its environment in a sentence.
	Root      string
	Outputs   hclscan.Exported
	Instances []Instance
	Keys      []Key
	// Policies include those of the roots that this one reads in turn.
	Policies []Policy
	Unknowns map[string]Unknown
}

// Unknown is what a token stands for.
type Unknown struct {
	// Name is the same in every summary that the unknown reaches.
	Name string
	// Shape is set for a stand-in, and Form if it is no instance's or key's. Anything else has a Reason.
	Shape  *hclscan.Shape
	Form   catalog.Form
	Reason string
}

// Entity is what instances and keys have in common.
type Entity struct {
	// ID is a UUID or a token.
	ID, Label, Name string
	// MadeIn names the root that manages it, if that is known.
	MadeIn string
	// Opaque is the reason why nothing is known of it, if so.
	Opaque string
}

// Instance is a service instance that an output or a policy names.
type Instance struct {
	Entity
	Service, Region, Plan, Network, Group, Account string
}

// Key is a key that an output or a policy names.
type Key struct {
	Entity
	// Instance is the ID of its instance.
	Instance                string
	Standard, Ring, Expires string
}

// Policy is an authorization whose target may be a KMS.
type Policy struct {
	// Root names the root that makes it.
	Root, Label string
	Header      finding.Range
	// Subject and Target give each attribute that is set, by IAM's name.
	Subject, Target map[string]string
	Roles           []string
	// Certain is set if the policy exists, and is sound, whatever is not known.
	Certain bool
}
