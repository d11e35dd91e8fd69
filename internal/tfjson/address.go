package tfjson

import (
	"encoding/json"
	"strconv"
	"strings"

	terraformjson "github.com/hashicorp/terraform-json"
)

// modulePath is the start of the addresses in one module instance, with and without instance keys.
// Each is empty for the root, and otherwise ends in a dot.
type modulePath struct {
	address, block string
}

// parseModulePath reads an address such as module.a["k"].module.b[0].
func parseModulePath(text string) (modulePath, error) {
	var address, block strings.Builder
	for text != "" {
		rest, ok := strings.CutPrefix(text, "module.")
		end := strings.IndexAny(rest, ".[")
		if end < 0 {
			end = len(rest)
		}
		if !ok || end == 0 {
			return modulePath{}, errAddress
		}
		call := "module." + rest[:end]

		key, rest, err := cutKey(rest[end:])
		if err != nil {
			return modulePath{}, err
		}
		if text, ok = strings.CutPrefix(rest, "."); ok == (text == "") {
			return modulePath{}, errAddress // a dot must come between two steps, and only there
		}
		address.WriteString(call + key + ".")
		block.WriteString(call + ".")
	}
	return modulePath{address.String(), block.String()}, nil
}

// cutKey splits off a leading instance key, if there is one, and respells it as Go would.
func cutKey(text string) (key, rest string, err error) {
	rest, ok := strings.CutPrefix(text, "[")
	if !ok {
		return "", text, nil
	}
	if !strings.HasPrefix(rest, `"`) {
		digits, rest, ok := strings.Cut(rest, "]")
		if !ok {
			return "", "", errAddress
		}
		key, err = numberKey(digits)
		return key, rest, err
	}

	// HCL's backslash escapes are a subset of Go's. Beyond them, it doubles the mark that opens a template.
	quoted, err := strconv.QuotedPrefix(rest)
	if err != nil {
		return "", "", errAddress
	}
	name, err := strconv.Unquote(quoted)
	rest, ok = strings.CutPrefix(rest[len(quoted):], "]")
	if err != nil || !ok {
		return "", "", errAddress
	}
	name = strings.ReplaceAll(name, "$${", "${")
	name = strings.ReplaceAll(name, "%%{", "%{")
	return stringKey(name), rest, nil
}

// jsonKey spells an instance key that is given as a JSON number or string, or not at all.
func jsonKey(index json.RawMessage) (string, error) {
	if isNull(index) {
		return "", nil
	}
	if index[0] != '"' {
		return numberKey(string(index))
	}
	var name string
	if json.Unmarshal(index, &name) != nil {
		return "", errAddress
	}
	return stringKey(name), nil
}

func numberKey(digits string) (string, error) {
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return "", errAddress
	}
	return "[" + strconv.FormatUint(n, 10) + "]", nil
}

func stringKey(name string) string {
	return "[" + strconv.Quote(name) + "]"
}

// header names a resource within its module. All three formats spell it alike.
type header struct {
	Mode terraformjson.ResourceMode `json:"mode"`
	Type string                     `json:"type"`
	Name string                     `json:"name"`
}

// instance builds the address from its parts. The ready-made one in `show -json` quotes keys
// differently, and in early formats lacks the module and the key.
func (h header) instance(module modulePath, index json.RawMessage) (*Resource, error) {
	data := h.Mode == terraformjson.DataResourceMode
	if h.Type == "" || h.Name == "" {
		return nil, errAddress
	}
	key, err := jsonKey(index)
	if err != nil {
		return nil, err
	}
	name := h.Type + "." + h.Name
	if data {
		name = "data." + name
	}
	return &Resource{Address: module.address + name + key, Block: module.block + name, Type: h.Type, Data: data}, nil
}

// persists is false for ephemeral resources, which leave no object behind.
func (h header) persists() bool {
	return h.Mode == terraformjson.ManagedResourceMode || h.Mode == terraformjson.DataResourceMode
}
