package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var ignoredChange = definition{
	name:     "ignored-change",
	severity: finding.Warning,
	needs:    State,
	run:      eachUse(checkIgnoredChange),
}

func checkIgnoredChange(p *pass, u *model.Use) {
	change, frozen := u.Change, u.Consumer.Frozen
	if frozen == nil || change == nil || change.Accepted {
		return
	}
	n := note{
		effect: "nothing changes: the provider ignores this argument once the resource exists",
		advice: frozen.Advice,
	}
	if u.Key.Fact().IsUnset() && change.Key != nil {
		n.message = "the " + frozen.Key + " has been removed, but " + u.Address + " keeps it"
		if u.Key != nil && len(u.Key.Candidates) > 0 && !u.Key.Candidates[0].Internal {
			if c := u.Key.Candidates[0]; c.Default == "" {
				p.report(c, n)
			}
		} else if u.Key == nil || u.Key.Candidates[0].Default == "" {
			p.reportBlock(u, n)
		}
		return
	}
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		return c.Verdict == model.Fits && (change.Key == nil || key.Same(change.Key) == model.No)
	})
	if c == nil && change.Instance != nil {
		c = every(u.Instance, func(c *model.Candidate) bool { return c.Instance.Same(change.Instance) == model.No })
	}
	if c == nil {
		return
	}
	if n.message = shortName(c) + " has changed, but " + u.Address + " keeps the " + frozen.Key + " that it was created with"; change.Key == nil {
		n.message = shortName(c) + " has been added, but " + u.Address + " stays without a " + frozen.Key
	}
	p.report(c, n)
}
