package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var regionMismatch = definition{
	name:        "region-mismatch",
	severity:    finding.Warning,
	usesLookups: true,
	errorCodes:  []string{"bucket-key-region", "UNAUTHORIZED_ERR"},
	run:         eachUse(checkRegionMismatch),
}

func checkRegionMismatch(p *pass, u *model.Use) {
	if at, _ := firstRestriction(u, u.Consumer.Refuses, true); at != nil {
		return
	}
	var near []string
	var far string
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		near, far = u.Regions(c.When), regionOf(c, in)
		return far != "" && near != nil && !slices.Contains(near, far)
	})
	if c == nil {
		return
	}
	severity, _ := finding.ParseSeverity(cmp.Or(u.Consumer.FarKey, "notice"))
	p.report(c, note{
		severity: severity,
		message:  fmt.Sprintf("%s is in %s, but its consumer is in %s", in.Label, far, near[0]),
		effect:   "the consumer depends on two regions, and an outage in either can stop it",
		advice:   "for a new resource, use an instance in " + near[0] + ", or ignore this if it is intended" + keepTheData,
	})
}
