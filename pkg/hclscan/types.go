package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// typeSpec is a variable's type. Package typeexpr would evaluate optional()
// defaults itself, without limits and without a history.
type typeSpec struct {
	kind       typeKind
	element    *typeSpec
	elements   []*typeSpec
	attributes []typeAttribute
}

type typeKind uint8

const (
	typeAny typeKind = iota
	typeString
	typeNumber
	typeBool
	typeList
	typeSet
	typeMap
	typeTuple
	typeObject
)

type typeAttribute struct {
	name     string
	typ      *typeSpec
	optional bool
	fallback hclsyntax.Expression
}

func (t *typeSpec) attribute(name string) *typeAttribute {
	for i := range t.attributes {
		if t.attributes[i].name == name {
			return &t.attributes[i]
		}
	}
	return nil
}

func (t *typeSpec) isPrimitive() bool {
	return t.kind == typeString || t.kind == typeNumber || t.kind == typeBool
}

func typeKindNamed(name string) typeKind {
	switch name {
	case "string":
		return typeString
	case "number":
		return typeNumber
	case "bool":
		return typeBool
	case "list":
		return typeList
	case "set":
		return typeSet
	case "map":
		return typeMap
	case "tuple":
		return typeTuple
	case "object":
		return typeObject
	}
	return typeAny
}

// parseType reads a type, old quoted names included. What it does not
// understand is any, which converts nothing.
func parseType(expr hclsyntax.Expression) *typeSpec {
	if parens, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return parseType(parens.Expression)
	}
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) != 1 {
		if kind := typeKindNamed(nameOf(expr)); kind < typeTuple {
			return &typeSpec{kind: kind, element: &typeSpec{}}
		}
		return &typeSpec{}
	}
	t := &typeSpec{kind: typeKindNamed(call.Name)}
	tuple, isTuple := call.Args[0].(*hclsyntax.TupleConsExpr)
	object, isObject := call.Args[0].(*hclsyntax.ObjectConsExpr)
	switch {
	case t.kind == typeList || t.kind == typeSet || t.kind == typeMap:
		t.element = parseType(call.Args[0])
	case t.kind == typeTuple && isTuple:
		for _, element := range tuple.Exprs {
			t.elements = append(t.elements, parseType(element))
		}
	case t.kind == typeObject && isObject:
		for _, entry := range object.Items {
			t.attributes = append(t.attributes, parseTypeAttribute(entry))
		}
	default:
		t.kind = typeAny
	}
	return t
}

func parseTypeAttribute(entry hclsyntax.ObjectConsItem) typeAttribute {
	attribute, expr := typeAttribute{name: nameOf(entry.KeyExpr)}, entry.ValueExpr
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" && len(call.Args) > 0 {
		attribute.optional, expr = true, call.Args[0]
		if len(call.Args) > 1 {
			attribute.fallback = call.Args[1]
		}
	}
	attribute.typ = parseType(expr)
	return attribute
}

// nameOf reads a bare word or a literal string, and is empty for anything else.
func nameOf(expr hclsyntax.Expression) string {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	if text, ok := literalString(expr); ok {
		return text
	}
	return hcl.ExprAsKeyword(expr)
}
