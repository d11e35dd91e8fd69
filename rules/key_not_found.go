package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyNotFound = definition{
	name:       "key-not-found",
	severity:   finding.Error,
	needs:      Cloud,
	errorCodes: []string{"E94ef", "KEY_NOT_FOUND_ERR", "bucket-key-not-found", "database-key-not-found"},
	run:        eachUse(checkKeyNotFound),
}

func checkKeyNotFound(p *pass, u *model.Use) {
	// Unlike other rules, this one also speaks of a doubtful alias.
	given := u.Key.Given()
	if len(given) == 0 || given[0].Internal || slices.ContainsFunc(given, func(c *model.Candidate) bool {
		return c.Verdict == model.Wrong || c.Key == nil || c.Key.Missing == ""
	}) {
		return
	}
	c := given[0]
	p.report(c, note{
		message: c.Key.Label + " " + c.Key.Missing, effect: effectOf(c),
		advice: "list the keys with: ibmcloud kp keys --instance-id " + c.Key.Instance.ID,
	})
}
