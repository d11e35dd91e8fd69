package configs

import "github.com/hashicorp/hcl/v2/hclsyntax"

// Type is a variable's type. Package typeexpr would evaluate optional()
// defaults itself, without limits and without a history.
type Type struct {
	Kind       TypeKind
	Element    *Type
	Elements   []*Type
	Attributes []TypeAttribute
}

// TypeKind is a type without its elements or attributes.
type TypeKind uint8

// The kinds of type.
const (
	TypeAny TypeKind = iota
	TypeString
	TypeNumber
	TypeBool
	TypeList
	TypeSet
	TypeMap
	TypeTuple
	TypeObject
)

// TypeAttribute is an attribute of an object type.
type TypeAttribute struct {
	Name     string
	Type     *Type
	Optional bool
	Default  hclsyntax.Expression
}

// Attribute is the object type's attribute of that name, or nil.
func (t *Type) Attribute(name string) *TypeAttribute {
	for i := range t.Attributes {
		if t.Attributes[i].Name == name {
			return &t.Attributes[i]
		}
	}
	return nil
}

// Member is the type at key, or nil if that is not known.
func (t *Type) Member(key string) *Type {
	if t == nil {
		return nil
	}
	if attribute := t.Attribute(key); attribute != nil {
		return attribute.Type
	}
	return t.Element
}

// IsPrimitive reports whether t is string, number or bool.
func (t *Type) IsPrimitive() bool { return t.Kind.IsPrimitive() }

// Same reports whether two types are certainly equal, without a deep comparison.
func (t *Type) Same(other *Type) bool {
	return t == other || (other != nil && t.IsPrimitive() && t.Kind == other.Kind)
}

// IsPrimitive reports whether k is string, number or bool.
func (k TypeKind) IsPrimitive() bool { return k == TypeString || k == TypeNumber || k == TypeBool }

// IsSequence reports whether k is list, set or tuple.
func (k TypeKind) IsSequence() bool { return k == TypeList || k == TypeSet || k == TypeTuple }

// IsMapping reports whether k is map or object.
func (k TypeKind) IsMapping() bool { return k == TypeMap || k == TypeObject }

// ConvertsTo reports whether any value of this kind, other than null, converts to the other.
func (k TypeKind) ConvertsTo(other TypeKind) bool {
	if k.IsPrimitive() && other.IsPrimitive() {
		return k == other || k == TypeString || other == TypeString
	}
	return k == TypeAny || other == TypeAny || (k.IsSequence() && other.IsSequence()) || (k.IsMapping() && other.IsMapping())
}

// Name is the kind's keyword in Terraform.
func (k TypeKind) Name() string {
	return [...]string{"any", "string", "number", "bool", "list", "set", "map", "tuple", "object"}[k]
}

func typeKindNamed(name string) TypeKind {
	for k := TypeString; k <= TypeObject; k++ {
		if k.Name() == name {
			return k
		}
	}
	return TypeAny
}

// ParseType reads a type, old quoted names included. What it does not
// understand is any, which converts nothing.
func ParseType(expr hclsyntax.Expression) *Type {
	if parens, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return ParseType(parens.Expression)
	}
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) != 1 {
		if kind := typeKindNamed(NameOf(expr)); kind < TypeTuple {
			return &Type{Kind: kind, Element: &Type{}}
		}
		return &Type{}
	}
	t := &Type{Kind: typeKindNamed(call.Name)}
	tuple, isTuple := call.Args[0].(*hclsyntax.TupleConsExpr)
	object, isObject := call.Args[0].(*hclsyntax.ObjectConsExpr)
	switch {
	case t.Kind == TypeList || t.Kind == TypeSet || t.Kind == TypeMap:
		t.Element = ParseType(call.Args[0])
	case t.Kind == TypeTuple && isTuple:
		for _, element := range tuple.Exprs {
			t.Elements = append(t.Elements, ParseType(element))
		}
	case t.Kind == TypeObject && isObject:
		for _, entry := range object.Items {
			t.Attributes = append(t.Attributes, parseTypeAttribute(entry))
		}
	default:
		t.Kind = TypeAny
	}
	return t
}

func parseTypeAttribute(entry hclsyntax.ObjectConsItem) TypeAttribute {
	attribute, expr := TypeAttribute{Name: NameOf(entry.KeyExpr)}, entry.ValueExpr
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" && len(call.Args) > 0 {
		attribute.Optional, expr = true, call.Args[0]
		if len(call.Args) > 1 {
			attribute.Default = call.Args[1]
		}
	}
	attribute.Type = ParseType(expr)
	return attribute
}
