package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// ErrorCode describes an error of IBM Cloud that a rule anticipates.
type ErrorCode struct {
	Code    string
	Meaning string
	Rules   []string
}

// ErrorCodes lists the errors of IBM Cloud that the rules anticipate.
func ErrorCodes() []ErrorCode {
	var codes []ErrorCode
	for _, known := range catalog.CloudErrors() {
		code := ErrorCode{Code: known.Code, Meaning: known.Meaning}
		for _, d := range definitions() {
			if slices.Contains(d.errorCodes, known.Code) {
				code.Rules = append(code.Rules, d.name)
			}
		}
		codes = append(codes, code)
	}
	return codes
}
