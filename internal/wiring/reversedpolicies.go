package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// reversed lists, by target service, the policies that give a KMS only the roles that
// it should grant. A KMS that really is a source, as it is of events, needs other roles.
func (pr *policyReader) reversed(policies []*hclscan.Resource) map[string][]*hclscan.Resource {
	schema := catalog.Policies()
	found := map[string][]*hclscan.Resource{}
	for _, r := range policies {
		service := func(side catalog.PolicySide) string {
			return pr.resources.fact(r, side.Arguments[model.ServiceName]).Literal(r.Exists())
		}
		if !meansKMS(service(schema.Subject)) {
			continue
		}
		roles := pr.e.Elements(r.Argument(schema.Roles.Argument))
		if target := service(schema.Target); roles != nil && !slices.ContainsFunc(roles, func(role hclscan.Alternative) bool {
			return role.Text != schema.Roles.Reader() && role.Text != schema.Roles.Delegator
		}) {
			found[target] = append(found[target], r)
		}
	}
	return found
}
