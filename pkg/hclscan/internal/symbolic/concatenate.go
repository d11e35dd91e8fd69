package symbolic

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// Insertable prepares v for a template. Inside try and can it converts v to a string, so that they see
// that an unknown may fail to convert.
func (cx *Context) Insertable(v Value) Value {
	if cx.InTry {
		return cx.ToString(v)
	}
	return v
}

// Concatenate joins values that are no choices into one string.
func (cx *Context) Concatenate(parts []Value, hop Trail) Value {
	f := cx.NewFailureSet()
	var text strings.Builder
	var operands []Value
	for _, part := range parts {
		if !part.IsScalar() && part.Kind != KindUnknown {
			return cx.Fail("null or a collection is put into a string").WithMarks(part.Trail)
		}
		f.UnlessNull(Option{logic.Always, part})
		piece := ScalarText(part)
		if text.Len()+len(piece) > MaxTextSize {
			return cx.TooMuchText()
		}
		text.WriteString(piece)
		if part.Trail != nil || part.Encodes != nil {
			operands = append(operands, part)
		}
	}
	cx.Spend(len(parts))
	result := cx.NormalizedString(text.String())
	if result.Kind == KindString {
		result.Parts = operands
	}
	return f.OrValue(Computed(result, hop, operands...))
}

// Join puts separator between the elements of a list.
func (cx *Context) Join(separator string, list Value, hop Trail) Value {
	return cx.Map(list, func(list Value) Value {
		if list.Kind == KindNull || !list.TypeKind().ConvertsTo(configs.TypeList) {
			return cx.Fail("a list is needed here")
		}
		if !list.Listable() {
			return cx.MayFail(cx.Symbols.UnknownResult("join", cx.String(separator), list).OfType(configs.TypeString))
		}
		var parts []Value
		for i, it := range cx.ItemsOf(logic.Always, list) {
			if i > 0 {
				parts = append(parts, cx.String(separator))
			}
			parts = append(parts, cx.Insertable(cx.ValueOf(it)))
		}
		return cx.MapCombinations(parts, func(parts []Value) Value { return cx.Concatenate(parts, hop) })
	})
}

// Computed gives a result the history of its operands. Reports show only one, so the operand most like an
// identifier goes first. The hop is added unless the result is that operand unchanged.
func Computed(result Value, hop Trail, operands ...Value) Value {
	if len(operands) == 0 {
		return result.WithHop(hop)
	}
	lead := 0
	for i, operand := range operands {
		if likenessToIdentifier(operand) > likenessToIdentifier(operands[lead]) {
			lead = i
		}
	}
	main := operands[lead]
	history := main.Trail
	for _, operand := range operands {
		history = blend(history, operand.Trail)
	}
	result = result.WithTrail(blend(history, result.Trail))
	if result.Kind == main.Kind && (result.Kind == KindString || result.Kind == KindUnknown) && ScalarText(result) == ScalarText(main) {
		return result
	}
	hop.Name = main.Text
	return result.WithHop(hop)
}

// likenessToIdentifier ranks long texts, and those with tokens, highest.
func likenessToIdentifier(v Value) int {
	if v.Kind == KindString && !shapematch.IsLiteral(v.Text) {
		return len(v.Text) + identifierLength
	}
	return len(v.Text)
}
