package tfjson

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Text spells a known string or bool, and is empty for any other value.
func Text(v cty.Value) string {
	switch {
	case v == cty.NilVal || !v.IsKnown() || v.IsNull():
		return ""
	case v.Type() == cty.String:
		return strings.ToValidUTF8(v.AsString(), "?")
	case v.Type() == cty.Bool && v.True():
		return "true"
	case v.Type() == cty.Bool:
		return "false"
	}
	return ""
}

// TextsAt collects the texts at a path, through any lists on the way.
func TextsAt(v cty.Value, path ...string) []string {
	var texts []string
	for _, inner := range ValuesAt(v, path...) {
		if text := Text(inner); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// ValuesAt collects the known values at a path, and takes every list apart.
func ValuesAt(v cty.Value, path ...string) []cty.Value {
	switch {
	case v == cty.NilVal || !v.IsKnown() || v.IsNull():
		return nil
	case v.Type().IsTupleType():
		var values []cty.Value
		for _, element := range v.AsValueSlice() {
			values = append(values, ValuesAt(element, path...)...)
		}
		return values
	case len(path) == 0:
		return []cty.Value{v}
	case v.Type().IsObjectType() && v.Type().HasAttribute(path[0]):
		return ValuesAt(v.GetAttr(path[0]), path[1:]...)
	}
	return nil
}

// TextsAt collects the texts at a dotted path.
func (o Object) TextsAt(path string) []string {
	steps := strings.Split(path, ".")
	v, _ := o.Attribute(steps[0])
	return TextsAt(v, steps[1:]...)
}

// IsTrue reports whether any value at a dotted path is true.
func (o Object) IsTrue(path string) bool {
	return path != "" && slices.Contains(o.TextsAt(path), "true")
}

// Block gives the text of each argument of a resource, or of a block in it, in a plan or a state.
type Block func(argument string) string

// Blocks lists the blocks at a path. With no steps, the object itself is the one block.
func (o Object) Blocks(path []string) []Block {
	if len(path) == 0 {
		return []Block{func(name string) string {
			v, _ := o.Attribute(name)
			return Text(v)
		}}
	}
	var blocks []Block
	v, _ := o.Attribute(path[0])
	for _, inner := range ValuesAt(fromJSONText(v), path[1:]...) {
		blocks = append(blocks, func(name string) string { return Text(append(ValuesAt(inner, name), cty.NilVal)[0]) })
	}
	return blocks
}

// fromJSONText opens an argument such as parameters_json. It leaves any other as it is.
func fromJSONText(v cty.Value) cty.Value {
	var entries map[string]json.RawMessage
	if json.Unmarshal([]byte(Text(v)), &entries) != nil {
		return v
	}
	attributes := map[string]cty.Value{}
	for name, raw := range entries {
		var text string
		if json.Unmarshal(raw, &text) == nil {
			attributes[name] = cty.StringVal(text)
		}
	}
	return cty.ObjectVal(attributes)
}
