package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

const policyType = "ibm_iam_authorization_policy"

// IAM's names for the attributes of a policy.
const (
	ServiceName     = "serviceName"
	ServiceInstance = "serviceInstance"
	ResourceGroup   = "resourceGroupId"
	ResourceType    = "resourceType"
	ResourceID      = "resource"
	KeyRing         = "keyRing"
	AccountID       = "accountId"
)

// Policy is an authorization whose target is, or may be, a KMS.
type Policy struct {
	Label string
	// Use is nil for a policy that IBM Cloud listed.
	Use    *Use
	Exists hclscan.Condition
	// Subject and Target hold each attribute that is set, by IAM's name. Under
	// the name "" are those whose name is not known.
	Subject, Target map[string]*Argument
	Roles           Fact
	// IsKMS is set if the target is known to be a KMS.
	IsKMS bool
	// Approximate is set for a described module's policy whose real scope varies by version.
	Approximate bool

	// managedGroups holds the stand-ins of the resource groups that the root creates, which all differ.
	managedGroups map[string]bool
}

// IsFaulty reports whether one of the policy's own IDs has the wrong form, or is another service's.
func (p *Policy) IsFaulty() bool {
	if p.Use == nil || !p.IsKMS {
		return false
	}
	u := p.Use
	return u.Instance.IsFaulty() || u.Key.IsFaulty() || slices.ContainsFunc(u.Others, (*Argument).IsFaulty) ||
		(u.Instance != nil && slices.ContainsFunc(u.Instance.Candidates, (*Candidate).IsOtherService))
}

// ListedPolicy makes a Policy of one that exists in IBM Cloud.
func ListedPolicy(listed ibm.Authorization) *Policy {
	side := func(attributes map[string]string) map[string]*Argument {
		arguments := map[string]*Argument{}
		for name, text := range attributes {
			c := &Candidate{Alternative: hclscan.Alternative{Kind: hclscan.Text, Text: text}, Verdict: Fits}
			c.Instance, c.Key = &Instance{Entity: Entity{ID: text}}, &Key{Entity: Entity{ID: text}, Presumed: true}
			arguments[name] = &Argument{Candidates: []*Candidate{c}}
		}
		return arguments
	}
	p := &Policy{Label: "a policy in the account", Subject: side(listed.Subject), Target: side(listed.Resource), IsKMS: true}
	if ibm.IsUUID(listed.ID) {
		p.Label = "policy " + listed.ID
	}
	for _, role := range listed.Roles {
		p.Roles = append(p.Roles, Known(role)...)
	}
	return p
}

// policy reads both syntaxes, which may be mixed by side.
func (b *builder) policy(r *hclscan.Resource) *Policy {
	u := &Use{Consumer: &catalog.Consumer{}, Resource: r, Address: address(r), When: r.Exists(), Provider: b.provider(r)}
	p := &Policy{Label: Label(r), Use: u, Exists: r.Exists(), managedGroups: b.managedGroups}
	p.Target = b.policySide(u, "resource_attributes", map[string]string{
		ServiceName: "target_service_name", ServiceInstance: "target_resource_instance_id",
		ResourceGroup: "target_resource_group_id", ResourceType: "target_resource_type",
	})
	// A misspelt service does not make a policy on a KMS instance any less meant for it.
	p.IsKMS = slices.ContainsFunc(p.Target[ServiceInstance].Given(), func(c *Candidate) bool { return b.isKMSValue(c.Text, nil) })
	if names := p.Target[ServiceName]; !p.IsKMS && !names.isUnset() && !slices.ContainsFunc(names.Candidates, func(c *Candidate) bool {
		return c.Kind != hclscan.Text || !hclscan.IsLiteral(c.Text) || ibm.IsKMS(c.Text)
	}) {
		return nil
	}
	p.Subject = b.policySide(u, "subject_attributes", map[string]string{
		ServiceName: "source_service_name", ServiceInstance: "source_resource_instance_id", ResourceGroup: "source_resource_group_id",
		ResourceType: "source_resource_type", AccountID: "source_service_account",
	})
	if !b.formsOnly {
		p.Roles = b.e.Elements(r.Argument("roles"))
	}
	p.Approximate = b.fact(r, "kmscheck_approximate") != nil
	return p
}

func (b *builder) needsAttribute(name string) bool {
	return !b.formsOnly || (name != ResourceGroup && name != AccountID)
}

func (b *builder) policySide(u *Use, blockType string, flat map[string]string) map[string]*Argument {
	side := map[string]*Argument{}
	body := b.body(u.Resource)
	add := func(attribute, name string, alternatives []hclscan.Alternative) {
		if side[attribute] == nil {
			side[attribute] = &Argument{Name: name, Use: u, Spec: &catalog.Argument{Needs: catalog.Anything}}
		}
		b.addCandidates(side[attribute], alternatives)
	}
	for _, attribute := range []string{ServiceName, ServiceInstance, ResourceGroup, ResourceType, AccountID} {
		if !b.needsAttribute(attribute) {
			continue
		}
		if field := body.Get(flat[attribute]); field.IsWritten() {
			add(attribute, flat[attribute], field.Alternatives())
		}
	}
	for _, block := range body.Blocks(blockType) {
		operator := Fact(block.Get("operator").Alternatives())
		isExact := operator.IsUnset() || operator.Literal(block.Exists()) == "stringEquals"
		for _, name := range block.Get("name").Alternatives() {
			if !b.needsAttribute(name.Text) {
				continue
			}
			var values []hclscan.Alternative
			for _, value := range block.Get("value").Alternatives() {
				if value.When = value.When.And(name.When); value.When.Possible() {
					values = append(values, value)
				}
			}
			isPlain := !slices.ContainsFunc(values, func(a hclscan.Alternative) bool {
				return hclscan.IsLiteral(a.Text) && !ibm.IsUUID(a.Text) && !isWord(a.Text)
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

// judgePolicy keeps a policy that may concern a KMS, and checks the IDs of one that does.
func (b *builder) judgePolicy(p *Policy) {
	if p == nil {
		return
	}
	u := p.Use
	const effect = "the policy is rejected, or grants nothing"
	if u.Instance = p.Target[ServiceInstance]; u.Instance != nil {
		u.Instance.Spec = &catalog.Argument{Needs: catalog.InstanceGUID, None: "*", Effect: effect}
	}
	kind := p.Target[ResourceType].Fact()
	if key := p.Target[ResourceID]; key != nil && (kind.IsUnset() || kind.Literal(u.When) == "key") {
		u.Key, key.Spec = key, &catalog.Argument{Needs: catalog.KeyID, None: "*", Effect: effect}
	}
	if ring := p.Target[KeyRing]; ring != nil {
		u.Others, ring.Spec = append(u.Others, ring), &catalog.Argument{Needs: catalog.RingName, Effect: effect}
	}
	// The source may be a cluster, whose ID is no GUID.
	if source := p.Subject[ServiceInstance]; source != nil {
		u.Others, source.Spec, source.onlyCRNs = append(u.Others, source), &catalog.Argument{Needs: catalog.InstanceGUID, None: "*", Effect: effect}, true
	}
	for _, side := range []map[string]*Argument{p.Subject, p.Target} {
		for _, a := range side {
			for _, c := range a.Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	b.judge(u)

	// Its IDs are judged only where its target is a KMS.
	names := p.Target[ServiceName]
	byTarget := kind.Literal(u.When) == "key" || (names.isUnset() && p.Approximate) || slices.ContainsFunc(u.Instance.Given(), func(c *Candidate) bool {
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
	p.IsKMS = p.IsKMS || (names.isUnset() && byTarget)
	b.model.Policies = append(b.model.Policies, p)
	if !p.IsKMS {
		return
	}
	for _, a := range u.Arguments() {
		a.Counted = a == u.Instance || a == u.Key
		a.Candidates = slices.DeleteFunc(a.Candidates, func(c *Candidate) bool { return !c.When.Without(elsewhere).Possible() })
	}
	b.model.Uses = append(b.model.Uses, u)
}
