// Package validate is the library entry point of kmscheck.
package validate

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/kmscheck/kmscheck/internal/baseline"
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/internal/environment"
	"github.com/kmscheck/kmscheck/internal/fixplan"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/verify"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
	"github.com/kmscheck/kmscheck/rules"
)

// Run checks the Terraform that opts names. An error means that the options
// are unusable and nothing was checked. Everything else that cuts a run short,
// the end of ctx included, is among the report's Problems.
func Run(ctx context.Context, opts Options) (Report, error) {
	r, err := newRun(opts)
	if err != nil {
		return Report{}, err
	}
	targets := r.linkRoots(ctx, r.findTargets(ctx))
	if err := r.loadSnapshot(ctx, targets); err != nil {
		return Report{}, err
	}
	client := r.connect()
	if client != nil {
		defer client.Close()
	}
	// Unless it waits for IBM Cloud or for its fixes, a root is judged at once, and its memory freed.
	waitsForCloud := client != nil || opts.Cloud == Live
	parallel.Each(len(targets), func(i int) {
		if ctx.Err() == nil {
			r.build(ctx, targets[i])
			if !waitsForCloud && !targets[i].hasRepairs() {
				r.judge(targets[i])
			}
		}
	})
	r.planFixes(ctx, targets)
	if waitsForCloud {
		r.verify(ctx, client, targets)
	}
	parallel.Each(len(targets), func(i int) { r.judge(targets[i]) })
	finished := ctx.Err() == nil
	if !finished {
		r.problem("", fmt.Sprintf("the run ended early (%v), so this report is incomplete", context.Cause(ctx)))
	}
	return r.assemble(ctx, targets, finished), nil
}

// run is the state of one call of Run.
type run struct {
	Options
	settings  hclscan.Settings
	workspace *hclscan.Workspace
	inputs    wiring.Inputs
	config    config.Config
	baseline  *baseline.Baseline
	rules     map[string]rules.Rule
	ruleNames []string

	// writersWorkspace holds the roots that are only read for their outputs. It may be nil.
	writersWorkspace *hclscan.Workspace

	finder *environment.Finder
	// configured gives, by a root's directory, the positions of its environments in the config.
	configured map[string][]int
	// discovers says that roots without configured environments get found ones.
	discovers bool

	fixedToken bool
	// askedCloud is set if the live rules could fire.
	askedCloud bool
	noCloud    string
	problems   []finding.Problem
	notes      []string
}

// target is one root under one set of variables, and what came of it.
type target struct {
	root        *hclscan.Root
	environment string

	model     *model.Model
	checked   bool
	findings  []finding.Finding
	coverage  model.Coverage
	problems  []finding.Problem
	inventory inventory
	// notLookedUp are the places where an answer from IBM Cloud could still bring a finding.
	notLookedUp []finding.Range
}

func newRun(opts Options) (*run, error) {
	r := &run{Options: opts, rules: map[string]rules.Rule{}}
	var err error
	if r.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return nil, err
	}
	if r.Dir, err = filepath.EvalSymlinks(r.Dir); err != nil {
		return nil, fmt.Errorf("the working directory cannot be used: %w", err)
	}
	if opts.Plan != "" && opts.State != "" {
		return nil, errors.New("give a plan or a state, not both: a plan holds the state that it starts from")
	}
	for _, rule := range rules.All() {
		r.rules[rule.Name], r.ruleNames = rule, append(r.ruleNames, rule.Name)
	}
	if err := errors.Join(config.CheckRuleNames(opts.Only, r.ruleNames), config.CheckRuleNames(opts.Disable, r.ruleNames)); err != nil {
		return nil, err
	}
	if r.config, err = config.Load(r.Dir, opts.Config, r.ruleNames); err != nil {
		return nil, err
	}
	if opts.Baseline != "" {
		accepted, err := baseline.Read(r.absolute(opts.Baseline))
		if err != nil {
			return nil, err
		}
		r.baseline = &accepted
	}
	known, err := catalog.Load()
	if err != nil {
		return nil, err
	}
	r.inputs = wiring.Inputs{Catalog: known, Env: opts.Env, Suggest: fixplan.Suggest, Survey: r.needsSurvey()}
	settings := hclscan.Settings{Dir: r.Dir, Env: opts.Env, DescribeVersion: known.Describe, Exclude: r.config.Excludes, Overlay: opts.Overlay}
	for _, v := range opts.Variables {
		settings.Assignments = append(settings.Assignments, hclscan.Assignment(v))
	}
	r.settings = settings
	r.prepareEnvironments()
	r.workspace = hclscan.NewWorkspace(r.settings)
	r.finder = r.newFinder()
	return r, nil
}

func (r *run) absolute(path string) string {
	return paths.Absolute(r.Dir, path)
}

func (r *run) problem(file, message string) {
	r.problems = append(r.problems, finding.Problem{File: file, Message: message})
}

// connect returns nil if IBM Cloud is not to be asked, or cannot be.
func (r *run) connect() *ibm.Client {
	client, err := ibm.NewClient(r.Env, r.Dir)
	if err == nil {
		r.fixedToken = client.FixedToken()
	}
	switch {
	case r.Cloud == Offline:
		r.noCloud = "offline"
		if err == nil {
			client.Close()
		}
	case errors.Is(err, ibm.ErrNoCredentials):
		r.noCloud = "no credentials (set IC_API_KEY)"
	case err != nil:
		r.noCloud = "its settings are unusable"
		r.problem("", err.Error())
	default:
		return client
	}
	return nil
}

// recoverPanic keeps a fault in kmscheck from costing the user the other roots' findings.
func (t *target) recoverPanic() {
	if cause := recover(); cause != nil {
		t.model = nil
		t.problems = append(t.problems, finding.Problem{File: t.root.Name(), Message: fmt.Sprintf("internal error, please report it: %v", cause)})
	}
}

func (r *run) build(ctx context.Context, t *target) {
	defer t.recoverPanic()
	t.problems = append(t.problems, t.root.Problems()...)
	inputs := r.inputs
	inputs.Symptoms = rules.Symptoms
	t.model = wiring.Build(ctx, t.root, inputs)
	t.model.FixedToken = r.fixedToken
	t.problems = append(t.problems, t.model.Problems...)
}

func (r *run) verify(ctx context.Context, client *ibm.Client, targets []*target) {
	var models []*model.Model
	for _, t := range targets {
		if t.model != nil {
			models = append(models, t.model)
		}
	}
	if client == nil {
		verify.Skip(models, r.noCloud)
		return
	}
	result := verify.Run(ctx, client, models, r.Progress)
	r.askedCloud = result.Rejected == nil
	if result.Rejected != nil {
		r.problem("", result.Rejected.Error())
	} else if result.Unlisted != nil && ctx.Err() == nil {
		r.notes = append(r.notes, sentence("The account's authorizations were not listed: "+result.Unlisted.Error()))
	}
}

func (r *run) judge(t *target) {
	if t.model == nil {
		return
	}
	defer t.recoverPanic()
	t.checked, t.findings, t.coverage = t.model.Complete, rules.Check(t.model), t.model.Coverage()
	t.notLookedUp = t.model.NotLookedUp()
	markSecrets(t)
	r.markSharedFindings(t)
	if r.Inventory {
		t.inventory = takeInventory(t.model, t.environment)
	}
	t.model = nil
}
