package tfjson

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Past these limits a value is unknown. Comparing deep values and printing huge numbers take
// time out of all proportion to their size in JSON. Every float64 is within them.
const (
	maxDepth    = 64
	maxDigits   = 400
	maxExponent = 400
)

// tree is JSON of any shape: nil, bool, string, json.Number, []tree or map[string]tree.
type tree = any

// decodeTree decodes a part of a document that is known to be valid. A part that is absent gives nil.
func decodeTree(raw json.RawMessage) tree {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value tree
	if decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

// convert builds a value, with unknowns where the parallel tree has true.
func convert(value, unknown tree, depth int) cty.Value {
	if unknown == true || depth > maxDepth {
		return cty.DynamicVal
	}
	switch value := value.(type) {
	case bool:
		return cty.BoolVal(value)
	case string:
		return cty.StringVal(value)
	case json.Number:
		return convertNumber(string(value))
	case []tree:
		marks, _ := unknown.([]tree)
		elements := make([]cty.Value, len(value))
		for i, element := range value {
			var mark tree
			if i < len(marks) {
				mark = marks[i]
			}
			elements[i] = convert(element, mark, depth+1)
		}
		return cty.TupleVal(elements)
	case map[string]tree:
		marks, _ := unknown.(map[string]tree)
		attributes := make(map[string]cty.Value, len(value))
		// A plan leaves an unknown attribute out of the values altogether.
		for name, mark := range marks {
			if _, found := value[name]; !found && marksUnknown(mark) {
				attributes[name] = cty.DynamicVal
			}
		}
		for name, attribute := range value {
			attributes[name] = convert(attribute, marks[name], depth+1)
		}
		return cty.ObjectVal(attributes)
	}
	if marksUnknown(unknown) {
		return cty.DynamicVal
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// marksUnknown reports whether there is a true anywhere in the tree.
func marksUnknown(unknown tree) bool {
	switch unknown := unknown.(type) {
	case bool:
		return unknown
	case []tree:
		return slices.ContainsFunc(unknown, marksUnknown)
	case map[string]tree:
		for _, mark := range unknown {
			if marksUnknown(mark) {
				return true
			}
		}
	}
	return false
}

func convertNumber(text string) cty.Value {
	if len(text) > maxDigits {
		return cty.DynamicVal
	}
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, err := strconv.Atoi(text[i+1:])
		if err != nil || exponent > maxExponent || exponent < -maxExponent {
			return cty.DynamicVal
		}
	}
	number, err := cty.ParseNumberVal(text)
	if err != nil {
		return cty.DynamicVal
	}
	return number
}

// unwrap removes the {"value": …, "type": …} that a state file puts around a dynamically typed attribute.
// Without the schema only its shape gives it away. Nested blocks often have just those two names,
// so this is for whole attributes only.
func unwrap(attribute tree) tree {
	wrapper, _ := attribute.(map[string]tree)
	value, found := wrapper["value"]
	if found && len(wrapper) == 2 && isType(wrapper["type"]) {
		return value
	}
	return attribute
}

// isType reports whether the tree starts as cty writes a type.
func isType(t tree) bool {
	if compound, ok := t.([]tree); ok && len(compound) >= 2 {
		kind, _ := compound[0].(string)
		return slices.Contains([]string{"list", "set", "map", "tuple", "object"}, kind)
	}
	name, _ := t.(string)
	return slices.Contains([]string{"string", "number", "bool", "dynamic"}, name)
}
