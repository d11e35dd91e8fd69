package wiring

import (
	"maps"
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
}

// read takes both syntaxes, which may be mixed by side. It returns nil if the target is no KMS.
func (pr *policyReader) read(r *hclscan.Resource) *model.Policy {
	u := &model.Use{Consumer: &catalog.Consumer{}, Resource: r, Address: address(r), When: r.Exists(), Provider: pr.providers.provider(r)}
	p := &model.Policy{Label: model.Label(r), Use: u, Exists: r.Exists(), ManagedGroups: pr.ids.managedGroups}
	schema := catalog.Policies()
	p.Target = pr.policySide(u, schema.Target)
	// A misspelt service does not make a policy on a KMS instance any less meant for it.
	p.IsKMS = slices.ContainsFunc(p.Target[model.ServiceInstance].Given(), func(c *model.Candidate) bool { return pr.sources.isKMSValue(c.Text, nil) })
	if names := p.Target[model.ServiceName]; !p.IsKMS && !names.IsUnset() && !slices.ContainsFunc(names.Candidates, func(c *model.Candidate) bool {
		return c.Kind != hclscan.Text || !hclscan.IsLiteral(c.Text) || ibm.IsKMS(c.Text)
	}) {
		return nil
	}
	p.Subject = pr.policySide(u, schema.Subject)
	if !pr.formsOnly {
		p.Roles = pr.e.Elements(r.Argument(schema.Roles.Argument))
	}
	p.Approximate = pr.resources.fact(r, "kmscheck_approximate") != nil
	return p
}

func (pr *policyReader) needsAttribute(name string) bool {
	return !pr.formsOnly || (name != model.ResourceGroup && name != model.AccountID)
}

func (pr *policyReader) policySide(u *model.Use, schema catalog.PolicySide) map[string]*model.Argument {
	blockType, flat := schema.Blocks, schema.Arguments
	side := map[string]*model.Argument{}
	body := pr.resources.body(u.Resource)
	add := func(attribute, name string, alternatives []hclscan.Alternative) {
		if side[attribute] == nil {
			side[attribute] = &model.Argument{Name: name, Use: u, Spec: &catalog.Argument{Needs: catalog.Anything}}
		}
		pr.ids.addCandidates(side[attribute], alternatives)
	}
	for _, attribute := range slices.Sorted(maps.Keys(flat)) {
		if !pr.needsAttribute(attribute) {
			continue
		}
		if field := body.Get(flat[attribute]); field.IsWritten() {
			add(attribute, flat[attribute], field.Alternatives())
		}
	}
	for _, block := range body.Blocks(blockType) {
		operator := model.Fact(block.Get("operator").Alternatives())
		isExact := operator.IsUnset() || operator.Literal(block.Exists()) == "stringEquals"
		for _, name := range block.Get("name").Alternatives() {
			if !pr.needsAttribute(name.Text) {
				continue
			}
			var values []hclscan.Alternative
			for _, value := range block.Get("value").Alternatives() {
				if value.When = value.When.And(name.When); value.When.Possible() {
					values = append(values, value)
				}
			}
			isPlain := !slices.ContainsFunc(values, func(a hclscan.Alternative) bool {
				return hclscan.IsLiteral(a.Text) && !ibm.IsUUID(a.Text) && !model.IsWord(a.Text)
			})
			switch {
			case name.Kind == hclscan.Failure:
			case name.Kind == hclscan.Text && hclscan.IsLiteral(name.Text) && (isExact || isPlain):
				add(name.Text, blockType+"."+name.Text, values)
			default:
				add("", blockType, values)
			}
		}
	}
	return side
}

// judgeIDs settles whether a policy concerns a KMS, and checks the IDs of one that does.
func (pr *policyReader) judgeIDs(p *model.Policy) {
	u := p.Use
	effect := catalog.Policies().Effect
	if u.Instance = p.Target[model.ServiceInstance]; u.Instance != nil {
		u.Instance.Spec = &catalog.Argument{Needs: catalog.InstanceGUID, None: "*", Effect: effect}
	}
	kind := p.Target[model.ResourceType].Fact()
	if key := p.Target[model.ResourceID]; key != nil && (kind.IsUnset() || kind.Literal(u.When) == "key") {
		u.Key, key.Spec = key, &catalog.Argument{Needs: catalog.KeyID, None: "*", Effect: effect}
	}
	if ring := p.Target[model.KeyRing]; ring != nil {
		u.Others, ring.Spec = append(u.Others, ring), &catalog.Argument{Needs: catalog.RingName, Effect: effect}
	}
	// The source may be a cluster, whose ID is no GUID.
	if source := p.Subject[model.ServiceInstance]; source != nil {
		u.Others, source.Spec, source.OnlyCRNs = append(u.Others, source), &catalog.Argument{Needs: catalog.InstanceGUID, None: "*", Effect: effect}, true
	}
	for _, side := range []map[string]*model.Argument{p.Subject, p.Target} {
		for _, a := range side {
			for _, c := range a.Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	pr.judge.judgeUse(u)

	// Its IDs are judged only where its target is a KMS.
	names := p.Target[model.ServiceName]
	byTarget := kind.Literal(u.When) == "key" || (names.IsUnset() && p.Approximate) || slices.ContainsFunc(u.Instance.Given(), func(c *model.Candidate) bool {
		return c.Key != nil || (c.Instance != nil && ibm.IsKMS(c.Instance.Service.Literal(c.When)))
	})
	elsewhere := hclscan.Never()
	for _, c := range names.Given() {
		if isOther := hclscan.IsLiteral(c.Text) && !ibm.IsKMS(c.Text) && len(names.Given()) > 1; isOther || (!hclscan.IsLiteral(c.Text) && !byTarget) {
			elsewhere = elsewhere.Or(c.When)
		} else {
			p.IsKMS = true
		}
	}
	p.IsKMS = p.IsKMS || (names.IsUnset() && byTarget)
	if !p.IsKMS {
		return
	}
	for _, a := range u.Arguments() {
		a.Counted = a == u.Instance || a == u.Key
		a.Candidates = slices.DeleteFunc(a.Candidates, func(c *model.Candidate) bool { return !c.When.Without(elsewhere).Possible() })
	}
}
