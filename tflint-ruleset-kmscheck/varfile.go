package main

import (
	"regexp"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// overridesFile holds tflint's --var and --var-file values. It exists only in the overlay.
const overridesFile = ".tflint-variables.tfvars"

// formatVarFile spells values as a variable file. Unlike --var, a file can hold
// null, and a list for a variable without a type.
func formatVarFile(values map[string]cty.Value) []byte {
	contents := hclwrite.NewEmptyFile()
	for name, value := range values {
		contents.Body().SetAttributeValue(name, value)
	}
	return contents.Bytes()
}

// hideVarFile words the advice without overridesFile, which the user cannot open.
func hideVarFile(findings []finding.Finding) {
	place := regexp.MustCompile(`\bat ` + regexp.QuoteMeta(overridesFile) + `:\d+`)
	for _, f := range findings {
		if f.Fix != nil {
			f.Fix.Description = place.ReplaceAllLiteralString(f.Fix.Description, "in tflint's --var or --var-file")
		}
	}
}
