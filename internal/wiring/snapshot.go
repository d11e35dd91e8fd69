package wiring

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func (b *builder) recorded(r *hclscan.Resource) *tfjson.Resource {
	if b.Snapshot == nil {
		return nil
	}
	return b.Snapshot.Resource(r.Address())
}

// existing is the resource's object if it exists and is to stay.
func (b *builder) existing(r *hclscan.Resource) *tfjson.Resource {
	record, ok := b.staying[r]
	if ok || b.Snapshot == nil {
		return record
	}
	record = b.recorded(r)
	if record != nil && record.Action != tfjson.Keep && record.Action != tfjson.Update {
		record = nil
	}
	if record != nil && r.IsData() && !b.Snapshot.Plan {
		// Terraform reads a data source again once what it waits for is made.
		if slices.ContainsFunc(r.Prerequisites(), b.isAbsent) || b.isOutdated(r.Body(), record.Before.Attribute) {
			record = nil
		}
	}
	if source := b.Catalog.Source(typeName(r)); record != nil && source != nil && b.isReplaced(r, record, source.ReplacedBy) {
		record = nil
	}
	b.staying[r] = record
	return record
}

// isAbsent reports whether the snapshot shows that a resource is yet to be made.
func (b *builder) isAbsent(r *hclscan.Resource) bool {
	return b.Snapshot != nil && b.existing(r) == nil && (b.recorded(r) != nil || r.HasPlainAddress())
}

// isReplaced reports whether the configuration has changed, since the state was
// written, an argument that forces a new object. A plan says so itself.
func (b *builder) isReplaced(r *hclscan.Resource, record *tfjson.Resource, arguments map[string]string) bool {
	if b.Snapshot.Plan {
		return false
	}
	for name, fallback := range arguments {
		before, recorded := record.Before.Attribute(name)
		fact := model.Fact(b.e.Alternatives(r.Argument(name)))
		now, single := fact.Only(model.Anywhere())
		if fact.IsUnset() {
			now.Text, single = fallback, fallback != ""
		}
		if !recorded || !single || now.Reason != "" || r.Ignores(name) {
			continue
		}
		was := textOf(before)
		if was == "" {
			was = fallback
		}
		if in := b.instances[guidIn(now.Text)]; !hclscan.IsLiteral(guidIn(now.Text)) {
			if in != nil && in.New {
				return true
			}
		} else if was != "" && guidIn(was) != guidIn(now.Text) {
			return true
		}
	}
	return false
}

// isOutdated reports whether a data source's arguments are not those that its
// recorded result was read with.
func (b *builder) isOutdated(arguments hclscan.Field, recorded func(name string) (cty.Value, bool)) bool {
	return slices.ContainsFunc(arguments.Names(), func(name string) bool {
		was, ok := recorded(name)
		switch {
		case !ok || !was.IsKnown():
			return false
		case was.IsNull() || was.Type() == cty.String:
			return !slices.ContainsFunc(arguments.Get(name).Alternatives(), func(a hclscan.Alternative) bool { return b.mayStillBe(a, textOf(was)) })
		case was.Type().IsObjectType():
			entries := was.AsValueMap()
			return b.isOutdated(arguments.Get(name), func(name string) (cty.Value, bool) {
				v, ok := entries[name]
				return v, ok
			})
		}
		return false
	})
}

// mayStillBe reports whether a value may be the text that a state has for it.
func (b *builder) mayStillBe(a hclscan.Alternative, was string) bool {
	if from := a.Trace().Resource; from != nil && b.isAbsent(from) {
		return false
	}
	return a.Kind != hclscan.Text || a.Reason != "" || guidIn(a.Text) == guidIn(was)
}

// guidIn makes a GUID and its CRN compare equal, as the provider does.
func guidIn(text string) string {
	if crn, ok := ibm.ParseCRN(text); ok {
		return crn.Instance
	}
	return text
}

func textOf(v cty.Value) string {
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

// storedCty is what an attribute will hold, as far as the snapshot knows.
func (b *builder) storedCty(r *hclscan.Resource, name string) (cty.Value, bool) {
	record := b.recorded(r)
	// A state says nothing of the object, or the result, that takes the old one's place.
	if record == nil || (!b.Snapshot.Plan && b.existing(r) == nil) {
		return cty.NilVal, false
	}
	v, ok := record.After.Attribute(name)
	if !ok && b.existing(r) != nil {
		v, ok = record.Before.Attribute(name)
	}
	return v, ok && v.IsKnown() && !v.IsNull()
}

func (b *builder) stored(r *hclscan.Resource, name string) (hclscan.Value, bool) {
	if v, ok := b.storedCty(r, name); ok {
		return b.e.Known(v), true
	}
	return hclscan.Value{}, false
}

// storedCRN is the CRN of an instance or a key that exists and is to stay.
func (b *builder) storedCRN(r *hclscan.Resource) (ibm.CRN, bool) {
	if record := b.existing(r); record != nil {
		return crnIn(record.Before)
	}
	return ibm.CRN{}, false
}

func (b *builder) storedID(r *hclscan.Resource, attribute string) string {
	if record := b.existing(r); record != nil {
		if v, _ := record.Before.Attribute(attribute); ibm.IsUUID(textOf(v)) {
			return textOf(v)
		}
	}
	return ""
}

func crnIn(object tfjson.Object) (ibm.CRN, bool) {
	for _, name := range []string{"crn", "id", "resource_crn"} {
		v, _ := object.Attribute(name)
		if crn, ok := ibm.ParseCRN(textOf(v)); ok && ibm.IsUUID(crn.Instance) {
			return crn, true
		}
	}
	return ibm.CRN{}, false
}

// storedKeys is the list that a data source has read. It registers each key.
func (b *builder) storedKeys(r *hclscan.Resource) (hclscan.Value, bool) {
	list, ok := b.storedCty(r, "keys")
	if !ok || !list.Type().IsTupleType() {
		return hclscan.Value{}, false
	}
	for _, element := range list.AsValueSlice() {
		for _, text := range textsAt(element, "crn") {
			if crn, ok := ibm.ParseCRN(text); ok {
				if _, key := b.register(crn); key != nil && !key.IsManaged() {
					key.Standard = model.Known(strings.Join(textsAt(element, "standard_key"), ""))
				}
			}
		}
	}
	return b.e.Known(list), true
}

// textsAt collects the texts at a path, through any lists on the way.
func textsAt(v cty.Value, path ...string) []string {
	switch {
	case v == cty.NilVal || !v.IsKnown() || v.IsNull():
		return nil
	case v.Type().IsTupleType():
		var texts []string
		for _, element := range v.AsValueSlice() {
			texts = append(texts, textsAt(element, path...)...)
		}
		return texts
	case len(path) == 0 && textOf(v) != "":
		return []string{textOf(v)}
	case len(path) > 0 && v.Type().IsObjectType() && v.Type().HasAttribute(path[0]):
		return textsAt(v.GetAttr(path[0]), path[1:]...)
	}
	return nil
}

// body is a resource's arguments, with a plan's values where they are not known.
func (b *builder) body(r *hclscan.Resource) hclscan.Field {
	body := r.Body()
	record := b.recorded(r)
	if record == nil || !b.Snapshot.Plan {
		return body
	}
	return body.Planned(record.After.Attribute)
}

// learnSnapshot registers the instances and keys that exist, so that their IDs
// are known for what they are wherever they turn up.
func (b *builder) learnSnapshot() {
	if b.Snapshot == nil {
		return
	}
	for _, record := range b.Snapshot.Resources {
		source := b.Catalog.Source(record.Type)
		if source != nil && !record.Data && b.Snapshot.Plan && (record.Action == tfjson.Delete || record.Action == tfjson.Replace) {
			b.markRemoved(record, source)
		}
	}
	for r := range b.e.Resources(func(typ string, data bool) bool { return b.Catalog.Source(catalog.TypeName(typ, data)) != nil }) {
		switch source := b.Catalog.Source(typeName(r)); {
		case source.Is == catalog.IsInstance:
			b.instancesOf(r, source)
		case source.Is == catalog.IsKey && !r.IsData():
			b.keysOf(r, source)
		}
	}
}

// markRemoved records that a plan destroys or replaces an instance or a key.
func (b *builder) markRemoved(record *tfjson.Resource, source *catalog.Source) {
	crn, ok := crnIn(record.Before)
	if !ok {
		return
	}
	action := model.Replaced
	if record.Action == tfjson.Delete {
		action = model.Destroyed
	}
	switch in, key := b.register(crn); {
	case source.Is == catalog.IsInstance:
		in.Planned, in.Label = action, record.Block
	case source.Is == catalog.IsKey && key != nil:
		key.Planned, key.Label, b.removedKeys[record.Address] = action, record.Block, key
	}
}
