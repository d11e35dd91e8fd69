// Package wiring builds the model of a root from its evaluation.
package wiring

import (
	"context"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/survey"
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
	// Links may be nil.
	Links Links
	// Survey asks for Model.Survey.
	Survey bool
	// Suggest, if set, is called for each value of the wrong form while the
	// evaluation lasts, so that it can look at the values beside it.
	Suggest func(*catalog.Catalog, *model.Candidate, Identify)
	// Symptoms, if set, judges the root under other settings, in the search for dormant faults.
	Symptoms func(*model.Model) []model.Symptom
}

// Build evaluates a root with its variables' values, and then with the variables
// unknown, to find the faults that those values switch off.
func Build(ctx context.Context, root *hclscan.Root, in Inputs) *model.Model {
	m := &model.Model{Root: root.Name()}
	p := &passes{ctx: ctx, root: root, in: in, callsMade: map[string]bool{}}
	hasSwitches := false
	var turnedOff []hclscan.CallSwitch
	m.Problems, m.Complete = p.runGathered(hclscan.Options{}, m, func(b *builder) {
		b.readSnapshot()
		calls := b.e.UnreadCalls()
		b.gaps.listUnread(calls)
		for _, call := range calls {
			p.callsMade[call.Address] = true
		}
		b.sources.markPending()
		b.providers.readLogins()
		b.gaps.listTooCostly()
		b.suggestRepairs()
		turnedOff = switchesTurnedOff(b.e)
		p.firstSteps = b.e.Steps()
		p.unlisted = b.gaps.listUndescribed()
		hasSwitches = b.e.ReadGivenValue()
		b.markPoliciesAwaitingValues()
		if in.Survey {
			// It comes last, so that what it evaluates has no effect on the other findings.
			m.Survey = survey.Read(b.e, b.catalog, m, surveyReader{b})
		}
	})
	if m.Complete {
		m.Dropped = p.findDropped(turnedOff)
	}
	if hasSwitches && m.Complete {
		p.downgradeUnsetDefaults(m)
		p.findDormant(m)
	}
	return m
}

// PassesValidations reports whether each validation is certainly passed, however
// the root's true-or-false variables are set.
func PassesValidations(ctx context.Context, root *hclscan.Root, in Inputs, validations []hclscan.Validation) bool {
	if len(validations) == 0 {
		return true
	}
	p, choices, all := &passes{ctx: ctx, root: root, in: in}, freedoms(), true
	_, complete := p.run(hclscan.Options{Free: choices[len(choices)-1].free}, &model.Model{}, func(b *builder) {
		for _, v := range validations {
			passes, exists := b.e.Passes(v)
			all = all && passes && exists
		}
	})
	return complete && all
}

// passes runs the evaluations of one root.
type passes struct {
	ctx  context.Context
	root *hclscan.Root
	in   Inputs
	// firstSteps is what the evaluation under the root's own values took.
	firstSteps int
	// callsMade holds the addresses of the unread calls that the root makes under its own values.
	callsMade map[string]bool
	// unlisted are the arguments outside the catalog that may get a KMS value under other values.
	unlisted suspects
	// mayFail are the failing locals of the open model.
	mayFail []model.FailingLocal
}

// run calls build with a builder of m, in a new evaluation.
func (p *passes) run(options hclscan.Options, m *model.Model, build func(*builder)) (problems []finding.Problem, complete bool) {
	in := p.in
	if in.Snapshot != nil {
		options.Variables = in.Snapshot.Variables
	}
	if options.Free != nil || options.Setting != nil {
		// A plan describes the paths that are taken, not these.
		in.Snapshot = nil
	}
	b := newBuilder(in, m, options.Free != nil)
	b.linked.root, b.linked.links = p.root, in.Links
	options.Host, options.Spell, options.Lacks = b.sources, b.outside.spell, b.sources.lacks
	return p.root.Evaluate(p.ctx, options, func(e *hclscan.Evaluation) {
		b.e, b.ids = e, newRegistry(e)
		build(b)
	})
}
