package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var keyNotActive = definition{
	name:       "key-not-active",
	severity:   finding.Error,
	needs:      Cloud,
	errorCodes: []string{"KEY_ACTION_INVALID_STATE_ERR", "volume_encryption_key_not_active", "worker-disk-key"},
	run:        eachUse(checkKeyNotActive),
}

func checkKeyNotActive(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	c := everyKey(u, func(_ *model.Candidate, key *model.Key) bool { return key.Inactive != "" })
	if c == nil {
		return
	}
	advice := "for a new resource, use an active key"
	switch c.Key.Inactive {
	case "disabled":
		advice = "enable it (ibmcloud kp key enable), or for a new resource use another key"
	case "deleted":
		advice = "restore it within 30 days of its deletion (ibmcloud kp key restore), or for a new resource use another key"
	}
	n := note{message: c.Key.Label + " is " + c.Key.Inactive, effect: "apply fails: only an active key can wrap", advice: advice + keepTheData}
	if u.Change != nil && c.Key.Same(u.Change.Key) == model.Yes {
		n.effect = "the data of " + u.Address + " cannot be read until the key is active again"
		if c.Key.Inactive == ibm.KeyDeactivated.String() {
			n.severity, n.effect = finding.Warning, "the key still unwraps, but whatever "+u.Address+" asks it to wrap fails"
		}
	}
	p.report(c, n)
}
