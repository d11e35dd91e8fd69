package model

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Fact is what a setting may be. It is empty if the setting is not written.
type Fact []hclscan.Alternative

// Known is the fact that is text whatever the unknowns are, or no fact if text is empty.
func Known(text string) Fact {
	if text == "" {
		return nil
	}
	return Fact{{Kind: hclscan.Text, Text: text}}
}

// Only is the one alternative that is left under a condition, null aside.
func (f Fact) Only(within hclscan.Condition) (hclscan.Alternative, bool) {
	var only hclscan.Alternative
	for _, a := range f {
		if a.Kind == hclscan.Failure || a.Kind == hclscan.Null || !within.Overlaps(a.When) {
			continue
		}
		if a.Kind == hclscan.Collection || (only.Kind != hclscan.Null && only.Text != a.Text) {
			return hclscan.Alternative{}, false
		}
		a.Secret = a.Secret || only.Secret
		only = a
	}
	return only, only.Kind != hclscan.Null
}

// Literal is the text that the fact has under a condition, or empty if that is not known.
func (f Fact) Literal(within hclscan.Condition) string {
	if a, ok := f.Only(within); ok && hclscan.IsLiteral(a.Text) {
		return a.Text
	}
	return ""
}

// Always reports whether the fact is a text that passes a test wherever a condition holds.
func (f Fact) Always(within hclscan.Condition, test func(text string) bool) bool {
	passes, fails := hclscan.Never(), hclscan.Never()
	for _, a := range f {
		if a.Kind == hclscan.Text && test(a.Text) {
			passes = passes.Or(a.When)
		} else if a.Kind == hclscan.Failure {
			fails = fails.Or(a.When)
		}
	}
	return within.Overlaps(passes) && within.Implies(passes.Or(fails))
}

// Matches reports whether the fact is a text that matches a pattern wherever a condition holds.
func (f Fact) Matches(within hclscan.Condition, pattern catalog.Pattern) bool {
	return f.Always(within, func(text string) bool { return text != "" && pattern.Matches(hclscan.Redact(text, "?")) })
}

// IsUnset reports whether the fact is null, empty or not written.
func (f Fact) IsUnset() bool {
	for _, a := range f {
		if !IsBlank(a) {
			return false
		}
	}
	return true
}

// IsBlank reports whether a value is null or empty.
func IsBlank(a hclscan.Alternative) bool {
	return a.Kind == hclscan.Null || (a.Kind == hclscan.Text && a.Text == "")
}

// Anywhere is the condition that always holds.
func Anywhere() hclscan.Condition { return hclscan.Condition{} }

// IsWord reports whether a text is literal, and could be the name of a service or a region.
func IsWord(text string) bool {
	return text != "" && hclscan.IsLiteral(text) && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
