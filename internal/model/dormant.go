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

// FailingLocal is a local that fails to read an instance or a key.
type FailingLocal struct {
	hclscan.FailingLocal
	// Reader gets the value under other settings.
	Reader *Candidate
}

// WantsKey holds where a consumer has a key, or an argument fails to get its value.
// applies says where a candidate counts.
func (m *Model) WantsKey(applies func(*Candidate) hclscan.Condition) hclscan.Condition {
	wanted := hclscan.Never()
	for _, u := range m.Uses {
		for _, a := range u.Arguments() {
			for _, c := range a.Candidates {
				if c.Kind == hclscan.Failure || (a == u.Key && u.IsConsumer() && !IsBlank(c.Alternative)) {
					wanted = wanted.Or(applies(c))
				}
			}
		}
	}
	return wanted
}
