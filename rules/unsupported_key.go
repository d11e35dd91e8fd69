package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var unsupportedKey = definition{
	name:        "unsupported-key",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"bucket-key-region", "bucket-kms-unsupported"},
	run:         eachUse(checkUnsupportedKey),
}

func checkUnsupportedKey(p *pass, u *model.Use) {
	p.reportRestriction(u, u.Consumer.Refuses, "apply fails: the service refuses the key")
}
