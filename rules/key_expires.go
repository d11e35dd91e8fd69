package rules

import (
	"time"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyExpires = definition{
	name:     "key-expires",
	severity: finding.Warning,
	needs:    Cloud,
	run:      eachUse(checkKeyExpires),
}

func checkKeyExpires(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		return key.Inactive == "" && key.Standard.Literal(c.When) != "true" && key.Expires.Always(c.When, func(text string) bool { return text != "" })
	})
	if c == nil {
		return
	}
	when := "has an expiry date"
	if a, _ := c.Key.Expires.Only(c.When); !a.Secret {
		if date, err := time.Parse(time.RFC3339, a.Text); err == nil && date.Before(p.now) {
			when = "has an expiry date in the past, " + date.UTC().Format(time.DateOnly)
		} else if err == nil {
			when = "expires on " + date.UTC().Format(time.DateOnly)
		}
	}
	p.report(c, note{
		message: c.Key.Label + " " + when,
		effect:  "an expired key unwraps but no longer wraps: nothing new can be encrypted with it, and a cluster that uses it becomes unusable",
		advice:  "create root keys without an expiry date, and rotate them; removing the date destroys an existing key, so copy its data to a new resource with a new key" + keepTheData,
	})
}
