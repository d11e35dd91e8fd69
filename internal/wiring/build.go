// Package wiring builds the model of a root from its evaluation.
package wiring

import (
	"context"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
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
	model *model.Model
	// formsOnly leaves out all that the form of a value does not depend on.
	formsOnly bool

	instanceIDs, keyIDs map[*hclscan.Resource]hclscan.Value
	assumed             map[string]hclscan.Value
	providers           map[hclscan.Provider]*model.Provider
	configured          map[*model.Provider]bool
	created, lookedUp   []*model.Entity
	// openMaps are the resources with maps that may hold keys under any name.
	openMaps []*hclscan.Resource

	staying     map[*hclscan.Resource]*tfjson.Resource
	removedKeys map[string]*model.Key
}

// Build evaluates a root with its variables' values, and then with the variables
// unknown, to find the faults that those values switch off.
func Build(ctx context.Context, root *hclscan.Root, in Inputs) *model.Model {
	m := &model.Model{Root: root.Name()}
	p := &passes{ctx: ctx, root: root, in: in}
	hasSwitches := false
	m.Problems, m.Complete = p.run(hclscan.Options{}, m, func(b *builder) {
		b.learnSnapshot()
		b.gather()
		b.listUnread()
		b.markPending()
		b.listTooCostly()
		b.suggestRepairs()
		hasSwitches, p.freeSteps = b.e.ReadGivenValue(), dormantSteps+dormantStepFactor*b.e.Steps()
	})
	if hasSwitches && m.Complete {
		p.excuseDefaults(m)
		p.findDormant(m)
	}
	return m
}

// passes runs the evaluations of one root.
type passes struct {
	ctx  context.Context
	root *hclscan.Root
	in   Inputs
	// freeSteps bounds an evaluation that frees variables.
	freeSteps int
}

// run calls build with a builder of m, in a new evaluation.
func (p *passes) run(options hclscan.Options, m *model.Model, build func(*builder)) (problems []finding.Problem, complete bool) {
	b := &builder{
		Inputs: p.in, model: m, formsOnly: options.Free != nil,
		instanceIDs: map[*hclscan.Resource]hclscan.Value{}, keyIDs: map[*hclscan.Resource]hclscan.Value{},
		assumed: map[string]hclscan.Value{}, providers: map[hclscan.Provider]*model.Provider{}, configured: map[*model.Provider]bool{},
		staying: map[*hclscan.Resource]*tfjson.Resource{}, removedKeys: map[string]*model.Key{},
	}
	if options.Host = b; b.Snapshot != nil {
		options.Variables = b.Snapshot.Variables
	}
	if options.Free != nil {
		// A plan describes the paths that are taken, not these.
		b.Snapshot = nil
	}
	return p.root.Evaluate(p.ctx, options, func(e *hclscan.Evaluation) {
		b.registry = newRegistry(e)
		build(b)
	})
}

// gather reads every consumer. It judges only then, when each literal CRN has
// said what its UUIDs are.
func (b *builder) gather() {
	var uses []*model.Use
	var policies []*model.Policy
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
	b.uncheckUncomputedChoices()
}

// The types of package model that Build's callers hold.
type (
	Model    = model.Model
	Coverage = model.Coverage
)
