package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyInOtherInstance = definition{
	name:        "key-in-other-instance",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"E94ef", "KEY_NOT_FOUND_ERR"},
	switchedOff: true,
	run:         eachUse(checkKeyInOtherInstance),
}

func checkKeyInOtherInstance(p *pass, u *model.Use) {
	var named *model.Instance
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		paired := false
		for _, beside := range u.Instance.Given() {
			if !beside.When.Overlaps(c.When) {
				continue
			}
			if beside.IsFaulty() || key.Presumed || key.Instance.Same(beside.Instance) != model.No ||
				beside.IsOtherService() || beside.Instance.Missing != "" {
				return false
			}
			paired, named = true, beside.Instance
		}
		return paired
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s is in %s, but the instance named beside it is %s", c.Key.Label, c.Key.Instance.Label, named.Label),
			effect:  effectOf(c),
			advice:  fmt.Sprintf("name %s, or a key of %s", c.Key.Instance.Label, named.Label) + keepTheData,
		})
	}
}
