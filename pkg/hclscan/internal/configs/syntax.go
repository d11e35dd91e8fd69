package configs

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// LiteralString reads a string that has no interpolation.
func LiteralString(expr hclsyntax.Expression) (string, bool) {
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if x.Val.Type() == cty.String && x.Val.IsKnown() && !x.Val.IsNull() {
			return x.Val.AsString(), true
		}
	case *hclsyntax.TemplateExpr:
		if len(x.Parts) == 1 {
			return LiteralString(x.Parts[0])
		}
	}
	return "", false
}

// NameOf reads a bare word or a literal string, and is empty for anything else.
func NameOf(expr hclsyntax.Expression) string {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	if text, ok := LiteralString(expr); ok {
		return text
	}
	return SanitizeUTF8(hcl.ExprAsKeyword(expr))
}

// MayBeTrue is false only for an absent argument and a plain false.
func MayBeTrue(expr hclsyntax.Expression) bool {
	return expr != nil && NameOf(expr) != "false"
}

// BlockType is the type of the blocks that a block, dynamic or not, stands for.
func BlockType(b *hclsyntax.Block) string {
	if b.Type == "dynamic" && len(b.Labels) == 1 {
		return b.Labels[0]
	}
	return b.Type
}

func lifecycleOf(body *hclsyntax.Body) *hclsyntax.Block {
	for _, b := range body.Blocks {
		if b.Type == "lifecycle" {
			return b
		}
	}
	return nil
}

// RangeOf converts a range to the form that reports use.
func RangeOf(r hcl.Range) finding.Range {
	return finding.Range{
		File: r.Filename, Line: r.Start.Line, Column: r.Start.Column, EndLine: r.End.Line, EndColumn: r.End.Column,
		StartByte: r.Start.Byte, EndByte: r.End.Byte,
	}
}

// SanitizeUTF8 makes text from the environment or a file safe to hold beside tokens.
// That includes names, in which HCL lets some invalid bytes pass.
func SanitizeUTF8(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// IsBlankLiteral is true for null and "". A comparison with those gives the same answer for a GUID as for
// a CRN.
func IsBlankLiteral(expr hclsyntax.Expression) bool {
	if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.IsNull() {
		return true
	}
	text, ok := LiteralString(expr)
	return ok && text == ""
}

// IteratorOf is the name by which a dynamic block's content refers to the current element.
func IteratorOf(dynamic *hclsyntax.Block) string {
	if attribute := dynamic.Body.Attributes["iterator"]; attribute != nil {
		return NameOf(attribute.Expr)
	}
	return BlockType(dynamic)
}
