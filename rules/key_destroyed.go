package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyDestroyed = definition{
	name:       "key-destroyed",
	severity:   finding.Error,
	needs:      Plan,
	errorCodes: []string{"PROTECTED_RESOURCE_ERR", "AUTHORIZATIONS_NOT_MET"},
	run:        eachUse(checkKeyDestroyed),
}

func checkKeyDestroyed(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	given := u.Key.Given()
	at := every(u.Key, func(c *model.Candidate) bool { return destroyedEntity(c.Key) != nil })
	var doomed *model.Entity
	if at != nil {
		doomed = destroyedEntity(at.Key)
	} else if change := u.Change; change != nil && destroyedEntity(change.Key) != nil {
		// A consumer that is moved to another key lets go of the old one first.
		// One that follows a replacement cannot: the old key goes before the new one comes.
		follows := slices.ContainsFunc(given, func(c *model.Candidate) bool { return c.Key != nil && c.Key.Replaces == change.Key })
		if change.Stays || follows || u.Consumer.Frozen != nil || len(given) == 0 {
			doomed = destroyedEntity(change.Key)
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

// destroyedEntity is the key or the instance that a plan takes from under a key, or nil.
func destroyedEntity(key *model.Key) *model.Entity {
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
