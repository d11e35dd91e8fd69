package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var notARootKey = definition{
	name:        "not-a-root-key",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"E94ef", "volume_crn_invalid", "KEY_ROOT_REQ_ERR"},
	run:         eachUse(checkNotARootKey),
}

func checkNotARootKey(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		return key.Standard.Always(c.When, func(text string) bool { return text == "true" })
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s needs a root key, but %s is a standard key", shortName(c), c.Key.Label),
			effect:  "apply fails: only a root key can wrap other keys (KEY_ROOT_REQ_ERR)",
			advice:  "add a key with standard_key = false and use that; changing standard_key on an existing key destroys it",
		})
	}
}
