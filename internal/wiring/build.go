package wiring

import (
	"context"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Inputs are what a model is built from, besides the root.
type Inputs struct {
	Catalog *catalog.Catalog
	// Env supplies the provider's region and endpoint, in the form of os.Environ.
	Env []string
	// Snapshot is a plan, a state, or nil.
	Snapshot *tfjson.Snapshot
}

// builder gathers one evaluation's part of a model. It is that evaluation's host.
type builder struct {
	Inputs
	registry
	model *Model
	// formsOnly leaves out all that the form of a value does not depend on.
	formsOnly bool

	instanceIDs, keyIDs map[*hclscan.Resource]hclscan.Value
	assumed             map[string]hclscan.Value
	providers           map[hclscan.Provider]*Provider
	configured          map[*Provider]bool
	created, lookedUp   []*Entity
	// openMaps are the resources with maps that may hold keys under any name.
	openMaps []*hclscan.Resource

	staying    map[*hclscan.Resource]*tfjson.Resource
	doomedKeys map[string]*Key
}

// Build evaluates a root twice: with its variables' values, and then with the
// variables unknown, to find the faults that those values switch off.
func Build(ctx context.Context, root *hclscan.Root, in Inputs) *Model {
	m := &Model{Root: root.Name()}
	var options hclscan.Options
	if in.Snapshot != nil {
		options.Variables = in.Snapshot.Variables
	}
	var mend mender
	hasSwitches, steps := false, 0
	m.Problems, m.Complete = evaluate(ctx, root, options, in, m, func(b *builder) {
		b.learnSnapshot()
		b.gather()
		b.listUnread()
		b.markPending()
		hasSwitches, steps = b.e.ReadGivenValue(), b.e.Steps()
	}, func(b *builder) {
		mend.propose(b, m)
		hasSwitches = b.e.ReadGivenValue()
	})
	if hasSwitches && m.Complete {
		// A plan describes the paths that are taken, not these.
		in.Snapshot = nil
		options.Steps = dormantSteps + dormantStepFactor*steps
		findDormant(ctx, root, options, in, m, &mend)
	}
	m.SharedEdits = mend.finish()
	return m
}

// evaluate runs build and then extra. Only build's limits count as problems,
// since extra reads parts of the root that have no bearing on keys.
func evaluate(ctx context.Context, root *hclscan.Root, options hclscan.Options, in Inputs, m *Model, build, extra func(*builder)) (problems []finding.Problem, complete bool) {
	b := &builder{
		Inputs: in, model: m, formsOnly: options.Free != nil,
		instanceIDs: map[*hclscan.Resource]hclscan.Value{}, keyIDs: map[*hclscan.Resource]hclscan.Value{},
		assumed: map[string]hclscan.Value{}, providers: map[hclscan.Provider]*Provider{}, configured: map[*Provider]bool{},
		staying: map[*hclscan.Resource]*tfjson.Resource{}, doomedKeys: map[string]*Key{},
	}
	options.Host = b
	all, _ := root.Evaluate(ctx, options, func(e *hclscan.Evaluation) {
		b.registry = newRegistry(e)
		build(b)
		problems, complete = e.Problems(), true
		extra(b)
	})
	if !complete {
		return all, false
	}
	return problems, true
}

// gather reads every consumer. It judges only then, when each literal CRN has
// said what its UUIDs are.
func (b *builder) gather() {
	var uses []*Use
	var policies []*Policy
	for r := range b.e.Resources(func(typ string, data bool) bool {
		name := catalog.TypeName(typ, data)
		return name == policyType || name == parserType || b.Catalog.ConsumersOf(name) != nil
	}) {
		switch typeName(r) {
		case policyType:
			policies = append(policies, b.policy(r))
		case parserType:
			uses = append(uses, b.parserUse(r)...)
		default:
			uses = append(uses, b.uses(r)...)
		}
	}
	for _, u := range uses {
		b.judge(u)
		b.model.Uses = append(b.model.Uses, u)
	}
	for _, p := range policies {
		b.judgePolicy(p)
	}
}
