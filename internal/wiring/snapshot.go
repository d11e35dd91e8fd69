package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func (rr *resourceReader) recorded(r *hclscan.Resource) *tfjson.Resource {
	if rr.snapshot == nil {
		return nil
	}
	if record := rr.snapshot.Resource(r.Address()); record != nil || rr.snapshot.Plan {
		return record
	}
	// When count is added or removed, Terraform moves the object by itself.
	if plain, isFirst := strings.CutSuffix(r.Address(), "[0]"); isFirst {
		return rr.snapshot.Resource(plain)
	}
	return rr.snapshot.Resource(r.Address() + "[0]")
}

// recordedOrAlike also answers for a description's policy, whose address is not the
// real module's: any policy of that call stands for it, if apply does the same to all.
func (rr *resourceReader) recordedOrAlike(r *hclscan.Resource) *tfjson.Resource {
	record := rr.recorded(r)
	call, _ := r.DescribedCall()
	if record != nil || call == "" || model.TypeName(r) != catalog.Policies().Type {
		return record
	}
	for _, other := range rr.snapshot.Resources {
		if other.Type != r.Type() || other.Data || !strings.HasPrefix(other.Block, call+".") {
			continue
		}
		if record != nil && record.Action != other.Action {
			return nil
		}
		record = other
	}
	return record
}

// existing is the resource's object if it exists and is to stay.
func (rr *resourceReader) existing(r *hclscan.Resource) *tfjson.Resource {
	record, ok := rr.staying[r]
	if ok || rr.snapshot == nil {
		return record
	}
	record = rr.recordedOrAlike(r)
	if record != nil && record.Action != tfjson.Keep && record.Action != tfjson.Update {
		record = nil
	}
	if record != nil && r.IsData() && !rr.snapshot.Plan {
		// Terraform reads a data source again once what it waits for is made.
		if slices.ContainsFunc(r.Prerequisites(), rr.isAbsent) || rr.isOutdated(r.Body(), record.Before.Attribute) {
			record = nil
		}
	}
	if record != nil && rr.replacedFor(r, record, rr.catalog.ReplacingArguments(model.TypeName(r))) != nil {
		record = nil
	}
	rr.staying[r] = record
	return record
}

// isApplied reports whether a resource exists, and the next apply will not create it anew.
func (rr *resourceReader) isApplied(r *hclscan.Resource) bool {
	record := rr.recorded(r)
	return rr.existing(r) != nil || record != nil && record.Action == tfjson.Delete
}

// isAbsent reports whether the snapshot shows that a resource is yet to be made.
func (rr *resourceReader) isAbsent(r *hclscan.Resource) bool {
	return rr.snapshot != nil && rr.existing(r) == nil && (rr.recordedOrAlike(r) != nil || r.HasPlainAddress())
}

// replacedFor lists those of some arguments that force a new object, and have
// changed since the state was written. A plan says so itself.
func (rr *resourceReader) replacedFor(r *hclscan.Resource, record *tfjson.Resource, arguments map[string]string) []string {
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if rr.snapshot.Plan {
			if slices.Contains(record.ReplacedFor, name) {
				changed = append(changed, name)
			}
			continue
		}
		fallback := arguments[name]
		mayBeEmpty := slices.ContainsFunc(rr.catalog.SettingsOf(model.TypeName(r)), func(s *catalog.Settings) bool { return slices.Contains(s.MayBeEmpty, name) })
		before, recorded := record.Before.Attribute(name)
		fact := model.Fact(rr.e.Alternatives(r.Argument(name)))
		now, single := fact.Only(model.Anywhere())
		// A description leaves out arguments that the real module may set.
		if described, _ := r.DescribedCall(); fact.IsUnset() && described == "" {
			// A variable that is null here may have a value at apply.
			now.Text, single = fallback, fallback != "" || mayBeEmpty && !r.Body().Get(name).IsWritten()
		} else if fact.IsUnset() {
			continue
		}
		if !recorded || !single || now.Reason != "" || r.Ignores(name) {
			continue
		}
		was := tfjson.Text(before)
		if was == "" {
			was = fallback
		}
		if in := rr.ids.instances[guidIn(now.Text)]; !hclscan.IsLiteral(guidIn(now.Text)) {
			if in != nil && in.New {
				changed = append(changed, name)
			}
		} else if (was != "" || mayBeEmpty) && guidIn(was) != guidIn(now.Text) {
			changed = append(changed, name)
		}
	}
	return changed
}

// isOutdated reports whether a data source's arguments are not those that its
// recorded result was read with.
func (rr *resourceReader) isOutdated(arguments hclscan.Field, recorded func(name string) (cty.Value, bool)) bool {
	return slices.ContainsFunc(arguments.Names(), func(name string) bool {
		was, ok := recorded(name)
		switch {
		case !ok || !was.IsKnown():
			return false
		case was.IsNull() || was.Type() == cty.String:
			return !slices.ContainsFunc(arguments.Get(name).Alternatives(), func(a hclscan.Alternative) bool { return rr.mayStillBe(a, tfjson.Text(was)) })
		case was.Type().IsObjectType():
			entries := was.AsValueMap()
			return rr.isOutdated(arguments.Get(name), func(name string) (cty.Value, bool) {
				v, ok := entries[name]
				return v, ok
			})
		}
		return false
	})
}

// mayStillBe reports whether a value may be the text that a state has for it.
func (rr *resourceReader) mayStillBe(a hclscan.Alternative, was string) bool {
	if from := a.Trace().Resource; from != nil && rr.isAbsent(from) {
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

// storedCty is what an attribute will hold, as far as the snapshot knows.
func (rr *resourceReader) storedCty(r *hclscan.Resource, name string) (cty.Value, bool) {
	record := rr.recorded(r)
	// A state says nothing of the object, or the result, that takes the old one's place.
	if record == nil || (!rr.snapshot.Plan && rr.existing(r) == nil) {
		return cty.NilVal, false
	}
	v, ok := record.After.Attribute(name)
	if !ok && rr.existing(r) != nil {
		v, ok = record.Before.Attribute(name)
	}
	return v, ok && v.IsKnown() && !v.IsNull()
}

func (rr *resourceReader) stored(r *hclscan.Resource, name string) (hclscan.Value, bool) {
	if v, ok := rr.storedCty(r, name); ok {
		return rr.e.Known(v), true
	}
	return hclscan.Value{}, false
}

// storedCRN is the CRN of an instance or a key that exists and is to stay.
func (rr *resourceReader) storedCRN(r *hclscan.Resource) (ibm.CRN, bool) {
	if record := rr.existing(r); record != nil {
		return crnIn(record.Before)
	}
	return ibm.CRN{}, false
}

func (rr *resourceReader) storedID(r *hclscan.Resource, attribute string) string {
	if record := rr.existing(r); record != nil {
		if v, _ := record.Before.Attribute(attribute); ibm.IsUUID(tfjson.Text(v)) {
			return tfjson.Text(v)
		}
	}
	return ""
}

func crnIn(object tfjson.Object) (ibm.CRN, bool) {
	for _, name := range []string{"crn", "id", "resource_crn"} {
		v, _ := object.Attribute(name)
		if crn, ok := ibm.ParseCRN(tfjson.Text(v)); ok && ibm.IsUUID(crn.Instance) {
			return crn, true
		}
	}
	return ibm.CRN{}, false
}

// storedKeys is the list that a data source has read. It registers each key.
func (rr *resourceReader) storedKeys(r *hclscan.Resource) (hclscan.Value, bool) {
	list, ok := rr.storedCty(r, "keys")
	if !ok || !list.Type().IsTupleType() {
		return hclscan.Value{}, false
	}
	for _, element := range list.AsValueSlice() {
		for _, text := range tfjson.TextsAt(element, "crn") {
			if crn, ok := ibm.ParseCRN(text); ok {
				if _, key := rr.ids.register(crn); key != nil && !key.IsManaged() {
					key.Standard = model.Known(strings.Join(tfjson.TextsAt(element, "standard_key"), ""))
				}
			}
		}
	}
	return rr.e.Known(list), true
}
