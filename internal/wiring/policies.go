package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// policyReader reads the authorization policies whose target may be a KMS.
type policyReader struct {
	*pass
	resources *resourceReader
	providers *providerReader
	sources   *sourceReader
	judge     *judge

	// customRoles is nil until isCustomRole has been asked.
	customRoles map[string]bool
}

// read takes both syntaxes, which may be mixed by side. It returns nil if the target is no KMS.
func (pr *policyReader) read(r *hclscan.Resource, usedAsKMS instanceUses) *model.Policy {
	u := &model.Use{Consumer: &catalog.Consumer{}, Resource: r, Address: model.Address(r), When: r.Exists(), Provider: pr.providers.provider(r)}
	u.Applied = pr.resources.isApplied(r)
	p := &model.Policy{Label: model.Label(r), Use: u, Exists: r.Exists(), New: pr.resources.isAbsent(r), ManagedGroups: pr.ids.managedGroups}
	schema := catalog.Policies()
	p.Target = pr.policySide(u, schema.Target)
	// A misspelt service does not make a policy on a KMS instance any less meant for it.
	p.IsKMS = slices.ContainsFunc(p.Target[model.ServiceInstance].Given(), func(c *model.Candidate) bool {
		return pr.sources.isKMSValue(c.Text, nil) || usedAsKMS.covers(c)
	})
	if names := p.Target[model.ServiceName]; !p.IsKMS && !names.IsUnset() && !slices.ContainsFunc(names.Candidates, func(c *model.Candidate) bool {
		return c.Kind != hclscan.Text || !hclscan.IsLiteral(c.Text) || meansKMS(c.Text)
	}) {
		return nil
	}
	p.IsUndecided, p.AwaitsValues = pr.e.UncomputedReason(p.Exists) != "", !p.Exists.Certain()
	p.Subject = pr.policySide(u, schema.Subject)
	p.Roles = pr.e.Elements(r.Argument(schema.Roles.Argument))
	if !pr.formsOnly {
		p.RoleList = &model.Argument{Name: schema.Roles.Argument, Use: u, Spec: &catalog.Argument{Needs: catalog.Anything}}
		pr.ids.addCandidates(p.RoleList, r.Body().Get(schema.Roles.Argument).Alternatives())
	}
	return p
}

// meansKMS reports whether a service's name is that of a KMS, or can only mean one.
func meansKMS(service string) bool { return ibm.IsKMS(catalog.Policies().MeantService(service)) }

// instanceUses says, by an instance's ID, where something takes it for a KMS.
type instanceUses map[string]hclscan.Condition

// instancesUsedAsKMS leaves out those that are known to be of another service.
func (pr *policyReader) instancesUsedAsKMS(uses []*model.Use) instanceUses {
	used := instanceUses{}
	for _, u := range uses {
		for _, c := range u.Instance.Given() {
			id := normal(guidIn(c.Text))
			if in := pr.ids.instances[id]; id == "" || (in != nil && in.Service.Literal(c.When) != "") {
				continue
			}
			if earlier, ok := used[id]; ok {
				used[id] = earlier.Or(c.When)
			} else {
				used[id] = c.When
			}
		}
	}
	return used
}

func (used instanceUses) covers(c *model.Candidate) bool {
	when, ok := used[normal(guidIn(c.Text))]
	return ok && c.When.Implies(when)
}

// judgeIDs settles whether a policy concerns a KMS, and checks the IDs of one that does.
func (pr *policyReader) judgeIDs(p *model.Policy) {
	u := p.Use
	effect := catalog.Policies().Effect
	expect := func(a *model.Argument, needs catalog.Form) *model.Argument {
		if a != nil {
			a.Spec = &catalog.Argument{Needs: needs, None: anyValue, Effect: effect, Required: a.Spec.Required}
		}
		return a
	}
	u.Instance = expect(p.Target[model.ServiceInstance], catalog.InstanceGUID)
	kind := p.Target[model.ResourceType].Fact()
	if kind.IsUnset() || kind.Literal(u.When) == "key" {
		u.Key = expect(p.Target[model.ResourceID], catalog.KeyID)
	}
	if ring := expect(p.Target[model.KeyRing], catalog.RingName); ring != nil {
		u.Others = append(u.Others, ring)
	}
	// The source may be a cluster, whose ID is no GUID.
	if source := expect(p.Subject[model.ServiceInstance], catalog.InstanceGUID); source != nil {
		u.Others, source.OnlyCRNs = append(u.Others, source), true
	}
	for _, side := range []map[string]*model.Argument{p.Subject, p.Target} {
		for _, a := range side {
			for _, c := range a.Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	// Of its two accounts, only one that may have the wrong form is judged.
	for _, account := range []*model.Argument{p.Subject[model.AccountID], p.Target[model.AccountID]} {
		if slices.ContainsFunc(account.Given(), pr.judge.isNoAccount) {
			u.Account = account
		}
	}
	pr.judge.judgeUse(u)
	pr.linkSourceResources(p)

	// Its IDs are judged only where its target is a KMS.
	names := p.Target[model.ServiceName]
	byTarget := kind.Literal(u.When) == "key" || slices.ContainsFunc(u.Instance.Given(), func(c *model.Candidate) bool {
		return c.Key != nil || pr.ids.holdKeys[c.Instance] || (c.Instance != nil && ibm.IsKMS(c.Instance.Service.Literal(c.When)))
	})
	elsewhere := hclscan.Never()
	for _, c := range names.Given() {
		if isOther := hclscan.IsLiteral(c.Text) && !meansKMS(c.Text) && len(names.Given()) > 1; isOther || (!hclscan.IsLiteral(c.Text) && !byTarget) {
			elsewhere = elsewhere.Or(c.When)
		} else {
			p.IsKMS = true
		}
	}
	p.IsKMS = p.IsKMS || (names.IsUnset() && byTarget)
	if !p.IsKMS {
		return
	}
	pr.judgeRoles(p, elsewhere)
	for _, a := range u.Arguments() {
		a.Counted = a == u.Instance || a == u.Key
		a.Candidates = slices.DeleteFunc(a.Candidates, func(c *model.Candidate) bool { return !c.When.Without(elsewhere).Possible() })
	}
}
