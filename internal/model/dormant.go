package model

import (
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Scenario is a root under other values of its variables, with the dormant faults that those bring about.
type Scenario struct {
	Setting hclscan.Setting
	Model   *Model
	Faults  map[Fault]bool
}

// Fault tells one finding from another, across the scenarios of a root.
type Fault struct {
	Rule string
	At   finding.Range
}

// Symptom is what a rule finds in a scenario, before it is known whether the user can avoid it.
type Symptom struct {
	Fault
	// Address names the consumer or the policy.
	Address string
	// Minor is set for a notice.
	Minor bool
	// InGraph is set if it lies in the references between blocks, so that no
	// value mends it, but only another policy.
	InGraph bool
}
