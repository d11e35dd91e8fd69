// Package rules holds kmscheck's rules and their documentation.
package rules

import "github.com/kmscheck/kmscheck/pkg/finding"

// Rule describes one kind of finding.
type Rule struct {
	Name string
	// Severity is the usual one. Doc says where a finding has another.
	Severity finding.Severity
	// Summary is one line of plain text.
	Summary string
	// Doc is Markdown that also reads well in a terminal.
	Doc string
}

// ErrorCode describes an error of IBM Cloud that a rule anticipates.
type ErrorCode struct {
	Code    string
	Meaning string
	Rules   []string
}

// All lists the rules, in the order of the documentation.
func All() []Rule { return nil }

// ErrorCodes lists the errors of IBM Cloud that the rules anticipate.
func ErrorCodes() []ErrorCode { return nil }
