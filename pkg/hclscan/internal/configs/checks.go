package configs

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Check is a variable's validation, or the precondition of a resource, a data source or an output.
type Check struct {
	Block     *Block
	Condition hclsyntax.Expression
}

// Checks lists the module's checks, in the order of their blocks' addresses.
func (m *Module) Checks() []Check {
	var checks []Check
	for _, address := range slices.Sorted(maps.Keys(m.Named)) {
		checks = append(checks, m.Named[address].Checks()...)
	}
	return checks
}

// Checks lists the block's own checks.
func (b *Block) Checks() []Check {
	body := b.Body
	if lifecycle := lifecycleOf(body); lifecycle != nil {
		body = lifecycle.Body
	} else if b.Kind != "variable" && b.Kind != "output" {
		return nil
	}
	var checks []Check
	for _, inner := range body.Blocks {
		if condition := inner.Body.Attributes["condition"]; condition != nil && (inner.Type == "validation" || inner.Type == "precondition") {
			checks = append(checks, Check{b, condition.Expr})
		}
	}
	return checks
}
