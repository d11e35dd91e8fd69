package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// judgeRoles finds the roles that a KMS does not have. elsewhere holds where the
// policy's target is another service, which has roles of its own.
func (pr *policyReader) judgeRoles(p *model.Policy, elsewhere hclscan.Condition) {
	roles := catalog.Policies().Roles
	for i, role := range p.Roles {
		if role.Kind != hclscan.Text || !hclscan.IsLiteral(role.Text) {
			continue
		}
		meant := roles.Meant(role.Text)
		if meant == "" && !slices.Contains(roles.Foreign, role.Text) {
			continue
		}
		// A value that is merely not computed may well pick another role.
		isChosen := pr.e.UncomputedReason(role.When) == ""
		if role.When = role.When.And(p.Exists).Without(elsewhere); !role.When.Possible() || pr.isCustomRole(role.Text) {
			continue
		}
		if isChosen {
			p.UnknownRoles = append(p.UnknownRoles, model.UnknownRole{Alternative: role, Meant: meant, Steps: role.Trace().Steps()})
		}
		if meant != "" {
			p.Roles[i].Text = meant
		}
	}
}

// isCustomRole reports whether the root makes a role of that name.
func (pr *policyReader) isCustomRole(name string) bool {
	if pr.customRoles == nil {
		roles := catalog.Policies().Roles
		pr.customRoles = map[string]bool{}
		for r := range pr.e.Resources(func(typ string, _ bool) bool { return typ == roles.CustomType }) {
			for _, a := range pr.resources.fact(r, roles.CustomName) {
				pr.customRoles[a.Text] = true
			}
		}
	}
	return pr.customRoles[name]
}
