package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// writeVarFile makes a file that only the user can read. Unlike --var, a file
// can hold null, and a list for a variable without a type.
func writeVarFile(values map[string]cty.Value) (string, error) {
	contents := hclwrite.NewEmptyFile()
	for name, value := range values {
		contents.Body().SetAttributeValue(name, value)
	}
	file, err := os.CreateTemp("", "tflint-variables-*.tfvars")
	if err != nil {
		return "", err
	}
	_, err = contents.WriteTo(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

// hideVarFile words the advice without the file, which is gone when it is read.
func hideVarFile(findings []finding.Finding, file string) {
	place := regexp.MustCompile(`\bat [^;]*` + regexp.QuoteMeta(filepath.Base(file)) + `:\d+`)
	for _, f := range findings {
		if f.Fix != nil {
			f.Fix.Description = place.ReplaceAllLiteralString(f.Fix.Description, "in tflint's --var or --var-file")
		}
	}
}
