package model

import (
	"slices"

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

// FailingLocal is a local that fails to read an instance or a key.
type FailingLocal struct {
	hclscan.FailingLocal
	// Reader gets the value under other settings.
	Reader *Candidate
}

// FailingLocalAt finds the local whose reference at a place fails, or nil.
func FailingLocalAt(locals []FailingLocal, at finding.Range) *FailingLocal {
	if i := slices.IndexFunc(locals, func(local FailingLocal) bool { return local.At == at }); i >= 0 {
		return &locals[i]
	}
	return nil
}

// WantsKey holds where a consumer has a key, or fails to get one. applies says where a candidate counts.
func (m *Model) WantsKey(applies func(*Candidate) hclscan.Condition) hclscan.Condition {
	wanted := hclscan.Never()
	for _, u := range m.Uses {
		if u.Key == nil || !u.IsConsumer() {
			continue
		}
		for _, c := range u.Key.Candidates {
			if !IsBlank(c.Alternative) {
				wanted = wanted.Or(applies(c))
			}
		}
	}
	return wanted
}
