package symbolic

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// Path names the root variable, or the attribute or elements of one, that the
// symbol is, as in var.buckets[*].key. It is empty for any other symbol.
func (s *Symbol) Path() string {
	if s = s.Origin(); s.path == "" && len(s.Variables) > 0 {
		return s.Label
	}
	return s.path
}

// Awaited is the root variable, or part of one, that s is unknown for: the one that lacks a value. It is
// nil if s is unknown for any other reason.
func (s *Symbol) Awaited() *Symbol {
	switch s = s.Origin(); {
	case s.Uncomputed != "":
		return nil
	case s.Path() != "":
		return s
	}
	return s.awaited
}

// pathInside is the Path of a member of s. A key that was computed may be a secret, and gives none.
func (st *Symbols) pathInside(s *Symbol, key string) string {
	isWritten := s.Type != nil && s.Type.Kind == configs.TypeObject && s.Type.Attribute(key) != nil
	switch at := st.meter.At.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr:
		isWritten = true
	case *hclsyntax.FunctionCallExpr:
		for _, argument := range at.Args {
			text, isLiteral := configs.LiteralString(argument)
			isWritten = isWritten || (isLiteral && text == key)
		}
	}
	switch {
	case s.Path() == "" || !isWritten:
		return ""
	case hclsyntax.ValidIdentifier(key):
		return s.Path() + "." + key
	}
	return s.Path() + "[" + key + "]"
}
