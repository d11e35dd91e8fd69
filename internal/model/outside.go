package model

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Conflict is a root variable without a value, or a part of one, that no value suits.
type Conflict struct {
	// Variable is a path such as var.kms.key. Snippet is the line at Declaration.
	Variable, Snippet string
	Declaration       finding.Range
	// Whole gets the value as it is. Other applies together with it, and needs another form.
	Whole, Other *Candidate
	// OtherNeeds is the form that the variable must have for Other.
	OtherNeeds catalog.Form
}

// IsOutside reports whether the candidate is a key that a root variable has yet to supply.
func (c *Candidate) IsOutside() bool { return c.Key != nil && c.Key.Outside }

// isPresumedFor reports whether the policy is taken to cover a key from outside,
// though nothing shows that: it names that very key beside an instance from
// outside, or it is for a KMS outside too, and for no other key here.
func (p *Policy) isPresumedFor(key *Candidate) bool {
	if !key.IsOutside() {
		return false
	}
	namesKey := func(c *Candidate) bool { return c.Key == key.Key && c.When.Overlaps(key.When) }
	if slices.ContainsFunc(p.Target[ResourceID].Given(), namesKey) {
		return true
	}
	if key.When.Overlaps(p.Claimed) {
		return false
	}
	// An instance that is named beside the key is not just any.
	return key.Instance == key.Key.Instance ||
		!slices.ContainsFunc(p.Target[ServiceInstance].Given(), func(c *Candidate) bool { return c.Instance != key.Instance })
}
