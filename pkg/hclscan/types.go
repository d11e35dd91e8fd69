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

// member is the type at key, or nil if that is not known.
func (t *typeSpec) member(key string) *typeSpec {
	if t == nil {
		return nil
	}
	if attribute := t.attribute(key); attribute != nil {
		return attribute.typ
	}
	return t.element
}

func (t *typeSpec) isPrimitive() bool { return t.kind.isPrimitive() }

// same reports whether two types are certainly equal, without a deep comparison.
func (t *typeSpec) same(other *typeSpec) bool {
	return t == other || (other != nil && t.isPrimitive() && t.kind == other.kind)
}

func (k typeKind) isPrimitive() bool { return k == typeString || k == typeNumber || k == typeBool }
func (k typeKind) isSequence() bool  { return k == typeList || k == typeSet || k == typeTuple }
func (k typeKind) isMapping() bool   { return k == typeMap || k == typeObject }

// convertsTo reports whether any value of this kind, other than null, converts to the other.
func (k typeKind) convertsTo(other typeKind) bool {
	if k.isPrimitive() && other.isPrimitive() {
		return k == other || k == typeString || other == typeString
	}
	return k == typeAny || other == typeAny || (k.isSequence() && other.isSequence()) || (k.isMapping() && other.isMapping())
}

func (k typeKind) name() string {
	return [...]string{"any", "string", "number", "bool", "list", "set", "map", "tuple", "object"}[k]
}

// typeKind is what is known of the type of a value that is no choice.
func (v Value) typeKind() typeKind {
	switch v.kind {
	case kindString:
		return typeString
	case kindNumber:
		return typeNumber
	case kindBool:
		return typeBool
	case kindUnknown:
		return v.symbol.kind()
	case kindMap:
		return typeMap
	case kindList:
		if v.flavor == set {
			return typeSet
		}
		return typeList
	}
	return typeAny
}

func typeKindNamed(name string) typeKind {
	for k := typeString; k <= typeObject; k++ {
		if k.name() == name {
			return k
		}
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
	return outside(hcl.ExprAsKeyword(expr))
}
