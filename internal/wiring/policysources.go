package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// sourceResource is the instance that a resource such as a cluster is to a policy.
// It is nil for a resource of another type, or for one that stands for several.
func (r *registry) sourceResource(resource *hclscan.Resource, source catalog.PolicySource) *model.Instance {
	if resource == nil || resource.IsMany() || !slices.Contains(source.MadeBy, model.TypeName(resource)) {
		return nil
	}
	if r.sourceResources[resource] == nil {
		r.sourceResources[resource] = &model.Instance{Entity: model.Entity{Label: model.Label(resource), Resource: resource}}
	}
	return r.sourceResources[resource]
}

// linkSourceResources ties a policy to the cluster, or the like, that it is limited to.
func (pr *policyReader) linkSourceResources(p *model.Policy) {
	for _, c := range p.Subject[model.ServiceInstance].Given() {
		if in := pr.ids.namedByVariable[c.Awaits]; in != nil {
			// The GUID is cut from the CRN by which a consumer names its instance.
			c.Instance = in
		}
		if c.Trace.Attribute != "id" || c.Verdict == model.Wrong {
			continue
		}
		source := catalog.Policies().Source(p.Subject[model.ServiceName].Fact().Literal(c.When))
		if in := pr.ids.sourceResource(c.Trace.Resource, source); in != nil {
			c.Instance, c.Verdict = in, model.Fits
		}
	}
}

// readSource adds to a need what the catalog says of its source service.
func (cr *consumerReader) readSource(u *model.Use, need *model.Need) {
	source := catalog.Policies().Source(need.Source)
	for _, limit := range source.Refuses {
		if limit.Plan == "" || limit.Plan.Matches(cr.resources.fact(u.Resource, "plan").Literal(u.When)) {
			need.Limits = append(need.Limits, limit)
		}
	}
	owner := u.Resource
	if source.NamedBy != "" {
		if named, ok := cr.resources.fact(u.Resource, source.NamedBy).Only(u.When); ok {
			owner = named.Trace().Resource
		}
	}
	need.Instance = cr.ids.sourceResource(owner, source)
}
