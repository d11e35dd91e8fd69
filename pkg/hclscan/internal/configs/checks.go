package configs

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Check is a condition that Terraform demands: a variable's validation, a
// precondition, a postcondition, or the test before a deliberate error.
type Check struct {
	// Block is nil if the condition is evaluated once for the module.
	Block     *Block
	Condition hclsyntax.Expression
}

// Checks lists the module's checks, in the order of their blocks' addresses.
func (m *Module) Checks() []Check {
	var checks []Check
	for _, address := range slices.Sorted(maps.Keys(m.Named)) {
		checks = append(checks, m.Named[address].Checks()...)
		checks = append(checks, checkBefore(m.Named[address].Argument("count"), isMessage)...)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Locals)) {
		checks = append(checks, checkBefore(m.Locals[name].Expr, readsMessage)...)
	}
	return checks
}

// checkBefore recognises an old way to validate: a conditional with a deliberate error on one side, as in
// ok ? 0 : "message". It returns the condition that avoids the error.
func checkBefore(expr hclsyntax.Expression, isError func(hclsyntax.Expression) bool) []Check {
	switch x := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return checkBefore(x.Expression, isError)
	case *hclsyntax.ConditionalExpr:
		if isError(x.FalseResult) {
			return []Check{{Condition: x.Condition}}
		}
		if isError(x.TrueResult) {
			return []Check{{Condition: &hclsyntax.UnaryOpExpr{Op: hclsyntax.OpLogicalNot, Val: x.Condition, SrcRange: x.Condition.Range()}}}
		}
	}
	return nil
}

// isMessage reports whether an expression is a text of several words.
func isMessage(expr hclsyntax.Expression) bool {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	return ok && slices.ContainsFunc(template.Parts, func(part hclsyntax.Expression) bool {
		literal, ok := part.(*hclsyntax.LiteralValueExpr)
		return ok && literal.Val.Type() == cty.String && strings.Contains(literal.Val.AsString(), " ")
	})
}

// readsMessage recognises file("message"), which fails since there is no such file.
func readsMessage(expr hclsyntax.Expression) bool {
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	return ok && call.Name == "file" && len(call.Args) == 1 && isMessage(call.Args[0])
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
		isCheck := slices.Contains([]string{"validation", "precondition", "postcondition"}, inner.Type)
		if condition := inner.Body.Attributes["condition"]; isCheck && condition != nil && !mentionsSelf(condition.Expr) {
			checks = append(checks, Check{b, condition.Expr})
		}
	}
	return checks
}

// mentionsSelf is true for a postcondition that only an apply can decide.
func mentionsSelf(expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(expr.Variables(), func(t hcl.Traversal) bool { return t.RootName() == "self" })
}
