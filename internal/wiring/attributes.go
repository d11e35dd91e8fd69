package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Attribute implements hclscan.Host.
func (sr *sourceReader) Attribute(r *hclscan.Resource, name string) (hclscan.Value, bool) {
	if name == "outputs" && sr.resources.hasLinkedOutputs(r) {
		return sr.linked.outputs(r)
	}
	source := sr.catalog.Source(model.TypeName(r))
	if source == nil {
		return sr.echo(r, name, name)
	}
	if v, ok := sr.reported(r, source, name); ok {
		return v, true
	}
	e := sr.e
	switch form := source.Holds[name]; form {
	case "", catalog.Name, catalog.Alias:
		if arguments := source.Echoes[name]; arguments != nil {
			return sr.echo(r, name, arguments...)
		}
		return sr.echo(r, name, name)
	case catalog.AsWritten:
		return r.Argument(name), true
	case catalog.AnyCRN:
		return sr.each(r.Argument(source.Identifier), sr.assumeCRN), true
	case catalog.Other, catalog.Group:
		if v, ok := sr.resources.stored(r, name); ok {
			return v, true
		}
		token := sr.ids.standIn(sr.ids.account, form)
		sr.ids.managedGroups[token] = form == catalog.Group && !r.IsData() && !r.IsMany()
		return e.String(token), true
	case catalog.Keys:
		return sr.keyList(r, source), true
	case catalog.KeyID, catalog.KeyCRN, catalog.AliasComposite:
		if v, ok := sr.resources.stored(r, name); ok && source.Is == catalog.IsKeySetting {
			return v, true
		}
		return sr.each(sr.keysOf(r, source), func(id hclscan.Alternative) hclscan.Value {
			return e.String(sr.keyText(sr.ids.keys[id.Text], form))
		}), true
	default:
		if source.Is == "" {
			return sr.accountOf(r, name), true
		}
		if v, ok := sr.resources.stored(r, name); ok && (form == catalog.Endpoints || source.Is == catalog.IsKeySetting) {
			return v, true
		}
		return sr.each(sr.instancesOf(r, source), func(id hclscan.Alternative) hclscan.Value {
			return sr.instanceValue(r, sr.ids.instances[id.Text], form)
		}), true
	}
}

// each applies f to every alternative of v.
func (sr *sourceReader) each(v hclscan.Value, f func(hclscan.Alternative) hclscan.Value) hclscan.Value {
	return sr.e.Map(v, func(v hclscan.Value) hclscan.Value { return f(sr.e.Alternatives(v)[0]) })
}

// echo is an attribute that repeats the first of some arguments that is set.
// Where that is not known, a plan or a state fills in.
func (sr *sourceReader) echo(r *hclscan.Resource, attribute string, arguments ...string) (hclscan.Value, bool) {
	stored, isStored := sr.resources.stored(r, attribute)
	for _, name := range arguments {
		v := r.Argument(name)
		fact := model.Fact(sr.e.Alternatives(v))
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

func (sr *sourceReader) accountOf(r *hclscan.Resource, attribute string) hclscan.Value {
	if v, ok := sr.resources.stored(r, attribute); ok {
		return v
	}
	return sr.e.String(sr.providers.provider(r).Account)
}

func (sr *sourceReader) instanceValue(r *hclscan.Resource, in *model.Instance, form catalog.Form) hclscan.Value {
	switch form {
	case catalog.InstanceGUID:
		return sr.e.String(in.ID)
	case catalog.Account:
		return sr.e.String(sr.ids.crnOf(in).Account())
	case catalog.Service:
		return sr.e.String(sr.ids.crnOf(in).Service)
	case catalog.RingComposite:
		return sr.e.String(sr.ids.standIn(sr.ids.service, catalog.Name) + ":keyRing:" + sr.ids.crnOf(in).String())
	case catalog.Endpoints:
		return sr.endpoints(r, in)
	}
	return sr.e.String(sr.ids.crnOf(in).String())
}

func (sr *sourceReader) endpoints(r *hclscan.Resource, in *model.Instance) hclscan.Value {
	crn := sr.ids.crnOf(in)
	urls := map[string]hclscan.Value{}
	for name, private := range map[string]string{"endpoints.public": "", "endpoints.private": "private."} {
		plan := in.Plan.Literal(model.Anywhere())
		switch {
		case crn.Service == ibm.HyperProtect || (crn.Service == ibm.KeyProtect && plan == "dedicated"):
			urls[name] = sr.e.String("https://" + in.ID + ".api." + private + crn.Region + "." + crn.Service + ".appdomain.cloud")
		case crn.Service == ibm.KeyProtect:
			urls[name] = sr.e.String("https://" + private + crn.Region + ".kms.cloud.ibm.com")
		}
	}
	return sr.e.Object(urls, r.Block()+".extensions is known only after apply")
}

func (sr *sourceReader) keyText(key *model.Key, form catalog.Form) string {
	switch form {
	case catalog.KeyID:
		return key.ID
	case catalog.AliasComposite:
		return sr.ids.standIn(sr.ids.service, catalog.Name) + ":alias:" + sr.ids.keyCRN(key)
	}
	return sr.ids.keyCRN(key)
}

func (sr *sourceReader) keyList(r *hclscan.Resource, source *catalog.Source) hclscan.Value {
	if v, ok := sr.resources.storedKeys(r); ok {
		return v
	}
	return sr.each(sr.keysOf(r, source), func(id hclscan.Alternative) hclscan.Value {
		key := sr.ids.keys[id.Text]
		element := sr.e.Object(map[string]hclscan.Value{"id": sr.e.String(key.ID), "crn": sr.e.String(sr.ids.keyCRN(key))},
			"the keys of "+r.Block()+" are known only once Terraform has read it (pass --plan or --state)")
		if key.Resource == r && key.Name.IsUnset() && key.Alias.IsUnset() && !key.IsNamed() {
			return sr.e.Several(element)
		}
		return sr.e.List(element)
	})
}

// assumeCRN gives an unknown the segments of a key's CRN, or of an instance's.
func (sr *sourceReader) assumeCRN(a hclscan.Alternative) hclscan.Value {
	if a.Reason == "" || a.Kind == hclscan.Failure {
		return a.Value()
	}
	if v, ok := sr.outside.standIn(a); ok {
		return v
	}
	return sr.ids.anyCRN(sr.ids.unknownKey(a))
}
