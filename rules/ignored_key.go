package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var ignoredKey = definition{
	name:     "ignored-key",
	severity: finding.Error,
	run:      eachUse(checkIgnoredKey),
}

func checkIgnoredKey(p *pass, u *model.Use) {
	p.reportRestriction(u, u.Consumer.Ignores, "apply succeeds, but the data is not protected by this key")
}
