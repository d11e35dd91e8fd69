package wiring

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func typeName(r *hclscan.Resource) string { return catalog.TypeName(r.Type(), r.IsData()) }

// Attribute implements hclscan.Host.
func (b *builder) Attribute(r *hclscan.Resource, name string) (hclscan.Value, bool) {
	source := b.Catalog.Source(typeName(r))
	if source == nil {
		return b.echo(r, name, name)
	}
	e := b.e
	switch form := source.Holds[name]; form {
	case "", catalog.Name, catalog.Alias:
		if arguments := source.Echoes[name]; arguments != nil {
			return b.echo(r, name, arguments...)
		}
		return b.echo(r, name, name)
	case catalog.AsWritten:
		return r.Argument(name), true
	case catalog.AnyCRN:
		return b.each(r.Argument(source.Identifier), b.assumeCRN), true
	case catalog.Other, catalog.Group:
		if v, ok := b.stored(r, name); ok {
			return v, true
		}
		token := b.standIn(b.account, form)
		b.managedGroups[token] = form == catalog.Group && !r.IsData() && !r.IsMany()
		return e.String(token), true
	case catalog.Keys:
		return b.keyList(r, source), true
	case catalog.KeyID, catalog.KeyCRN, catalog.AliasComposite:
		if v, ok := b.stored(r, name); ok && source.Is == catalog.IsKeySetting {
			return v, true
		}
		return b.each(b.keysOf(r, source), func(id hclscan.Alternative) hclscan.Value {
			return e.String(b.keyText(b.keys[id.Text], form))
		}), true
	default:
		if source.Is == "" {
			return b.accountOf(r, name), true
		}
		if v, ok := b.stored(r, name); ok && (form == catalog.Endpoints || source.Is == catalog.IsKeySetting) {
			return v, true
		}
		return b.each(b.instancesOf(r, source), func(id hclscan.Alternative) hclscan.Value {
			return b.instanceValue(r, b.instances[id.Text], form)
		}), true
	}
}

// each applies f to every alternative of v.
func (b *builder) each(v hclscan.Value, f func(hclscan.Alternative) hclscan.Value) hclscan.Value {
	return b.e.Map(v, func(v hclscan.Value) hclscan.Value { return f(b.e.Alternatives(v)[0]) })
}

// echo is an attribute that repeats the first of some arguments that is set.
// Where that is not known, a plan or a state fills in.
func (b *builder) echo(r *hclscan.Resource, attribute string, arguments ...string) (hclscan.Value, bool) {
	stored, isStored := b.stored(r, attribute)
	for _, name := range arguments {
		v := r.Argument(name)
		fact := model.Fact(b.e.Alternatives(v))
		if len(fact) == 1 && fact[0].Kind == hclscan.Null {
			continue
		}
		if isStored && slices.ContainsFunc(fact, func(a hclscan.Alternative) bool { return a.Reason != "" }) {
			break
		}
		// The evaluator's own echo allows for the provider filling in a null.
		return v, name != attribute
	}
	return stored, isStored
}

func (b *builder) accountOf(r *hclscan.Resource, attribute string) hclscan.Value {
	if v, ok := b.stored(r, attribute); ok {
		return v
	}
	return b.e.String(b.provider(r).Account)
}

func (b *builder) instanceValue(r *hclscan.Resource, in *model.Instance, form catalog.Form) hclscan.Value {
	switch form {
	case catalog.InstanceGUID:
		return b.e.String(in.ID)
	case catalog.Account:
		return b.e.String(b.crnOf(in).Account())
	case catalog.Service:
		return b.e.String(b.crnOf(in).Service)
	case catalog.RingComposite:
		return b.e.String(b.standIn(b.service, catalog.Name) + ":keyRing:" + b.crnOf(in).String())
	case catalog.Endpoints:
		return b.endpoints(r, in)
	}
	return b.e.String(b.crnOf(in).String())
}

func (b *builder) endpoints(r *hclscan.Resource, in *model.Instance) hclscan.Value {
	crn := b.crnOf(in)
	urls := map[string]hclscan.Value{}
	for name, private := range map[string]string{"endpoints.public": "", "endpoints.private": "private."} {
		plan := in.Plan.Literal(model.Anywhere())
		switch {
		case crn.Service == ibm.HyperProtect || (crn.Service == ibm.KeyProtect && plan == "dedicated"):
			urls[name] = b.e.String("https://" + in.ID + ".api." + private + crn.Region + "." + crn.Service + ".appdomain.cloud")
		case crn.Service == ibm.KeyProtect:
			urls[name] = b.e.String("https://" + private + crn.Region + ".kms.cloud.ibm.com")
		}
	}
	return b.e.Object(urls, r.Block()+".extensions is known only after apply")
}

func (b *builder) keyText(key *model.Key, form catalog.Form) string {
	switch form {
	case catalog.KeyID:
		return key.ID
	case catalog.AliasComposite:
		return b.standIn(b.service, catalog.Name) + ":alias:" + b.keyCRN(key)
	}
	return b.keyCRN(key)
}

func (b *builder) keyList(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	if v, ok := b.storedKeys(r); ok {
		return v
	}
	return b.each(b.keysOf(r, source), func(id hclscan.Alternative) hclscan.Value {
		key := b.keys[id.Text]
		element := b.e.Object(map[string]hclscan.Value{"id": b.e.String(key.ID), "crn": b.e.String(b.keyCRN(key))},
			"the keys of "+r.Block()+" are known only once Terraform has read it (pass --plan or --state)")
		if key.Resource == r && key.Name.IsUnset() && key.Alias.IsUnset() && !key.IsNamed() {
			return b.e.Several(element)
		}
		return b.e.List(element)
	})
}

// assumeCRN gives an unknown the segments of a key's CRN, or of an instance's.
func (b *builder) assumeCRN(a hclscan.Alternative) hclscan.Value {
	if a.Reason == "" || a.Kind == hclscan.Failure {
		return a.Value()
	}
	v, ok := b.assumed[a.Text]
	if !ok {
		key := b.unknownKey(a)
		v = b.e.Either(b.e.String(b.keyCRN(key)), b.e.String(b.crnOf(key.Instance).String()))
		b.assumed[a.Text] = v
	}
	return v
}

// address is the block that findings about a resource name.
func address(r *hclscan.Resource) string {
	call, _ := r.DescribedCall()
	return cmp.Or(call, r.Block())
}
