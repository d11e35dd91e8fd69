package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func isRemoved(record *tfjson.Resource) bool {
	return !record.Data && (record.Action == tfjson.Delete || record.Action == tfjson.Replace)
}

// removal says how an object that is removed goes.
func removal(record *tfjson.Resource) model.PlannedAction {
	if record.Action == tfjson.Delete {
		return model.Destroyed
	}
	return model.Replaced
}

// removedLabel names a removed object. Its block may stand for several, and instance keys may be secret.
func removedLabel(entity *model.Entity, record *tfjson.Resource) string {
	isDeposed := record.GoesLast && record.Action == tfjson.Delete
	if entity.IsNamed() && (record.Address != record.Block || isDeposed) {
		return record.Block + " (" + entity.ID + ")"
	}
	return record.Block
}

// readDeletions finds the keys and KMS instances that the plan removes, and then
// all that its other resources say of them.
func (pr planReader) readDeletions() {
	byID := map[string]*model.Deletion{}
	for _, record := range pr.objects {
		if d := pr.deletion(record); d != nil {
			byID[d.Entity().ID], pr.model.Deletions = d, append(pr.model.Deletions, d)
		}
	}
	if len(byID) == 0 {
		return
	}
	removed := map[string]bool{}
	for _, record := range pr.objects {
		if source := pr.catalog.Source(catalog.TypeName(record.Type, record.Data)); source != nil {
			pr.noteGuard(record, source, byID)
			noteRemainingKeys(record, source, byID)
		}
		if record.Data {
			continue
		}
		for _, spec := range pr.catalog.ChangesOf(record.Type) {
			if isRemoved(record) {
				addIdentifiers(removed, record, spec)
			}
			noteUser(record, spec, byID)
		}
	}
	isTeardown := !slices.ContainsFunc(pr.objects, func(r *tfjson.Resource) bool { return !r.Data && r.Action != tfjson.Delete })
	for _, d := range pr.model.Deletions {
		d.IsTeardown = isTeardown && !pr.e.LacksBlock(d.Address)
		// Most keys have nothing of their own to add, and share one set.
		if len(d.Released) == 0 {
			d.Released = removed
		} else {
			maps.Copy(d.Released, removed)
		}
	}
}

func (pr planReader) deletion(record *tfjson.Resource) *model.Deletion {
	source := pr.catalog.Source(record.Type)
	if source == nil || !isRemoved(record) {
		return nil
	}
	crn, ok := crnIn(record.Before)
	// A state does not show which of an instance's keys will be left.
	if !ok || !ibm.IsKMS(crn.Service) || source.Is != catalog.IsKey && !pr.model.HasPlan {
		return nil
	}
	d := &model.Deletion{Released: map[string]bool{}, RemainingKeys: map[string]string{}}
	d.Instance, d.Key = pr.ids.register(crn)
	if (source.Is != catalog.IsInstance || d.Key != nil) && (source.Is != catalog.IsKey || d.Key == nil) {
		return nil
	}
	d.Entity().Planned, d.Label = removal(record), removedLabel(d.Entity(), record)
	d.Site, d.GoesLast = pr.site(record), record.GoesLast
	// The provider deletes with the old object's settings, not the new one's.
	d.Forced = record.Before.IsTrue(source.Force)
	list, isListed := record.Before.Attribute(source.Registrations)
	d.RegistrationsKnown = isListed && !list.IsNull() || record.Before.IsTrue(source.Standard)
	for _, item := range tfjson.ValuesAt(list) {
		d.Registrations = append(d.Registrations, ibm.Registration{
			ResourceCRN:      strings.Join(tfjson.TextsAt(item, "resource_crn"), ""),
			PreventsDeletion: slices.Contains(tfjson.TextsAt(item, "prevent_key_deletion"), "true"),
		})
	}
	return d
}

// noteGuard reads a policy of dual authorization. Deleting the policy does not lift it from a key.
func (pr planReader) noteGuard(record *tfjson.Resource, source *catalog.Source, byID map[string]*model.Deletion) {
	if !record.Before.IsTrue(source.DualAuthorization) {
		return
	}
	crn, _ := crnIn(record.Before)
	if source.Is != catalog.IsInstanceSetting {
		for _, id := range append(record.Before.TextsAt(source.Identifier), crn.Resource) {
			if d := byID[normal(id)]; d != nil {
				d.Guard = model.GuardedKey
			}
		}
		return
	}
	instances := append(record.Before.TextsAt(source.Instance), crn.Instance)
	for _, d := range pr.model.Deletions {
		if d.Key != nil && slices.Contains(instances, d.Instance.ID) {
			d.Guard = max(d.Guard, model.GuardedInstance)
		}
	}
}

// noteRemainingKeys reads the keys that a resource manages or a data source has found.
func noteRemainingKeys(record *tfjson.Resource, source *catalog.Source, byID map[string]*model.Deletion) {
	if source.Is != catalog.IsKey {
		return
	}
	for _, text := range slices.Concat(record.Before.TextsAt("crn"), record.Before.TextsAt("keys.crn")) {
		crn, _ := ibm.ParseCRN(text)
		id := normal(crn.Resource)
		switch d := byID[normal(crn.Instance)]; {
		case d == nil || byID[id] != nil || !ibm.IsUUID(id):
		case !record.Data:
			d.RemainingKeys[id] = record.Block
		case d.RemainingKeys[id] == "":
			d.RemainingKeys[id] = "key " + id
		}
	}
}

// noteUser says, of each deleted key that a consumer has now, whether it lets go of it in time.
func noteUser(record *tfjson.Resource, spec *catalog.Change, byID map[string]*model.Deletion) {
	for _, name := range spec.Arguments {
		before, _ := record.Before.Attribute(name)
		for _, id := range uuidsIn(before) {
			switch d := byID[id]; {
			case d == nil || d.Key == nil:
			case isRemoved(record):
				if spec.RegistersElsewhere != "" {
					d.ReleasedElsewhere = append(d.ReleasedElsewhere, spec.RegistersElsewhere)
				}
			case spec.Provider == catalog.Updates && movesAway(record, name, d):
				// Terraform deletes an object before it updates what depended on it.
				if d.GoesLast {
					addIdentifiers(d.Released, record, spec)
				} else {
					d.Movers = append(d.Movers, record.Block)
				}
			case !slices.Contains(d.Holders, record.Block):
				d.Holders = append(d.Holders, record.Block)
			}
		}
	}
}

// movesAway reports whether a plan gives an argument another key than the deleted one.
// Its replacement counts only if that is made first.
func movesAway(record *tfjson.Resource, name string, d *model.Deletion) bool {
	after, isPlanned := record.After.Attribute(name)
	if isPlanned && !after.IsWhollyKnown() {
		return d.Key.Planned == model.Destroyed || d.GoesLast
	}
	ids := uuidsIn(after)
	return len(ids) > 0 && !slices.Contains(ids, d.Key.ID)
}

// addIdentifiers adds the texts by which a registration may name a resource.
func addIdentifiers(set map[string]bool, record *tfjson.Resource, spec *catalog.Change) {
	for _, path := range append([]string{"id", "crn"}, spec.RegisteredAs...) {
		for _, text := range record.Before.TextsAt(path) {
			set[strings.ToLower(text)] = true
		}
	}
}

// uuidsIn lists the UUIDs in all the texts of a value, which takes in IDs, CRNs and JSON alike.
func uuidsIn(v cty.Value) []string {
	var ids []string
	for _, inner := range tfjson.ValuesAt(v) {
		if !inner.Type().IsObjectType() {
			ids = append(ids, ibm.UUIDsIn(tfjson.Text(inner))...)
			continue
		}
		attributes := inner.AsValueMap()
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			ids = append(ids, uuidsIn(attributes[name])...)
		}
	}
	return ids
}
