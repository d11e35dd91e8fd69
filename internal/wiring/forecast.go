package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
)

// forecast gives a state's objects the actions that a plan would, as far as the
// deletion of keys goes. A key goes only if that is certain, and a user of it
// stays only if that is.
func (b *builder) forecast(state []*tfjson.Resource) []*tfjson.Resource {
	replaced := map[string]bool{}
	for _, key := range b.ids.keys {
		if key.Replaces != nil {
			replaced[key.Replaces.ID] = true
		}
	}
	var objects []*tfjson.Resource
	going := map[string]bool{}
	for _, record := range state {
		object := *record
		switch source := b.catalog.Source(record.Type); {
		case record.Data || record.Action == tfjson.Forget:
		case source == nil || source.Is != catalog.IsKey:
			if b.e.LacksBlock(record.Block) {
				object.Action = tfjson.Delete
			}
		case b.e.LacksBlock(record.Block):
			object.Action, going[keyIDOf(record)] = tfjson.Delete, true
		case record.Action == tfjson.Replace || replaced[keyIDOf(record)]:
			object.Action, going[keyIDOf(record)] = tfjson.Replace, true
		}
		objects = append(objects, &object)
	}
	staying := map[*tfjson.Resource]bool{}
	for _, u := range b.model.Uses {
		if keepsItsKey(u) {
			staying[b.resources.recorded(u.Resource)] = true
		}
	}
	for i, object := range objects {
		if object.Action == tfjson.Keep && !staying[state[i]] && b.usesAny(object, going) {
			object.Action = tfjson.Replace
		}
	}
	return objects
}

// keyIDOf decodes the record, which is too slow to do for every object of a large state.
func keyIDOf(record *tfjson.Resource) string {
	crn, _ := crnIn(record.Before)
	return normal(crn.Resource)
}

// keepsItsKey reports whether a consumer exists, and is certainly not replaced for a change of key.
func keepsItsKey(u *model.Use) bool {
	change, given := u.Change, u.Key.Given()
	switch {
	case change == nil || change.Spec == nil || !u.When.Certain():
		return false
	case change.Accepted:
		return true
	case len(given) == 0:
		return change.Reaction(model.Removed) != catalog.Replaces
	}
	return change.Reaction(model.Changed) != catalog.Replaces ||
		!slices.ContainsFunc(given, func(c *model.Candidate) bool { return c.Key.Same(change.Key) != model.Yes })
}

func (b *builder) usesAny(record *tfjson.Resource, keyIDs map[string]bool) bool {
	for _, spec := range b.catalog.ChangesOf(record.Type) {
		for _, name := range spec.Arguments {
			before, _ := record.Before.Attribute(name)
			if slices.ContainsFunc(uuidsIn(before), func(id string) bool { return keyIDs[id] }) {
				return true
			}
		}
	}
	return false
}
