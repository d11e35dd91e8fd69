package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// instancesOf is the ID of the instance that a resource makes, looks up or belongs to.
func (b *builder) instancesOf(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	v, ok := b.instanceIDs[r]
	if ok {
		return v
	}
	if crn, stored := b.storedCRN(r); stored && source.Is == catalog.IsKey {
		in, _ := b.register(crn)
		v = b.e.String(in.ID)
	} else if source.Is == catalog.IsInstance {
		v = b.each(b.argument(r, source.Identifier), func(identifier hclscan.Alternative) hclscan.Value {
			if !model.IsBlank(identifier) && !stored {
				return b.e.String(b.instanceIn(identifier).ID)
			}
			return b.e.String(b.ownInstance(r, source).ID)
		})
	} else {
		v = b.each(b.argument(r, source.Instance), func(a hclscan.Alternative) hclscan.Value {
			return b.e.String(b.instanceIn(a).ID)
		})
	}
	b.instanceIDs[r] = v
	return v
}

func (b *builder) ownInstance(r *hclscan.Resource, source *catalog.Source) *model.Instance {
	crn, stored := b.storedCRN(r)
	if !stored {
		crn.Instance = b.storedID(r, "guid")
	}
	in := b.instance(crn.Instance)
	// A data source may find an instance that is also managed here.
	if in.IsManaged() {
		return in
	}
	b.own(&in.Entity, r, source)
	b.certainInstances[in] = true
	in.Service = b.fact(r, source.Service)
	if !b.formsOnly {
		in.Region, in.Plan = b.fact(r, source.Region), b.fact(r, source.Plan)
		in.Group, in.Network = b.fact(r, source.Group), b.fact(r, source.Network...)
	}
	learn(&in.Service, source.OfService)
	if in.Account == "" {
		in.Account = in.Provider.Account
	}
	if stored {
		b.register(crn)
	}
	return in
}

// own ties an entity to the resource that makes it or looks it up.
func (b *builder) own(entity *model.Entity, r *hclscan.Resource, source *catalog.Source) {
	entity.Resource, entity.Label, entity.Provider = r, r.Label(), b.provider(r)
	if !b.formsOnly {
		entity.Name = b.fact(r, source.Name)
	}
	entity.New = !r.IsData() && !entity.IsNamed()
	entity.Absent = entity.New && b.isAbsent(r)
	if entity.New {
		b.created = append(b.created, entity)
	} else if !entity.IsNamed() {
		b.lookedUp = append(b.lookedUp, entity)
	}
}

// keysOf is the ID of the key that a resource makes, looks up or belongs to.
func (b *builder) keysOf(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	v, ok := b.keyIDs[r]
	if ok {
		return v
	}
	v = b.each(b.instancesOf(r, source), func(id hclscan.Alternative) hclscan.Value {
		in := b.instances[id.Text]
		return b.each(b.argument(r, source.Identifier), func(identifier hclscan.Alternative) hclscan.Value {
			key := b.keys[normal(identifier.Text)]
			switch {
			case key != nil:
			case model.IsBlank(identifier):
				key = b.ownKey(r, source, in, nil)
			case hclscan.IsLiteral(identifier.Text) && ibm.IsAlias(identifier.Text):
				key = b.ownKey(r, source, in, model.Fact{identifier})
			default:
				key = b.keyIn(in, identifier.Text)
				// Terraform could not read the key if it were elsewhere.
				key.Presumed = false
				b.keys[key.ID] = key
			}
			return b.e.String(key.ID)
		})
	})
	b.keyIDs[r] = v
	return v
}

func (b *builder) ownKey(r *hclscan.Resource, source *catalog.Source, in *model.Instance, alias model.Fact) *model.Key {
	if source.Is == catalog.IsKeySetting {
		key := b.keyIn(in, "")
		key.Opaque = "the key of " + r.Block() + " is not known"
		return key
	}
	id := ""
	if crn, stored := b.storedCRN(r); stored {
		id = crn.Resource
	} else if !r.IsData() {
		id = b.storedID(r, "key_id")
	}
	key := b.keyIn(in, id)
	key.Presumed, b.keys[key.ID] = false, key
	b.own(&key.Entity, r, source)
	if b.formsOnly {
		return key
	}
	key.Standard, key.Ring, key.Expires = b.fact(r, source.Standard), b.fact(r, source.Ring), b.fact(r, source.Expires)
	if key.Alias = alias; alias == nil {
		key.Alias = b.fact(r, source.Alias)
	}
	if key.Ring == nil && !r.IsData() {
		key.Ring = model.Known(source.ReplacedBy[source.Ring])
	}
	key.Replaces = b.removedKeys[r.Address()]
	return key
}

// markPending treats as new what a data source looks up after this
// configuration has made something: it may be the very thing.
func (b *builder) markPending() {
	if len(b.lookedUp) == 0 {
		return
	}
	var makers []*hclscan.Resource
	seen := map[string]bool{}
	for r := range b.e.Resources(func(typ string, data bool) bool {
		source := b.Catalog.Source(typ)
		return !data && source != nil && source.Is != ""
	}) {
		if source := b.Catalog.Source(r.Type()); source.Is == catalog.IsInstance {
			b.instancesOf(r, source)
		}
		if !seen[r.Block()] && b.existing(r) == nil {
			seen[r.Block()], makers = true, append(makers, r)
		}
	}
	for _, entity := range b.lookedUp {
		name := entity.Name.Literal(model.Anywhere())
		entity.New = slices.ContainsFunc(makers, entity.Resource.DependsOn) || slices.ContainsFunc(b.created, func(made *model.Entity) bool {
			return name != "" && strings.EqualFold(made.Name.Literal(model.Anywhere()), name) && strings.Contains(made.Resource.Type(), "key") == strings.Contains(entity.Resource.Type(), "key")
		})
	}
}
