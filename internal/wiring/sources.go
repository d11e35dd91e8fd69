package wiring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// sourceReader reads the resources that make or look up instances and keys. It
// is the evaluator's host: it says what their attributes hold.
type sourceReader struct {
	*pass
	resources *resourceReader
	providers *providerReader
	linked    *linkReader

	instanceIDs, keyIDs map[*hclscan.Resource]hclscan.Value
	created, lookedUp   []*model.Entity
}

func newSourceReader(p *pass, resources *resourceReader, providers *providerReader, linked *linkReader) *sourceReader {
	return &sourceReader{
		pass: p, resources: resources, providers: providers, linked: linked,
		instanceIDs: map[*hclscan.Resource]hclscan.Value{}, keyIDs: map[*hclscan.Resource]hclscan.Value{},
	}
}

// instancesOf is the ID of the instance that a resource makes, looks up or belongs to.
func (sr *sourceReader) instancesOf(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	v, ok := sr.instanceIDs[r]
	if ok {
		return v
	}
	if crn, stored := sr.resources.storedCRN(r); stored && source.Is == catalog.IsKey {
		in, _ := sr.ids.register(crn)
		v = sr.e.String(in.ID)
	} else if source.Is == catalog.IsInstance {
		v = sr.each(sr.resources.argument(r, source.Identifier), func(identifier hclscan.Alternative) hclscan.Value {
			if !model.IsBlank(identifier) && !stored {
				return sr.e.String(sr.ids.instanceIn(identifier).ID)
			}
			return sr.e.String(sr.ownInstance(r, source).ID)
		})
	} else {
		v = sr.each(sr.resources.argument(r, source.Instance), func(a hclscan.Alternative) hclscan.Value {
			return sr.e.String(sr.ids.instanceIn(a).ID)
		})
	}
	sr.instanceIDs[r] = v
	return v
}

func (sr *sourceReader) ownInstance(r *hclscan.Resource, source *catalog.Source) *model.Instance {
	crn, stored := sr.resources.storedCRN(r)
	if !stored {
		crn.Instance = sr.resources.storedID(r, "guid")
	}
	in := sr.ids.instance(crn.Instance)
	// A data source may find an instance that is also managed here.
	if in.IsManaged() {
		return in
	}
	sr.own(&in.Entity, r, source)
	sr.ids.certainInstances[in] = true
	in.Service = sr.resources.fact(r, source.Service)
	if source.IgnoredServices != "" && in.Service.Always(r.Exists(), source.IgnoredServices.Matches) {
		in.Service = nil
	}
	if !sr.formsOnly {
		in.Region, in.Plan = sr.resources.fact(r, source.Region), sr.resources.fact(r, source.Plan)
		in.Group, in.Network = sr.resources.fact(r, source.Group), sr.resources.fact(r, source.Network...)
	}
	learn(&in.Service, source.OfService)
	if in.Account == "" {
		in.Account = in.Provider.Account
	}
	if stored {
		sr.ids.register(crn)
	}
	return in
}

// own ties an entity to the resource that makes it or looks it up.
func (sr *sourceReader) own(entity *model.Entity, r *hclscan.Resource, source *catalog.Source) {
	entity.Resource, entity.Label, entity.Provider = r, r.Label(), sr.providers.provider(r)
	if !sr.formsOnly {
		entity.Name = sr.resources.fact(r, source.Name)
	}
	entity.New = !r.IsData() && !entity.IsNamed()
	entity.Absent = entity.New && sr.resources.isAbsent(r)
	if entity.New {
		sr.created = append(sr.created, entity)
	} else if !entity.IsNamed() {
		sr.lookedUp = append(sr.lookedUp, entity)
	}
}

// keysOf is the ID of the key that a resource makes, looks up or belongs to.
func (sr *sourceReader) keysOf(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	v, ok := sr.keyIDs[r]
	if ok {
		return v
	}
	v = sr.each(sr.instancesOf(r, source), func(id hclscan.Alternative) hclscan.Value {
		in := sr.ids.instances[id.Text]
		return sr.each(sr.resources.argument(r, source.Identifier), func(identifier hclscan.Alternative) hclscan.Value {
			key := sr.ids.keys[normal(identifier.Text)]
			switch {
			case key != nil:
			case model.IsBlank(identifier):
				key = sr.ownKey(r, source, in, nil)
			case hclscan.IsLiteral(identifier.Text) && ibm.IsAlias(identifier.Text):
				key = sr.ownKey(r, source, in, model.Fact{identifier})
			default:
				key = sr.ids.keyIn(in, identifier.Text)
				// Terraform could not read the key if it were elsewhere.
				key.Presumed = false
				sr.ids.keys[key.ID] = key
			}
			return sr.e.String(key.ID)
		})
	})
	sr.keyIDs[r] = v
	return v
}

func (sr *sourceReader) ownKey(r *hclscan.Resource, source *catalog.Source, in *model.Instance, alias model.Fact) *model.Key {
	if source.Is == catalog.IsKeySetting {
		key := sr.ids.keyIn(in, "")
		key.Opaque = "the key of " + r.Block() + " is not known"
		return key
	}
	id := ""
	if crn, stored := sr.resources.storedCRN(r); stored {
		id = crn.Resource
	} else if !r.IsData() {
		id = sr.resources.storedID(r, "key_id")
	}
	key := sr.ids.keyIn(in, id)
	key.Presumed, sr.ids.keys[key.ID] = false, key
	sr.own(&key.Entity, r, source)
	if sr.formsOnly {
		return key
	}
	key.Standard, key.Ring, key.Expires = sr.resources.fact(r, source.Standard), sr.resources.fact(r, source.Ring), sr.resources.fact(r, source.Expires)
	if key.Alias = alias; alias == nil {
		key.Alias = sr.resources.fact(r, source.Alias)
	}
	if key.Ring == nil && !r.IsData() {
		key.Ring = model.Known(source.ReplacedBy[source.Ring])
	}
	if record := sr.resources.recorded(r); record != nil && key.New {
		if crn, ok := crnIn(record.Before); ok {
			_, key.Replaces = sr.ids.register(crn)
			key.ReplacedFor = sr.resources.replacedFor(r, record, sr.catalog.ReplacingArguments(r.Type()))
		}
	}
	return key
}

// markPending treats as new what a data source looks up after this
// configuration has made something: it may be the very thing.
func (sr *sourceReader) markPending() {
	if len(sr.lookedUp) == 0 {
		return
	}
	var makers []*hclscan.Resource
	seen := map[string]bool{}
	for r := range sr.e.Resources(func(typ string, data bool) bool {
		source := sr.catalog.Source(typ)
		return !data && source != nil && source.Is != ""
	}) {
		if source := sr.catalog.Source(r.Type()); source.Is == catalog.IsInstance {
			sr.instancesOf(r, source)
		}
		if !seen[r.Block()] && sr.resources.existing(r) == nil {
			seen[r.Block()], makers = true, append(makers, r)
		}
	}
	for _, entity := range sr.lookedUp {
		name := entity.Name.Literal(model.Anywhere())
		entity.New = slices.ContainsFunc(makers, entity.Resource.DependsOn) || slices.ContainsFunc(sr.created, func(made *model.Entity) bool {
			return name != "" && strings.EqualFold(made.Name.Literal(model.Anywhere()), name) && strings.Contains(made.Resource.Type(), "key") == strings.Contains(entity.Resource.Type(), "key")
		})
	}
}

// learnSnapshot registers the instances and keys that exist, so that their IDs
// are known for what they are wherever they turn up.
func (sr *sourceReader) learnSnapshot() {
	if sr.resources.snapshot == nil {
		return
	}
	for _, record := range slices.Concat(sr.resources.snapshot.Resources, sr.resources.snapshot.Deposed) {
		source := sr.catalog.Source(record.Type)
		if source != nil && sr.resources.snapshot.Plan && isRemoved(record) {
			sr.learnRemoved(record, source)
		}
	}
	for r := range sr.e.Resources(func(typ string, data bool) bool { return sr.catalog.Source(catalog.TypeName(typ, data)) != nil }) {
		switch source := sr.catalog.Source(model.TypeName(r)); {
		case source.Is == catalog.IsInstance:
			sr.instancesOf(r, source)
		case source.Is == catalog.IsKey && !r.IsData():
			sr.keysOf(r, source)
		}
	}
}

// learnRemoved registers an instance or a key that a plan destroys or replaces.
func (sr *sourceReader) learnRemoved(record *tfjson.Resource, source *catalog.Source) {
	crn, ok := crnIn(record.Before)
	if !ok {
		return
	}
	switch in, key := sr.ids.register(crn); {
	case source.Is == catalog.IsInstance:
		in.Planned, in.Label = removal(record), record.Block
	case source.Is == catalog.IsKey && key != nil:
		key.Planned, key.Label = removal(record), record.Block
	}
}

// isExisting reports whether a text names a key or a KMS instance that this configuration does not create.
func (sr *sourceReader) isExisting(text string) bool {
	if !sr.isKMSValue(text, nil) {
		return false
	}
	if crn, ok := ibm.ParseCRN(text); ok {
		text = cmp.Or(crn.Resource, crn.Instance)
	}
	key, in := sr.ids.keys[normal(text)], sr.ids.instances[normal(text)]
	return (key == nil || !key.New) && (in == nil || !in.New)
}

// isKMSValue reports whether a text or a whole resource names a key or a KMS instance.
func (sr *sourceReader) isKMSValue(text string, whole *hclscan.Resource) bool {
	if whole != nil {
		source := sr.catalog.Source(model.TypeName(whole))
		if source == nil || source.Is != catalog.IsInstance {
			return source != nil && source.Is != ""
		}
		return ibm.IsKMS(source.OfService) || ibm.IsKMS(sr.resources.fact(whole, source.Service).Literal(model.Anywhere()))
	}
	if crn, ok := ibm.ParseCRN(text); ok {
		return ibm.IsKMS(crn.Service) || crn.ResourceType == "key"
	}
	in := sr.ids.instances[normal(text)]
	return sr.ids.keys[normal(text)] != nil || (in != nil && ibm.IsKMS(in.Service.Literal(model.Anywhere())))
}
