package rules

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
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
	d := differenceOf(u)
	if d.kind == model.Unchanged {
		return
	}
	// A key that never takes effect has its own finding.
	if c, _ := firstRestriction(u, u.Consumer.Ignores, false); c != nil {
		return
	}
	spec := u.Change.Spec
	n := note{
		message: d.String() + ", but " + u.Address + " keeps the key that it was created with",
		effect:  "the key stays as it is: the provider ignores this argument once the resource exists",
		advice:  "undo the change, or " + spec.Advice,
	}
	if u.Change.Key == nil {
		n.message = d.String() + ", but " + u.Address + " stays without a key of your own"
	}
	switch reaction := u.Change.Reaction(d.kind); {
	case reaction == catalog.Ignores:
	case reaction == catalog.Refuses:
		n.effect = "apply fails: the provider cannot update this resource"
	case reaction == catalog.Forwards:
		n.severity, n.message = finding.Notice, d.String()+", but "+u.Address+" exists already"
		n.effect = "the provider hands the change to the service, which is not known to act on it: the key may stay as it is"
		n.advice = "after apply, confirm the key in use with: ibmcloud kp registrations"
	case reaction == catalog.Keeps && !spec.Inherits:
		n.severity, n.advice = finding.Notice, "write the key again, so that nobody takes it for unused"
		n.effect = "the key stays in use: to the provider, leaving this argument out means no change"
	default:
		return
	}
	p.reportAt(u, d.at, n)
}
