package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyNotActive = definition{
	name:       "key-not-active",
	severity:   finding.Error,
	needs:      Cloud,
	errorCodes: []string{"KEY_ACTION_INVALID_STATE_ERR", "volume_encryption_key_not_active", "worker-disk-key"},
	run:        eachUse(checkKeyNotActive),
}

func checkKeyNotActive(p *pass, u *model.Use) {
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
	p.report(c, note{message: c.Key.Label + " is " + c.Key.Inactive, effect: "apply fails: only an active key can wrap and unwrap", advice: advice + keepTheData})
}
