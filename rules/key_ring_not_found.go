package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyRingNotFound = definition{
	name:       "key-ring-not-found",
	severity:   finding.Error,
	needs:      Cloud,
	errorCodes: []string{"KEY_RING_NOT_FOUND_ERR"},
	run:        eachUse(checkKeyRingNotFound),
}

func checkKeyRingNotFound(p *pass, u *model.Use) {
	c := every(u.RingOfNewKey(), func(c *model.Candidate) bool { return c.IsMissingRing })
	if c == nil {
		return
	}
	p.report(c, note{
		message: shortName(c) + " names a key ring that does not exist in " + u.Instance.Given()[0].Instance.Label + ", and this root does not create it",
		effect:  "apply fails with KEY_RING_NOT_FOUND_ERR",
		advice:  "create the ring with ibm_kms_key_rings, or name one that exists; changing the ring of a key that exists destroys the key",
	})
}
