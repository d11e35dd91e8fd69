package tfjson

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	terraformjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
)

// modulePath is the start of the addresses in one module instance, with and without instance keys.
// Each is empty for the root, and otherwise ends in a dot.
type modulePath struct {
	address, block string
}

// parseModulePath reads an address such as module.a["k"].module.b[0].
func parseModulePath(text string) (modulePath, error) {
	if text == "" {
		return modulePath{}, nil
	}
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return modulePath{}, errAddress
	}
	var address, block strings.Builder
	for len(steps) > 0 {
		if len(steps) < 2 || stepName(steps[0]) != "module" || stepName(steps[1]) == "" {
			return modulePath{}, errAddress
		}
		call, key := "module."+stepName(steps[1]), ""
		if steps = steps[2:]; len(steps) > 0 {
			if index, ok := steps[0].(hcl.TraverseIndex); ok {
				var err error
				if key, err = indexKey(index.Key); err != nil {
					return modulePath{}, err
				}
				steps = steps[1:]
			}
		}
		address.WriteString(call + key + ".")
		block.WriteString(call + ".")
	}
	return modulePath{address.String(), block.String()}, nil
}

// stepName is empty for an index.
func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	}
	return ""
}

// indexKey spells an instance key as Go would.
func indexKey(key cty.Value) (string, error) {
	if key.Type() == cty.String {
		return stringKey(key.AsString()), nil
	}
	var n uint64
	if gocty.FromCtyValue(key, &n) != nil {
		return "", errAddress
	}
	return numberKey(strconv.FormatUint(n, 10))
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
