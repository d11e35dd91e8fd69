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
	p.reportRestriction(u, u.Consumer.Ignores, "the key is dropped without an error, and does not protect the data")
}
