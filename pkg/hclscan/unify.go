package hclscan

import "slices"

// unsettle forgets that v is a tuple or an object.
func (e *Evaluation) unsettle(v Value) Value {
	if !slices.ContainsFunc(v.options, func(o option) bool { return o.value.isStructural() }) && !v.isStructural() {
		return v
	}
	return e.each(v, func(v Value) Value {
		if !v.isStructural() {
			return v
		}
		n := *v.node
		n.flavor = unsettled
		return Value{&n, v.trail}
	})
}

func (v Value) isStructural() bool { return v.contents != nil && v.flavor == structural && !v.provided }

// flavorFrom is the flavor of a result that is a tuple or an object if its operands are.
func flavorFrom(operands ...Value) flavor {
	for _, v := range operands {
		if !v.isStructural() {
			return unsettled
		}
	}
	return structural
}

// kinds records which types occur among some values.
type kinds [typeObject + 1]bool

// kindsOf looks only at the items that are already computed.
func kindsOf(items []item) (possible, certain kinds) {
	for _, it := range items {
		switch v := it.cell.value; {
		case v.node == nil:
		case v.kind == kindChoice:
			for _, o := range v.options {
				possible[o.value.typeKind()] = true
			}
		default:
			kind := v.typeKind()
			possible[kind], certain[kind] = true, certain[kind] || it.when == always
		}
	}
	return possible, certain
}

// mixStrings reports whether Terraform would turn the values into strings to give them one type.
func (k kinds) mixStrings() bool { return k[typeString] && (k[typeNumber] || k[typeBool]) }

// clash reports whether no type fits all the values.
func (k kinds) clash() bool {
	primitive := k[typeString] || k[typeNumber] || k[typeBool]
	sequence, mapping := k[typeList] || k[typeSet] || k[typeTuple], k[typeMap] || k[typeObject]
	return (primitive && (sequence || mapping)) || (sequence && mapping)
}

// ofOneType converts items as Terraform does when they must share a type. It
// does not look inside them.
func (f *faults) ofOneType(items []item) []item {
	possible, certain := kindsOf(items)
	numberAndBool := certain[typeNumber] && certain[typeBool] && !possible[typeString]
	if f.e.strict && !possible[typeAny] && (certain.clash() || numberAndBool) {
		f.add(always, f.e.fail("no one type fits all the elements"))
	}
	if possible.mixStrings() && !possible.clash() {
		return f.e.asStrings(items)
	}
	return items
}

func (e *Evaluation) asStrings(items []item) []item {
	t := &typeSpec{kind: typeString}
	for i, it := range items {
		items[i] = e.converted(it, t, nil)
	}
	return items
}

// unified spreads items and gives them one type, as a conversion to a list does.
func (f *faults) unified(items []item) []item { return f.spread(f.ofOneType(f.spread(items))) }

// texts spreads items as strings, nulls and unknowns.
func (f *faults) texts(items []item) []item { return f.spread(f.e.asStrings(items)) }
