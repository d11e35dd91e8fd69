package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// parameter is an entry, at any depth, of a map that the provider forwards unread.
type parameter struct {
	// path starts with the map's own name, as in parameters.kms_key.
	path   string
	field  hclscan.Field
	secret bool
}

type parameterOf struct {
	resource *hclscan.Resource
	path     string
}

// readParameters lists the paths of the parameters that a resource's service
// reads, and those of them that take the key for its data.
func (cr *consumerReader) readParameters(r *hclscan.Resource) (all, keys []string) {
	for _, consumer := range cr.catalog.ConsumersOf(model.TypeName(r)) {
		if !cr.serves(consumer, r) {
			continue
		}
		for _, spec := range []*catalog.Argument{consumer.Instance, consumer.Key} {
			if spec == nil || !cr.isRead(r, r.Body(), spec) {
				continue
			}
			for _, in := range consumer.In {
				for _, name := range spec.Names() {
					all = append(all, in+"."+name)
				}
				if spec == consumer.Key && consumer.Encrypts {
					keys = append(keys, in+"."+spec.Name)
				}
			}
		}
	}
	return all, keys
}

// otherParameters lists the entries of a resource's open maps that are not among the read paths.
func (cr *consumerReader) otherParameters(r *hclscan.Resource, read []string) []parameter {
	var others []parameter
	var visit func(path string, objects []hclscan.Field)
	visit = func(path string, objects []hclscan.Field) {
		for _, object := range objects {
			for _, name := range object.Names() {
				inner := path + "." + name
				switch leadsOn := slices.ContainsFunc(read, func(p string) bool { return strings.HasPrefix(p, inner+".") }); {
				case slices.Contains(read, inner):
				case leadsOn && len(object.Blocks(name)) > 0:
					visit(inner, object.Blocks(name))
				case object.IsSecretName(name):
					others = append(others, parameter{path + ".(sensitive)", object.Get(name), true})
				default:
					others = append(others, parameter{inner, object.Get(name), false})
				}
			}
		}
	}
	for _, name := range cr.catalog.OpenMapsOf(model.TypeName(r)) {
		visit(name, r.Body().Blocks(name))
	}
	return others
}

// misnamedKeys makes a use of each known key that a service gets only under a name which it does not read.
func (cr *consumerReader) misnamedKeys(r *hclscan.Resource, uses []*model.Use) []*model.Use {
	if cr.formsOnly || cr.catalog.OpenMapsOf(model.TypeName(r)) == nil || slices.ContainsFunc(uses, func(u *model.Use) bool { return !u.Key.IsUnset() }) {
		return nil
	}
	read, keys := cr.readParameters(r)
	if keys == nil {
		return nil
	}
	var misnamed []*model.Use
	for _, p := range cr.otherParameters(r, read) {
		mapName, name, _ := strings.Cut(p.path, ".")
		right := slices.IndexFunc(keys, func(path string) bool { return strings.HasPrefix(path, mapName+".") })
		// After a merge with an unknown map, the right name may be there without being written.
		if right < 0 || p.secret || !cr.isKnownKey(p.field.Alternatives()) || !model.FactAt(r.Body(), keys[right]).IsUnset() {
			continue
		}
		rightName := strings.TrimPrefix(keys[right], mapName+".")
		consumer := &catalog.Consumer{
			Types: []string{model.TypeName(r)},
			Key:   &catalog.Argument{Name: name, Needs: catalog.Anything},
			Ignores: []*catalog.Restriction{{
				Because: "this service does not read a parameter called " + name + ": it takes its key from " + rightName,
				Advice:  "call the parameter " + rightName + "; an instance that exists takes a key only by being created anew, without its data",
			}},
		}
		u := &model.Use{Consumer: consumer, Resource: r, Address: model.Address(r), When: p.field.Exists(), Provider: cr.providers.configuredProvider(r)}
		u.Key = cr.argumentOf(u, consumer.Key, p.path, p.field)
		u.Key.Counted, cr.misnamed[parameterOf{r, p.path}] = true, true
		misnamed = append(misnamed, u)
	}
	return misnamed
}

// isKnownKey reports whether a value is a key's ID or CRN wherever it is anything.
func (cr *consumerReader) isKnownKey(value model.Fact) bool {
	return !value.IsUnset() && !slices.ContainsFunc(value, func(a hclscan.Alternative) bool {
		crn, _ := ibm.ParseCRN(a.Text)
		return !model.IsBlank(a) && (a.Kind != hclscan.Text || (crn.ResourceType != "key" && cr.ids.keys[normal(a.Text)] == nil))
	})
}

// listUnknownParameters names each parameter that the catalog does not list, and that a KMS value may enter.
func (g *gapLister) listUnknownParameters() {
	for _, r := range g.consumers.withOpenMaps {
		g.listUnknownParametersOf(r)
	}
}

func (g *gapLister) listUnknownParametersOf(r *hclscan.Resource) {
	read, _ := g.consumers.readParameters(r)
	others := slices.DeleteFunc(g.consumers.otherParameters(r, read), func(p parameter) bool { return g.consumers.misnamed[parameterOf{r, p.path}] })
	for _, name := range g.catalog.OpenMapsOf(model.TypeName(r)) {
		// A map that cannot be computed has no names to go by.
		if whole := r.Body().Get(name); read == nil && slices.ContainsFunc(whole.Alternatives(), func(a hclscan.Alternative) bool { return a.Kind == hclscan.Unknown }) &&
			!slices.ContainsFunc(r.Body().Blocks(name), func(object hclscan.Field) bool { return object.Names() != nil }) {
			others = append(others, parameter{path: name, field: whole})
		}
	}
	inputs := make([]input, len(others))
	for i, p := range others {
		inputs[i] = newInput(strings.Split(p.path, "."), true, func() []hclscan.Part { return partsOf(p.field.Alternatives()) })
	}
	for _, i := range g.kmsInputs(inputs) {
		at := others[i].field.Alternatives()[0].Trace().Place
		g.model.Unread = append(g.model.Unread, model.Reason{Kind: model.UnknownParameter}.At(model.Address(r), others[i].path, at))
	}
}
