package hclscan

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Speller gives a text to a root variable that has no value, or to a part of one,
// when a function such as split looks into it. Everywhere else it stays unknown.
// A Speller returns false to leave it unknown there too.
type Speller func(awaited Alternative) (Value, bool)

// spell applies Options.Spell to v, if v is a root variable without a value or a part of one.
func (e *Evaluation) spell(v symbolic.Value) symbolic.Value {
	if e.options.Spell == nil || v.Kind != symbolic.KindUnknown || v.Symbol.Path() == "" {
		return v
	}
	text, ok := e.options.Spell(e.alternatives(logic.Always, v)[0])
	if !ok {
		return v
	}
	return e.values.Map(text.inner, func(text symbolic.Value) symbolic.Value { return text.WithTrail(v.Trail) })
}
