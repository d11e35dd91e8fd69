package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var notAKMS = definition{
	name:        "not-a-kms",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"Ef7d5"},
	switchedOff: true,
	run:         eachUse(checkNotAKMS),
}

func checkNotAKMS(p *pass, u *model.Use) {
	c, in := everyInstance(u, func(c *model.Candidate, _ *model.Instance) bool {
		// A key of this configuration has the finding at its own instance argument.
		return c.IsOtherService() && (c.Key == nil || c.Key.Resource == nil)
	})
	if c == nil {
		return
	}
	service := "another service"
	if a, ok := in.Service.Only(c.When); ok && !a.Secret {
		service = a.Text
	}
	p.report(c, note{
		message: fmt.Sprintf("%s needs a KMS instance, but %s belongs to %s", shortName(c), in.Label, service),
		effect:  effectOf(c),
		advice:  `name an instance whose service is "kms" (Key Protect) or "hs-crypto"`,
	})
}
