package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// consumerReader reads the resources that take an instance or a key.
type consumerReader struct {
	*pass
	resources *resourceReader
	providers *providerReader
	sources   *sourceReader
	// withOpenMaps are the resources with maps that may hold keys under any name.
	withOpenMaps []*hclscan.Resource
	// misnamed holds the parameters that have become uses, though the catalog does not list them.
	misnamed map[parameterOf]bool
}

// uses reads each place where a resource takes an instance or a key.
func (cr *consumerReader) uses(r *hclscan.Resource) []*model.Use {
	if cr.catalog.OpenMapsOf(model.TypeName(r)) != nil {
		cr.withOpenMaps = append(cr.withOpenMaps, r)
	}
	var uses []*model.Use
	for _, consumer := range cr.catalog.ConsumersOf(model.TypeName(r)) {
		if !cr.serves(consumer, r) {
			continue
		}
		for _, steps := range consumer.Paths() {
			blocks := model.BlocksAt(cr.resources.body(r), steps)
			if len(blocks) == 0 && cr.resources.existing(r) != nil {
				// Without its block, the consumer still has the key that it had.
				blocks = append(blocks, r.Body().Get(""))
			}
			for _, block := range blocks {
				if u := cr.use(r, consumer, block, steps); u != nil {
					uses = append(uses, u)
				}
			}
		}
	}
	return cr.withSettings(r, append(uses, cr.misnamedKeys(r, uses)...))
}

// serves reports whether a catalog entry is for the resource's service.
func (cr *consumerReader) serves(consumer *catalog.Consumer, r *hclscan.Resource) bool {
	if consumer.Services == "" {
		return true
	}
	service := cr.resources.fact(r, "service")
	if cr.formsOnly && slices.ContainsFunc(service, func(a hclscan.Alternative) bool {
		// It is enough that some setting makes it this service, and the variables that name it may stay as they are.
		return consumer.Services.Matches(hclscan.Redact(cr.e.WithGivenValues(a.Text), "?"))
	}) {
		return true
	}
	return (service == nil && cr.catalog.Source(model.TypeName(r)) == nil) || service.Always(r.Exists(), func(text string) bool {
		return consumer.Services.Matches(hclscan.Redact(text, "?"))
	})
}

func (cr *consumerReader) use(r *hclscan.Resource, consumer *catalog.Consumer, block hclscan.Field, path []string) *model.Use {
	u := &model.Use{Consumer: consumer, Resource: r, Address: model.Address(r), When: block.Exists(), Applied: cr.resources.isApplied(r)}
	read := func(spec *catalog.Argument) *model.Argument {
		if spec == nil || spec.Name == "" || !cr.isRead(r, block, spec) {
			return nil
		}
		var found *model.Argument
		for _, name := range spec.Names() {
			if field := block.Get(name); field.IsWritten() {
				found = joinSpellings(found, cr.argumentOf(u, spec, strings.Join(append(slices.Clip(path), name), "."), field))
			}
		}
		return found
	}
	u.Instance, u.Key = read(consumer.Instance), read(consumer.Key)
	u.Change = cr.change(u, block, path)
	if record := cr.resources.recorded(r); record != nil {
		u.Deleted = record.Action == tfjson.Delete
	}
	if ring := read(consumer.Ring); ring != nil {
		u.Others = append(u.Others, ring)
	}
	for _, a := range []*model.Argument{u.Instance, u.Key} {
		if a != nil {
			a.Counted = true
		}
	}
	if consumer.FormOnly {
		u.Others = slices.DeleteFunc(append(u.Others, u.Instance, u.Key), func(a *model.Argument) bool { return a == nil })
		u.Instance, u.Key, u.Change = nil, nil, nil
	}
	if len(u.Arguments()) == 0 && (u.Change == nil || u.Change.Key == nil) {
		return nil
	}
	if cr.formsOnly {
		u.Account = read(&catalog.Argument{Name: consumer.Account})
		for _, authorization := range consumer.Authorizations {
			u.Needs = append(u.Needs, cr.need(u, authorization))
		}
		return u
	}
	u.Provider = cr.providers.configuredProvider(r)
	if u.Instance.IsUnset() && u.Key.IsUnset() {
		return u
	}
	u.Account = read(&catalog.Argument{Name: consumer.Account})
	u.PrivateEndpoint = read(&catalog.Argument{Name: consumer.PrivateEndpoint})
	u.Endpoint = read(&catalog.Argument{Name: consumer.Endpoint})
	cr.readSettings(u, block)
	return u
}

// isRead reports whether the arguments around one let it name an instance, a key or a ring.
func (cr *consumerReader) isRead(r *hclscan.Resource, block hclscan.Field, spec *catalog.Argument) bool {
	matches := func(path string, pattern catalog.Pattern) bool {
		if inner, ok := strings.CutPrefix(path, "./"); ok {
			return model.FactAt(block, inner).Matches(block.Exists(), pattern)
		}
		return cr.resources.fact(r, path).Matches(block.Exists(), pattern)
	}
	for _, path := range slices.Sorted(maps.Keys(spec.OnlyIf)) {
		if !matches(path, spec.OnlyIf[path]) {
			return false
		}
	}
	for _, path := range slices.Sorted(maps.Keys(spec.UnusedIf)) {
		if matches(path, spec.UnusedIf[path]) {
			return false
		}
	}
	return spec.UnusedWith == "" || model.FactAt(block, spec.UnusedWith).IsUnset()
}

// joinSpellings joins two spellings of one argument. It is blank only where both are.
func joinSpellings(a, other *model.Argument) *model.Argument {
	if a.IsUnset() {
		return other
	}
	for _, c := range other.Candidates {
		if model.IsBlank(c.Alternative) {
			continue
		}
		a.Candidates = slices.DeleteFunc(a.Candidates, func(earlier *model.Candidate) bool {
			if model.IsBlank(earlier.Alternative) {
				earlier.When = earlier.When.Without(c.When)
			}
			return !earlier.When.Possible()
		})
		c.Argument, c.Spelling = a, other.Name
		a.Candidates = append(a.Candidates, c)
	}
	return a
}

func (cr *consumerReader) argumentOf(u *model.Use, spec *catalog.Argument, name string, field hclscan.Field) *model.Argument {
	a := &model.Argument{Name: name, Spec: spec, Use: u}
	cr.ids.addCandidates(a, field.Alternatives())
	return a
}

func (cr *consumerReader) readSettings(u *model.Use, block hclscan.Field) {
	r, consumer := u.Resource, u.Consumer
	for _, path := range slices.Sorted(maps.Keys(consumer.Region)) {
		if inner, ok := strings.CutPrefix(path, "./"); ok {
			u.Places = append(u.Places, model.Place{Kind: consumer.Region[path], Fact: model.FactAt(block, inner)})
		} else if path != "provider" {
			// Each zone is a place of its own, so that one unknown among them does no harm.
			steps := strings.Split(path, ".")
			for _, block := range model.BlocksAt(cr.resources.body(r), steps[:len(steps)-1]) {
				u.Places = append(u.Places, model.Place{Kind: consumer.Region[path], Fact: block.Get(steps[len(steps)-1]).Alternatives()})
			}
		}
	}
	if consumer.Region["provider"] != "" {
		u.Places = append(u.Places, model.Place{Kind: "region", Fact: u.Provider.Region})
	}
	if consumer.ProviderEndpoint {
		// An override in a region of IBM's takes the provider region's place.
		if region := ibm.EndpointRegion(cr.providers.getenv("IBMCLOUD_KP_API_ENDPOINT")); region != "" {
			overridden := *u.Provider
			overridden.Region, overridden.RegionFrom = model.Known(region), "IBMCLOUD_KP_API_ENDPOINT"
			u.Provider = &overridden
		}
	}
	for _, restriction := range slices.Concat(consumer.Refuses, consumer.Ignores) {
		for _, path := range slices.Concat(slices.Collect(maps.Keys(restriction.When)), slices.Collect(maps.Keys(restriction.Unless))) {
			if u.Facts == nil {
				u.Facts = map[string]model.Fact{}
			}
			u.Facts[path] = cr.resources.fact(r, path)
		}
	}
	for _, authorization := range consumer.Authorizations {
		u.Needs = append(u.Needs, cr.need(u, authorization))
	}
}

func (cr *consumerReader) need(u *model.Use, authorization *catalog.Authorization) model.Need {
	r := u.Resource
	need := model.Need{Authorization: authorization, Source: authorization.Service, Group: cr.resources.fact(r, "resource_group_id", "resource_group")}
	if need.Source == catalog.OwnService {
		if service, ok := cr.resources.fact(r, "service").Only(u.When); ok && model.IsWord(service.Text) && !service.Secret {
			need.Source = service.Text
		} else {
			need.Source = ""
		}
	}
	cr.readSource(u, &need)
	var named model.Fact
	switch authorization.Instance {
	case "":
		return need
	case catalog.Self:
		named = cr.e.Alternatives(cr.sources.instancesOf(r, cr.catalog.Source(model.TypeName(r))))
	default:
		named = cr.resources.fact(r, authorization.Instance)
	}
	if a, ok := named.Only(u.When); ok {
		need.Instance = cr.ids.instanceIn(a)
		need.Group = need.Instance.Group
		return need
	}
	for _, a := range named {
		if a.Kind == hclscan.Text && !cr.formsOnly {
			need.OneOf = append(need.OneOf, cr.ids.instanceIn(a))
		}
	}
	return need
}

// parserType is the data source by which the description of crn-parser reads its input.
const parserType = "data.kmscheck_crn"

// parserUse checks that the user's own call of crn-parser gets a CRN. Given a
// bare ID, the parser returns nulls without a word.
func (cr *consumerReader) parserUse(r *hclscan.Resource) []*model.Use {
	if call, _ := r.DescribedCall(); call != r.Call() {
		return nil
	}
	u := &model.Use{Consumer: &catalog.Consumer{}, Resource: r, Address: model.Address(r), When: r.Exists(), Provider: cr.providers.provider(r)}
	spec := &catalog.Argument{Name: "crn", Needs: catalog.AnyCRN, Required: true, Effect: "the parser fails, or every output of it is null"}
	u.Others = []*model.Argument{cr.argumentOf(u, spec, spec.Name, r.Body().Get(cr.catalog.Source(parserType).Identifier))}
	return []*model.Use{u}
}
