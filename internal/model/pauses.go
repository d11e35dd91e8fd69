package model

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Pause is a block that lets time pass when it is created, such as a time_sleep.
type Pause struct {
	// Resource is the block's first instance, and Exists holds where it has any.
	Resource *hclscan.Resource
	Exists   hclscan.Condition
}

// PauseIndex finds the pauses that give IAM time to spread a policy.
type PauseIndex struct {
	all hclscan.BlockSet
	// after is by the policy's block.
	after map[string][]*Pause
}

// IndexPauses ties each pause to the policies that it follows. One that also
// follows a policy's consumer waits for that consumer, not for the policy.
func (m *Model) IndexPauses() *PauseIndex {
	index := &PauseIndex{after: map[string][]*Pause{}}
	if len(m.Pauses) == 0 {
		return index
	}
	var policies, consumers hclscan.BlockSet
	for _, p := range m.Policies {
		if p.Use != nil {
			policies.Add(p.Use.Resource)
		}
	}
	for _, u := range m.Uses {
		if u.Needs != nil {
			consumers.Add(u.Resource)
		}
	}
	for _, pause := range m.Pauses {
		index.all.Add(pause.Resource)
		earlier := slices.Collect(consumers.AwaitedBy(pause.Resource))
		for policy := range policies.AwaitedBy(pause.Resource) {
			if !slices.ContainsFunc(earlier, func(consumer *hclscan.Resource) bool { return consumer.DependsOn(policy) }) {
				index.after[policy.Block()] = append(index.after[policy.Block()], pause)
			}
		}
	}
	return index
}

// Skipped is a pause after a policy that a use could wait for, or nil. It is
// nil too if the use waits for such a pause already.
func (index *PauseIndex) Skipped(p *Policy, u *Use) *Pause {
	if p.Use == nil {
		return nil
	}
	after := index.after[p.Use.Resource.Block()]
	i := slices.IndexFunc(after, func(pause *Pause) bool {
		return u.When.And(p.Exists).Implies(pause.Exists) && !pause.Resource.DependsOn(u.Resource)
	})
	if i < 0 || u.Resource.DependsOn(after[i].Resource) {
		return nil
	}
	for awaited := range index.all.AwaitedBy(u.Resource) {
		if awaited.DependsOn(p.Use.Resource) {
			return nil
		}
	}
	return after[i]
}
