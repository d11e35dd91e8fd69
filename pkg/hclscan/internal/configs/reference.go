package configs

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
)

// Reference is a named thing in a module: a variable, a local or a block.
type Reference struct {
	Variable *Variable
	Local    *hclsyntax.Attribute
	Block    *Block
}

// StepName is the attribute name or string index at a position of a traversal, or empty.
func StepName(t hcl.Traversal, position int) string {
	if position < len(t) {
		switch step := t[position].(type) {
		case hcl.TraverseRoot:
			return step.Name
		case hcl.TraverseAttr:
			return step.Name
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				return step.Key.AsString()
			}
		}
	}
	return ""
}

// Refer finds what a traversal starts with, and how many steps name it. The
// reference is zero if nothing of that name is declared.
func (m *Module) Refer(t hcl.Traversal) (r Reference, steps int) {
	switch t.RootName() {
	case "var":
		return Reference{Variable: m.Variables[StepName(t, 1)]}, 2
	case "local":
		return Reference{Local: m.Locals[StepName(t, 1)]}, 2
	}
	address, steps := AddressIn(t)
	if b := m.Named[address]; b != nil && (b.Type != "" || b.Kind == "module") {
		r.Block = b
	}
	return r, steps
}

// AddressIn spells what a traversal starts with, and says how many steps name it.
func AddressIn(t hcl.Traversal) (address string, steps int) {
	switch first, second := t.RootName(), StepName(t, 1); first {
	case "data", "ephemeral", "action":
		return first + "." + second + "." + StepName(t, 2), 3
	case "resource":
		return second + "." + StepName(t, 2), 3
	default:
		return first + "." + second, 2
	}
}

// unquoted is the expression in a meta-argument, where old code and JSON quote it.
func unquoted(expr hclsyntax.Expression) hclsyntax.Expression {
	switch x := expr.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		expr = x.Wrapped
	case *hclsyntax.TemplateWrapExpr:
		expr = x.Wrapped
	}
	if text, ok := LiteralString(expr); ok {
		if parsed, err := source.ParseExpression("", []byte(text)); err == nil {
			return parsed
		}
	}
	return expr
}

// WrittenReference reads a plain reference in a meta-argument.
func WrittenReference(expr hclsyntax.Expression) hcl.Traversal {
	if x, ok := unquoted(expr).(*hclsyntax.ScopeTraversalExpr); ok {
		return x.Traversal
	}
	return nil
}

// IsMetaArgument reports whether Terraform itself reads an argument of this name.
func IsMetaArgument(name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "provider", "providers", "source", "version":
		return true
	}
	return false
}

// IsReserved reports whether Terraform itself reads a name in a kind of block.
func IsReserved(kind, name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "lifecycle", "provider":
		return true
	case "source", "version", "providers", "alias":
		return kind == "provider" || (kind == "module" && name != "alias")
	}
	return false
}
