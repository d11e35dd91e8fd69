package wiring

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// uncheckUncomputedChoices takes back the verdict on a wrong candidate if a
// value that kmscheck cannot compute may well pick a right one in its place.
func (b *builder) uncheckUncomputedChoices() {
	// A filter or a count picks among the instances of a block, so they are judged together.
	type written struct{ address, name string }
	groups := map[written][]*model.Candidate{}
	var order []written
	for _, u := range b.model.Uses {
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
			b.uncheckAvoidable(groups[id])
		}
	}
}

func (b *builder) uncheckAvoidable(candidates []*model.Candidate) {
	right, wrong := hclscan.Never(), hclscan.Never()
	for _, c := range candidates {
		if c.IsFaulty() {
			wrong = wrong.Or(c.When)
		} else if c.Verdict != model.Broken {
			right = right.Or(c.When)
		}
	}
	onlyRight := right.Without(wrong)
	avoidable := b.e.ForSomeUncomputed(onlyRight)
	for _, c := range candidates {
		if c.IsFaulty() && c.When.Implies(avoidable) {
			reason := cmp.Or(b.e.UncomputedReason(c.When), b.e.UncomputedReason(onlyRight))
			c.Verdict, c.SplitsBareID, c.Reason = model.Unknown, false, reason+", and that decides which value it gets"
			c.Argument.Counted = true
			b.identify(c)
		}
	}
}
