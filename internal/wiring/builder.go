package wiring

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// pass is what all readers of one evaluation share.
type pass struct {
	e       *hclscan.Evaluation
	catalog *catalog.Catalog
	ids     *registry
	outside *outsideReader
	// formsOnly is set where variables are freed. It leaves out all but the forms
	// of values, and what shows whether a policy may serve a use.
	formsOnly bool
}

// builder fills in a model from one evaluation. Each of its readers uses only those listed before it.
type builder struct {
	*pass
	model   *model.Model
	suggest func(*catalog.Catalog, *model.Candidate, Identify)

	resources *resourceReader
	providers *providerReader
	linked    *linkReader
	sources   *sourceReader
	judge     *judge
	consumers *consumerReader
	policies  *policyReader
	gaps      *gapLister
}

func newBuilder(in Inputs, m *model.Model, formsOnly bool) *builder {
	p := &pass{catalog: in.Catalog, formsOnly: formsOnly}
	p.outside = newOutsideReader(p)
	b := &builder{pass: p, model: m, suggest: in.Suggest}
	b.resources = newResourceReader(p, in.Snapshot)
	b.providers = newProviderReader(p, in.Env)
	b.linked = newLinkReader(p)
	b.sources = newSourceReader(p, b.resources, b.providers, b.linked)
	b.judge = &judge{pass: p, resources: b.resources}
	b.consumers = &consumerReader{pass: p, resources: b.resources, providers: b.providers, sources: b.sources, misnamed: map[parameterOf]bool{}}
	b.policies = &policyReader{pass: p, resources: b.resources, providers: b.providers, sources: b.sources, judge: b.judge}
	b.gaps = &gapLister{pass: p, model: m, sources: b.sources, consumers: b.consumers}
	return b
}

// gather reads every consumer and policy. It judges only then, when each
// literal CRN has said what its UUIDs are.
func (b *builder) gather() {
	var uses []*model.Use
	var policyResources []*hclscan.Resource
	policyType := catalog.Policies().Type
	for r := range b.e.Resources(func(typ string, data bool) bool {
		name := catalog.TypeName(typ, data)
		return name == policyType || name == parserType || b.catalog.ConsumersOf(name) != nil
	}) {
		switch model.TypeName(r) {
		case policyType:
			policyResources = append(policyResources, r)
		case parserType:
			uses = append(uses, b.consumers.parserUse(r)...)
		default:
			uses = append(uses, b.consumers.uses(r)...)
		}
	}
	var policies []*model.Policy
	usedAsKMS := b.policies.instancesUsedAsKMS(uses)
	for _, r := range policyResources {
		if p := b.policies.read(r, usedAsKMS); p != nil {
			policies = append(policies, p)
		}
	}
	for _, u := range uses {
		b.judge.judgeUse(u)
		b.model.Uses = append(b.model.Uses, u)
	}
	for _, p := range policies {
		b.policies.judgeIDs(p)
		if b.model.Policies = append(b.model.Policies, p); p.IsKMS {
			b.model.Uses = append(b.model.Uses, p.Use)
		}
	}
	b.model.Reversed = b.policies.reversed(policyResources)
	b.providers.readAPIKeys(b.model)
	b.model.Policies = append(b.model.Policies, b.linked.policies()...)
	if policies != nil && !b.formsOnly {
		b.model.Pauses = b.policies.pauses()
	}
	b.judge.uncheckUncomputedChoices(b.model.Uses)
}

func (b *builder) suggestRepairs() {
	if b.suggest == nil {
		return
	}
	for _, c := range b.model.Faulty() {
		b.suggest(b.catalog, c, b.ids.identifyAlternative)
	}
}
