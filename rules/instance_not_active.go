package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var instanceNotActive = definition{
	name:     "instance-not-active",
	severity: finding.Error,
	needs:    Cloud,
	run:      eachUse(checkInstanceNotActive),
}

func checkInstanceNotActive(p *pass, u *model.Use) {
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool { return in.Inactive != "" && isReportedHere(c) })
	if c == nil {
		return
	}
	advice := "wait until it is active, or for a new resource use another instance"
	if in.Inactive == "pending_reclamation" || in.Inactive == "removed" {
		advice = "it has been deleted: restore it (ibmcloud resource reclamations), or for a new resource use another instance"
	}
	p.report(c, note{message: in.Label + " is " + in.Inactive + ", not active", effect: effectOf(c), advice: advice + keepTheData})
}
