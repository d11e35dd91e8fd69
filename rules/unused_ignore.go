package rules

import (
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// unusedIgnore is reported by package ignore, since it takes the findings of all the others.
var unusedIgnore = definition{name: "unused-ignore", severity: finding.Notice, run: func(*pass) {}}
