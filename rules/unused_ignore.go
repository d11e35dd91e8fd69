package rules

import (
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Package ignore reports this rule, since it takes the findings of all the others.
var unusedIgnore = definition{name: "unused-ignore", severity: finding.Notice, run: func(*pass) {}}
