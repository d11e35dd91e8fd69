package wiring

import (
	"encoding/json"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// change reads what a consumer that is to stay uses now.
func (cr *consumerReader) change(u *model.Use, path []string) *model.Change {
	record := cr.resources.existing(u.Resource)
	if record == nil || u.Consumer.Key == nil || cr.resources.isReplaced(u.Resource, record, u.Consumer.ReplacedBy) {
		return nil
	}
	read := func(object tfjson.Object, spec *catalog.Argument) []string {
		var texts []string
		for _, name := range append([]string{spec.Name}, spec.Also...) {
			steps := append(slices.Clip(path), name)
			v, _ := object.Attribute(steps[0])
			texts = append(texts, textsAt(fromJSONText(v, len(steps) > 1), steps[1:]...)...)
		}
		return texts
	}
	c := &model.Change{Accepted: u.Resource.Ignores(u.Consumer.Key.Name)}
	if u.Consumer.Instance != nil {
		for _, text := range read(record.Before, u.Consumer.Instance) {
			c.Instance = cr.ids.instanceIn(hclscan.Alternative{Text: text})
		}
	}
	after := read(record.After, u.Consumer.Key)
	for _, text := range read(record.Before, u.Consumer.Key) {
		key := cr.ids.keys[normal(text)]
		if crn, ok := ibm.ParseCRN(text); ok {
			_, key = cr.ids.register(crn)
		} else if key == nil {
			key = cr.ids.keyIn(c.Instance, text)
		}
		// Of several blocks, the one that matters is the one whose key is going.
		if c.Key == nil || (key != nil && key.Planned != model.Kept) {
			c.Key, c.Stays = key, slices.Contains(after, text)
		}
	}
	return c
}

// fromJSONText opens an argument such as parameters_json, if a map is expected.
func fromJSONText(v cty.Value, wantsMap bool) cty.Value {
	var entries map[string]json.RawMessage
	if !wantsMap || json.Unmarshal([]byte(textOf(v)), &entries) != nil {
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
