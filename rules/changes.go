package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

// keepTheData ends any advice that could lead to another key for something that exists.
const keepTheData = "; do not change the key of an existing bucket, volume, share or database: Terraform would replace it, and delete its data"

// doomOf is the key or the instance that a plan takes from under a key, or nil.
func doomOf(key *model.Key) *model.Entity {
	switch {
	case key == nil:
		return nil
	case key.Planned != model.Kept:
		return &key.Entity
	case key.Instance != nil && key.Instance.Planned != model.Kept:
		return &key.Instance.Entity
	}
	return nil
}

func keyDestroyed(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	given := u.Key.Given()
	at := every(u.Key, func(c *model.Candidate) bool { return doomOf(c.Key) != nil })
	var doomed *model.Entity
	if at != nil {
		doomed = doomOf(at.Key)
	} else if change := u.Change; change != nil && doomOf(change.Key) != nil {
		// A consumer that is moved to another key lets go of the old one first.
		// One that follows a replacement cannot: the old key goes before the new one comes.
		follows := slices.ContainsFunc(given, func(c *model.Candidate) bool { return c.Key != nil && c.Key.Replaces == change.Key })
		if change.Stays || follows || u.Consumer.Frozen || len(given) == 0 {
			doomed = doomOf(change.Key)
		}
	}
	if doomed == nil {
		return
	}
	n := note{
		message: fmt.Sprintf("the plan %s %s, which %s still uses", doomed.Planned.Verb(), doomed.Label, u.Address),
		effect:  "the data that the key protects is lost with it",
		advice:  "undo the change that causes this, and guard the key with prevent_destroy" + keepTheData,
	}
	if len(given) == 0 {
		p.reportBlock(u, n)
		return
	}
	p.report(cmp.Or(at, given[0]), n)
}

func ignoredChange(p *pass, u *model.Use) {
	change := u.Change
	if !u.Consumer.Frozen || change == nil || change.Accepted {
		return
	}
	n := note{
		effect: "apply succeeds and changes nothing: the provider ignores this argument once the resource exists",
		advice: "create a new worker pool with the key and move the workload there, or undo the change",
	}
	if u.Key.Fact().IsUnset() && change.Key != nil {
		n.message = "the boot volume key has been removed, but " + u.Address + " keeps it"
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
	if n.message = leaf(c) + " has changed, but " + u.Address + " keeps the boot volume key that it was created with"; change.Key == nil {
		n.message = leaf(c) + " has been added, but " + u.Address + " stays without a boot volume key"
	}
	p.report(c, n)
}
