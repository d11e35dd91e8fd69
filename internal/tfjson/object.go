package tfjson

import (
	"encoding/json"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// Object holds the attributes of one resource instance, as JSON until they are asked for.
// It is cheap to copy and safe for concurrent use. The zero Object has no attributes.
type Object struct {
	fields *fields
}

type fields struct {
	values  json.RawMessage
	unknown json.RawMessage // shaped like values, with true where only apply can tell
	stored  bool            // from a state file, which wraps dynamically typed attributes

	once          sync.Once
	valueByName   map[string]json.RawMessage
	unknownByName map[string]json.RawMessage
}

// storedObject holds attributes from a state file.
func storedObject(values json.RawMessage) Object {
	return Object{&fields{values: values, stored: true}}
}

// shownObject holds attributes from `show -json`.
func shownObject(values, unknown json.RawMessage) Object {
	return Object{&fields{values: values, unknown: unknown}}
}

// Attribute returns the value of a top-level attribute, and whether the object has it.
//
// The JSON carries no schema, so maps and blocks come as objects, lists and sets as tuples, and a
// null has no type. What is known only after apply is [cty.DynamicVal], at any depth. So is a
// number or a nesting too absurd to compute with. Sensitive values are not marked.
func (o Object) Attribute(name string) (cty.Value, bool) {
	f := o.fields
	if f == nil {
		return cty.NilVal, false
	}
	if string(f.unknown) == "true" {
		return cty.DynamicVal, true
	}
	f.once.Do(func() {
		f.valueByName, f.unknownByName = members(f.values), members(f.unknown)
	})

	raw, found := f.valueByName[name]
	unknown := decodeTree(f.unknownByName[name])
	if !found && !marksUnknown(unknown) {
		return cty.NilVal, false
	}
	value := decodeTree(raw)
	if f.stored {
		value = unwrap(value)
	}
	return convert(value, unknown, 0), true
}

// members splits a JSON object. Anything else has no members.
func members(raw json.RawMessage) map[string]json.RawMessage {
	var byName map[string]json.RawMessage
	if json.Unmarshal(raw, &byName) != nil {
		return nil
	}
	return byName
}

func isNull(raw json.RawMessage) bool {
	return len(raw) == 0 || string(raw) == "null"
}
