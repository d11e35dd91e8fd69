package rules

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var deprecatedKMS = definition{
	name:        "deprecated-kms",
	severity:    finding.Notice,
	usesLookups: true,
	run:         eachUse(checkDeprecatedKMS),
}

func checkDeprecatedKMS(p *pass, u *model.Use) {
	if !u.IsConsumer() {
		return
	}
	for _, retired := range catalog.Retirements() {
		c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
			return in.Service.Literal(c.When) == retired.Service
		})
		if c != nil {
			p.report(c, note{
				message: in.Label + " is a " + retired.Name + " instance, which ends on " + retired.Ends,
				effect:  "the keys are lost when the service ends",
				advice:  retired.Advice + keepTheData,
			})
		}
	}
}
