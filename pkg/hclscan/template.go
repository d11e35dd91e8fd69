package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func (e *Evaluation) template(x *hclsyntax.TemplateExpr, s *scope) Value {
	if len(x.Parts) == 0 {
		return e.String("").then(s.hop(hopLiteral, x))
	}
	parts := make([]Value, len(x.Parts))
	written := 0
	for i, part := range x.Parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok {
			parts[i] = e.fromCty(literal.Val)
			written++
		} else {
			parts[i] = e.insertable(e.eval(part, s))
		}
	}
	hop := s.hop(hopCut, x)
	if written == len(parts) {
		hop.hop = hopLiteral
		if written == 1 && parts[0].kind == kindString {
			return parts[0].then(hop)
		}
	}
	return e.eachOf(parts, func(parts []Value) Value { return e.concatenate(parts, hop) })
}

// insertable lets try and can see that an unknown may be no text.
func (e *Evaluation) insertable(v Value) Value {
	if e.strict {
		return e.toString(v)
	}
	return v
}

// concatenate joins values that are no choices into one string.
func (e *Evaluation) concatenate(parts []Value, hop trail) Value {
	f := e.newFaults()
	var text strings.Builder
	var operands []Value
	for _, part := range parts {
		if !part.isScalar() && part.kind != kindUnknown {
			return e.fail("null or a collection is put into a string").marked(part.trail)
		}
		f.unlessNull(option{always, part})
		piece := scalarText(part)
		if text.Len()+len(piece) > maxTextSize {
			return e.tooMuchText()
		}
		text.WriteString(piece)
		if part.trail != nil || part.encodes != nil {
			operands = append(operands, part)
		}
	}
	e.spend(len(parts))
	result := e.text(text.String())
	if result.kind == kindString {
		result.parts = operands
	}
	return f.or(computed(result, hop, operands...))
}

// computed gives a result the history of its operands. The operand most like an
// identifier leads. If the result is that operand unchanged, nothing was cut.
func computed(result Value, hop trail, operands ...Value) Value {
	if len(operands) == 0 {
		return result.then(hop)
	}
	lead := 0
	for i, operand := range operands {
		if weight(operand) > weight(operands[lead]) {
			lead = i
		}
	}
	main := operands[lead]
	history := main.trail
	for _, operand := range operands {
		history = blend(history, operand.trail)
	}
	result = result.with(blend(history, result.trail))
	if result.kind == main.kind && (result.kind == kindString || result.kind == kindUnknown) && scalarText(result) == scalarText(main) {
		return result
	}
	hop.name = main.text
	return result.then(hop)
}

func weight(v Value) int {
	if v.kind == kindString && !IsLiteral(v.text) {
		return len(v.text) + identifierLength
	}
	return len(v.text)
}

// join puts separator between the elements of a list.
func (e *Evaluation) join(separator string, list Value, hop trail) Value {
	return e.each(list, func(list Value) Value {
		if list.kind == kindNull || !list.typeKind().convertsTo(typeList) {
			return e.fail("a list is needed here")
		}
		if !list.listable() {
			return e.mayFail(e.opaque("join", e.String(separator), list).ofType(typeString))
		}
		var parts []Value
		for i, it := range e.itemsOf(always, list) {
			if i > 0 {
				parts = append(parts, e.String(separator))
			}
			parts = append(parts, e.insertable(e.valueOf(it)))
		}
		return e.eachOf(parts, func(parts []Value) Value { return e.concatenate(parts, hop) })
	})
}
