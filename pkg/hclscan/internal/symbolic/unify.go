package symbolic

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Unsettle marks a tuple or an object as FlavorUnsettled. It is for places such as a conditional, where
// Terraform may convert it to a list or a map to match another value.
func (cx *Context) Unsettle(v Value) Value {
	if !slices.ContainsFunc(v.Options, func(o Option) bool { return o.Value.isStructural() }) && !v.isStructural() {
		return v
	}
	return cx.Map(v, func(v Value) Value {
		if !v.isStructural() {
			return v
		}
		n := *v.Node
		n.Flavor = FlavorUnsettled
		return Value{&n, v.Trail}
	})
}

func (v Value) isStructural() bool {
	return v.Contents != nil && v.Flavor == FlavorStructural && !v.Provided
}

// FlavorFrom is the flavor of a result that is a tuple or an object if its operands are.
func FlavorFrom(operands ...Value) Flavor {
	for _, v := range operands {
		if !v.isStructural() {
			return FlavorUnsettled
		}
	}
	return FlavorStructural
}

// kinds records which types occur among some values.
type kinds [configs.TypeObject + 1]bool

// kindsOf looks only at the items that are already computed.
func kindsOf(items []Item) (possible, certain kinds) {
	for _, it := range items {
		switch v := it.Lazy.Value; {
		case v.Node == nil:
		case v.Kind == KindChoice:
			for _, o := range v.Options {
				possible[o.Value.TypeKind()] = true
			}
		default:
			kind := v.TypeKind()
			possible[kind], certain[kind] = true, certain[kind] || it.When == logic.Always
		}
	}
	return possible, certain
}

// mixStrings reports whether Terraform would turn the values into strings to give them one type.
func (k kinds) mixStrings() bool {
	return k[configs.TypeString] && (k[configs.TypeNumber] || k[configs.TypeBool])
}

// clash reports whether no type fits all the values.
func (k kinds) clash() bool {
	primitive := k[configs.TypeString] || k[configs.TypeNumber] || k[configs.TypeBool]
	sequence, mapping := k[configs.TypeList] || k[configs.TypeSet] || k[configs.TypeTuple], k[configs.TypeMap] || k[configs.TypeObject]
	return (primitive && (sequence || mapping)) || (sequence && mapping)
}

// OfOneType converts items as Terraform does when they must share a type. It
// does not look inside them.
func (f *FailureSet) OfOneType(items []Item) []Item {
	possible, certain := kindsOf(items)
	numberAndBool := certain[configs.TypeNumber] && certain[configs.TypeBool] && !possible[configs.TypeString]
	if f.Context.InTry && !possible[configs.TypeAny] && (certain.clash() || numberAndBool) {
		f.Add(logic.Always, f.Context.Fail("no one type fits all the elements"))
	}
	if possible.mixStrings() && !possible.clash() {
		return f.Context.asStrings(items)
	}
	return items
}

func (cx *Context) asStrings(items []Item) []Item {
	t := &configs.Type{Kind: configs.TypeString}
	for i, it := range items {
		items[i] = cx.converted(it, t, nil)
	}
	return items
}

// Unified gives items one type, as a conversion to a list does, and each alternative an item of its own.
func (f *FailureSet) Unified(items []Item) []Item { return f.Spread(f.OfOneType(f.Spread(items))) }

// Texts converts items to strings, and gives each alternative an item of its own. Nulls and unknowns
// remain.
func (f *FailureSet) Texts(items []Item) []Item { return f.Spread(f.Context.asStrings(items)) }
