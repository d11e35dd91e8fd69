// Package unread recognises the files that pass values between Terraform roots
// in ways that kmscheck does not follow.
package unread

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
)

// Kind is the tool that a file belongs to.
type Kind int

// The kinds, in the order of their notes.
const (
	Terragrunt Kind = iota
	IBMStack
	IBMCatalog
	TerraformStack
)

// KindOf recognises the file at an absolute path.
func KindOf(path string) (Kind, bool) {
	name := filepath.Base(path)
	switch name {
	case "terragrunt.hcl", "terragrunt.hcl.json", "terragrunt.stack.hcl":
		return Terragrunt, true
	case "stack_definition.json":
		return IBMStack, true
	case "ibm_catalog.json":
		return IBMCatalog, mayHaveDependencies(path)
	}
	stem, isHCL := strings.CutSuffix(name, ".hcl")
	extension := filepath.Ext(stem)
	return TerraformStack, isHCL && (extension == ".tfstack" || extension == ".tfcomponent" || extension == ".tfdeploy")
}

// mayHaveDependencies is true also of a catalog that cannot be read.
func mayHaveDependencies(path string) bool {
	var catalog struct {
		Products []struct {
			Flavors []struct{ Dependencies []json.RawMessage }
		}
	}
	text, err := source.Read(path)
	if err != nil || json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &catalog) != nil {
		return true
	}
	for _, product := range catalog.Products {
		for _, flavor := range product.Flavors {
			if len(flavor.Dependencies) > 0 {
				return true
			}
		}
	}
	return false
}

// Note says what went unchecked in files, which are all of this kind, and how to have it checked.
func (k Kind) Note(files []string) string {
	where := files[0]
	if len(files) > 1 {
		where += fmt.Sprintf(" and %d more", len(files)-1)
	}
	switch k {
	case Terragrunt:
		return "The inputs in " + where + ` were not read: to check them, run kmscheck in a before_hook, or run ` +
			`"terragrunt plan -out=plan" and "terragrunt show -json plan | kmscheck --plan -".`
	case IBMStack:
		return "The values that " + where + " passes between the stack's members were not read."
	case IBMCatalog:
		return "The dependencies in " + where + ", and the values that they pass, were not read."
	default:
		return "The components and deployments of Terraform Stacks in " + where + " were not read."
	}
}
