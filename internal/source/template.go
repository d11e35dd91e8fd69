package source

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// ParseTemplate parses the text of a template file. Its error is an *Error.
func ParseTemplate(name string, src []byte) (hclsyntax.Expression, error) {
	if err := guard(name, src, hcl.InitialPos, hclsyntax.LexTemplate); err != nil {
		return nil, err
	}
	expr, diags := hclsyntax.ParseTemplate(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, syntaxError(name, src, hcl.InitialPos, diags)
	}
	return expr, nil
}
