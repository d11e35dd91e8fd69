package source

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// ParseJSON parses a JSON object into the native syntax tree, so that one
// evaluator serves both syntaxes. Strings and keys come back as
// *hclsyntax.LiteralValueExpr; Templates expands them. Its error is an *Error.
func ParseJSON(name string, src []byte) (*hclsyntax.ObjectConsExpr, error) {
	expr, err := parseJSON(name, src)
	if err != nil {
		return nil, err
	}
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil, &Error{name, expr.Range().Start.Line, "must hold one JSON object"}
	}
	return object, nil
}

// ParseJSONBody is ParseJSON for a configuration file, which may also be an
// array of objects. It joins their entries.
func ParseJSONBody(name string, src []byte) (*hclsyntax.ObjectConsExpr, error) {
	expr, err := parseJSON(name, src)
	if err != nil {
		return nil, err
	}
	parts := []hclsyntax.Expression{expr}
	if array, ok := expr.(*hclsyntax.TupleConsExpr); ok {
		parts = array.Exprs
	}
	joined := &hclsyntax.ObjectConsExpr{SrcRange: expr.Range(), OpenRange: expr.StartRange()}
	for _, part := range parts {
		object, ok := part.(*hclsyntax.ObjectConsExpr)
		if !ok {
			return nil, &Error{name, part.Range().Start.Line, "must hold one JSON object, or an array of objects"}
		}
		joined.Items = append(joined.Items, object.Items...)
	}
	return joined, nil
}

func parseJSON(name string, src []byte) (hclsyntax.Expression, error) {
	if err := GuardJSON(name, src); err != nil {
		return nil, err
	}
	start := hcl.InitialPos
	text := bytes.TrimPrefix(src, []byte("\ufeff"))
	start.Byte = len(src) - len(text)
	// The JSON scanner counts a tab as two columns; the native one, as one.
	text = bytes.ReplaceAll(text, []byte("\t"), []byte(" "))
	expr, diags := hcljson.ParseExpressionWithStartPos(text, name, start)
	if diags.HasErrors() {
		return nil, syntaxError(name, src, hcl.InitialPos, diags)
	}
	return native(expr, src), nil
}

func native(expr hcl.Expression, src []byte) hclsyntax.Expression {
	at := expr.Range()
	switch src[at.Start.Byte] {
	case '{':
		pairs, _ := hcl.ExprMap(expr)
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: expr.StartRange()}
		for _, pair := range pairs {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: native(pair.Key, src), ValueExpr: native(pair.Value, src)})
		}
		return object
	case '[':
		items, _ := hcl.ExprList(expr)
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: expr.StartRange()}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, native(item, src))
		}
		return tuple
	}
	// Without a context, a scalar is taken literally and cannot fail.
	value, _ := expr.Value(nil)
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: at}
}

// Templates reads the strings in an expression from ParseJSON as templates.
// Its error is an *Error.
func Templates(expr hclsyntax.Expression) (hclsyntax.Expression, error) {
	var err error
	switch expr := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		for i := range expr.Items {
			item := &expr.Items[i]
			if item.KeyExpr, err = Templates(item.KeyExpr); err != nil {
				return nil, err
			}
			if item.ValueExpr, err = Templates(item.ValueExpr); err != nil {
				return nil, err
			}
		}
	case *hclsyntax.TupleConsExpr:
		for i := range expr.Exprs {
			if expr.Exprs[i], err = Templates(expr.Exprs[i]); err != nil {
				return nil, err
			}
		}
	case *hclsyntax.LiteralValueExpr:
		if expr.Val.Type() == cty.String {
			if text := expr.Val.AsString(); strings.Contains(text, "${") || strings.Contains(text, "%{") {
				return template([]byte(text), expr.SrcRange)
			}
		}
	}
	return expr, nil
}

func template(text []byte, at hcl.Range) (hclsyntax.Expression, error) {
	start := at.Start
	start.Byte++
	start.Column++
	if err := guard(at.Filename, text, start, hclsyntax.LexTemplate); err != nil {
		return nil, err
	}
	expr, diags := hclsyntax.ParseTemplate(text, at.Filename, start)
	if diags.HasErrors() {
		err := syntaxError(at.Filename, nil, start, diags)
		err.Line = at.Start.Line
		return nil, err
	}
	return expr, nil
}

// GuardJSON refuses JSON text that passes a limit. Its error is an *Error.
func GuardJSON(name string, src []byte) error {
	if err := count(src).check(name); err != nil {
		return err
	}
	line, depth, digits := 1, 0, 0
	inString, escaped := false, false
	for _, b := range src {
		if !inString && b >= '0' && b <= '9' {
			if digits++; digits > MaxDigits {
				return numberError(name, line)
			}
			continue
		}
		digits = 0
		switch {
		case b < ' ':
			// The scanner ends a string at a control character, and goes on.
			inString, escaped = false, false
			if b == '\n' {
				line++
			}
		case escaped:
			escaped = false
		case inString:
			inString, escaped = b != '"', b == '\\'
		case b == '"':
			inString = true
		case b == '[' || b == '{':
			if depth++; depth > MaxNesting {
				return nestingError(name, line)
			}
		case (b == ']' || b == '}') && depth > 0:
			depth--
		}
	}
	return nil
}
