package hclscan

import (
	"encoding/json"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
)

// jsonEncode keeps its operand, so that the structure can be had back even if
// the text is not known.
func (c *call) jsonEncode(args []Value) Value {
	operand := args[0]
	var text strings.Builder
	var result Value
	if c.writeJSON(&text, operand) {
		result = c.text(text.String())
	}
	if text.Len() > maxTextSize {
		return c.tooMuchText()
	}
	if result.node == nil {
		s := c.opaque("jsonencode", operand).ofType(typeString).symbol
		s.notEmpty = true
		// Calls share the symbol, but each operand has its own history.
		result = Value{node: &node{kind: kindUnknown, symbol: s}}
	} else if c.holdsSecret(operand) {
		result = result.Secret()
	}
	result.encodes = &operand
	return result
}

// writeJSON reports whether the whole text is known.
func (e *Evaluation) writeJSON(out *strings.Builder, v Value) bool {
	e.descend()
	defer func() { e.depth-- }()
	switch {
	case out.Len() > maxTextSize:
		return false
	case v.kind == kindNull:
		out.WriteString("null")
	case v.kind == kindString:
		return e.writeJSONString(out, v.text)
	case v.isScalar():
		out.WriteString(scalarText(v))
	case !v.listable():
		return false
	default:
		brackets := "[]"
		if v.kind == kindMap {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, it := range e.ordered(v) {
			if i > 0 {
				out.WriteByte(',')
			}
			if v.kind == kindMap {
				e.writeJSONString(out, it.key)
				out.WriteByte(':')
			}
			if !e.writeJSON(out, e.force(it.cell)) {
				return false
			}
		}
		out.WriteByte(brackets[1])
	}
	return true
}

func (e *Evaluation) writeJSONString(out *strings.Builder, text string) bool {
	if e.freeSymbol(text) != nil {
		return false
	}
	e.spend(len(text) / bytesPerStep)
	out.WriteByte('"')
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		quoted, _ := json.Marshal(literal) // A string always encodes.
		out.Write(quoted[1 : len(quoted)-1])
		out.WriteString(token)
	}
	out.WriteByte('"')
	return true
}

func (c *call) jsonDecode(args []Value) Value {
	if v, ok := c.decodeJSON(args[0]); ok {
		f := c.newFaults()
		if c.freeSymbol(args[0].text) != nil {
			// The unknown text may hold a quote.
			f.mayFail("jsondecode", args...)
		}
		return f.or(v)
	}
	if args[0].kind == kindString {
		return c.uncomputed("cannot follow unknown values through this text")
	}
	return c.unknown(args...)
}

// decodeJSON reports whether anything is known of the result.
func (e *Evaluation) decodeJSON(v Value) (Value, bool) {
	if encoded, ok := encodedIn(v); ok {
		return e.asJSON(encoded), true
	}
	switch {
	case v.kind == kindUnknown:
		return Value{}, false
	case !v.isScalar():
		return e.fail("JSON text is needed here").marked(v.trail), true
	}
	doc, text, ok := e.newDocument(v)
	if !ok {
		return Value{}, false
	}
	d := jsonReader{document: doc}
	e.spend(len(text) / 16)
	if err := source.GuardJSON("the JSON text", []byte(text)); err != nil {
		return e.giveUp(err.Error()), true
	}
	if !json.Valid([]byte(text)) {
		// With tokens, the real text may yet be valid.
		return e.fail("the text is not valid JSON").marked(v.trail), !d.tokens
	}
	d.Decoder = json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	return d.value(), true
}

// asJSON is v as it comes back from JSON, where a set has become a tuple.
func (e *Evaluation) asJSON(v Value) Value {
	return e.each(v, func(v Value) Value {
		if v.kind == kindUnknown && v.symbol.kind() == typeSet {
			return e.view(v.symbol, &typeSpec{kind: typeList, element: v.symbol.typ.element}).valueLike(v)
		}
		if v.contents == nil {
			return v
		}
		e.spend(len(v.items))
		n := *v.node
		n.flavor, n.contents = structural, &contents{items: make([]item, len(v.items)), index: v.index}
		for i, it := range v.items {
			n.items[i] = it
			n.items[i].cell = &cell{compute: func() Value { return e.asJSON(e.force(it.cell)) }}
		}
		return Value{&n, v.trail}
	})
}

// jsonReader reads text that is known to be valid.
type jsonReader struct {
	*json.Decoder
	document
}

func (d jsonReader) value() Value {
	e := d.e
	e.spend(1)
	token, _ := d.Token()
	switch token := token.(type) {
	case string:
		return d.text(token)
	case bool:
		return e.bool(token).marked(d.whole.trail)
	case json.Number:
		return e.toNumber(e.String(token.String())).marked(d.whole.trail)
	case json.Delim:
		var items []item
		b := mapBuilder{e: e}
		for d.More() {
			if token == '[' {
				items = append(items, item{cell: ready(d.value())})
			} else {
				key := d.value()
				b.add(item{key: scalarText(key), keyTrail: key.trail, cell: ready(d.value())})
			}
		}
		_, _ = d.Token()
		if token == '[' {
			return e.list(structural, items).marked(d.whole.trail)
		}
		return b.value(structural).marked(d.whole.trail)
	}
	return e.Null().marked(d.whole.trail)
}
