package wiring

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// uncheckUncomputedChoices takes back the verdict on a wrong candidate if a
// value that kmscheck cannot compute may well pick a right one in its place.
func (j *judge) uncheckUncomputedChoices(uses []*model.Use) {
	// A filter or a count picks among the instances of a block, so they are judged together.
	type written struct{ address, name string }
	groups := map[written][]*model.Candidate{}
	var order []written
	for _, u := range uses {
		for _, a := range u.Arguments() {
			id := written{u.Address, a.Name}
			if _, seen := groups[id]; !seen {
				order = append(order, id)
			}
			groups[id] = append(groups[id], a.Candidates...)
		}
	}
	for _, id := range order {
		if slices.ContainsFunc(groups[id], (*model.Candidate).IsFaulty) {
			j.uncheckAvoidable(groups[id])
		}
	}
}

func (j *judge) uncheckAvoidable(candidates []*model.Candidate) {
	right, wrong := hclscan.Never(), hclscan.Never()
	for _, c := range candidates {
		if c.IsFaulty() {
			wrong = wrong.Or(c.When)
		} else if c.Verdict != model.Broken {
			right = right.Or(c.When)
		}
	}
	onlyRight := right.Without(wrong)
	avoidable := j.e.ForSomeUncomputed(onlyRight)
	for _, c := range candidates {
		if c.IsFaulty() && c.When.Implies(avoidable) {
			reason := cmp.Or(j.e.UncomputedReason(c.When), j.e.UncomputedReason(onlyRight))
			c.LeaveUnchecked(model.Reason{Kind: model.UncomputedChoice, Detail: reason})
			c.Argument.Counted = true
			j.linkEntities(c)
		}
	}
}
