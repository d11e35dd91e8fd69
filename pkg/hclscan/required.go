package hclscan

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// RequiredAreSet holds where none of the root variables that lack a value is null.
// It knows only of those that have been read so far.
func (e *Evaluation) RequiredAreSet() Condition {
	set := logic.Always
	for _, name := range slices.Sorted(maps.Keys(e.variables.unknown)) {
		if _, given := e.variables.freed[name]; !given {
			set = e.logic.Without(set, e.symbols.IsNullSymbol(e.variables.unknown[name]))
		}
	}
	return e.condition(set)
}

// Variable names the root variable without a value, or the part of one such as
// var.kms.key, that the part is. It is empty for any other.
func (p Part) Variable() string {
	if p.value.Node == nil || p.value.Kind != symbolic.KindUnknown {
		return ""
	}
	return p.value.Symbol.Path()
}
