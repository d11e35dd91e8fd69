package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/dormant"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// The search for dormant faults may take this much, beyond a multiple of the
// first evaluation's steps, before it settles for fewer variables.
const (
	dormantSteps      = 50_000
	dormantStepFactor = 2
	// Solving for settings may take solverSteps, and the trials of them trialSteps in all.
	solverSteps, trialSteps = 1_000_000, 2_000_000
	// One trial may take trialStepFactor times as much as the evaluation that frees variables.
	trialStepFactor = 4
	// The widest choice, which has another to fall back on, may take widestSteps or that multiple, but not their sum.
	widestSteps = 64_000
	// A root whose first evaluation takes costlySteps has fewer settings tried.
	costlySteps = 10_000
)

// freedom is one choice of the variables to make unknown.
type freedom struct {
	free func(hclscan.Alternative) hclscan.Freedom
	// caveat says what this choice leaves out.
	caveat string
}

// freedoms lists the choices, widest first. In a root as large as IBM's landing
// zone, freeing everything makes too many combinations.
func freedoms() []freedom {
	isBool := func(a hclscan.Alternative) bool { return a.Text == "true" || a.Text == "false" }
	only := func(test func(hclscan.Alternative) bool) func(hclscan.Alternative) hclscan.Freedom {
		return func(a hclscan.Alternative) hclscan.Freedom {
			switch {
			case !test(a):
				return hclscan.Kept
			case strings.HasPrefix(a.Text, "crn:"):
				// A CRN behind a switch is as wrong as an attribute there.
				return hclscan.KeptOrFreed
			}
			return hclscan.Freed
		}
	}
	return []freedom{
		{only(func(hclscan.Alternative) bool { return true }), ""},
		{only(isBool), "only those behind true and false were checked"},
	}
}

// freeSteps bounds an evaluation that frees variables.
func (p *passes) freeSteps() int { return dormantSteps + dormantStepFactor*p.firstSteps }

// findDormant opens the paths that the variables' values switch off, and searches them for faults.
func (p *passes) findDormant(m *model.Model) {
	var stopped finding.Problem
	caveat := "none were checked"
	for i, f := range freedoms() {
		open, opened, searched := &model.Model{}, false, true
		steps := p.freeSteps()
		if i == 0 {
			steps = min(steps, max(widestSteps, dormantStepFactor*p.firstSteps))
		}
		problems, complete := p.run(hclscan.Options{Free: f.free, Steps: steps}, open, func(b *builder) {
			if stopped.File == "" {
				// The entry needs a place where an ignore comment can accept it.
				start, _ := b.e.NearestHeader("")
				stopped.File, stopped.Line = start.File, start.Line
			}
			b.gather()
			b.suggestRepairs()
			m.Opened, opened = open.Uses, true
			if p.in.Symptoms != nil {
				p.mayFail = failingKMSLocals(b.e, open)
				searched = dormant.Search(dormant.Root{
					Actual: m, Open: open, Solver: b.e.Solver(solverSteps), Try: p.try, Steps: trialSteps,
					Costly: p.firstSteps > costlySteps, MayFail: p.mayFail,
				})
			}
			b.gaps.listUnread(b.e.UndescribedCalls(p.callsMade))
			b.gaps.listSwitchedOff(p.unlisted)
			m.AddUnread(open.Unread)
		})
		if !complete && len(problems) > 0 {
			stopped = problems[len(problems)-1]
		}
		if opened {
			caveat, m.SwitchedOff = f.caveat, max(0, open.Coverage().Arguments-m.Coverage().Arguments)
			if !complete || !searched {
				caveat = "only some settings were tried"
			}
			break
		}
	}
	if caveat != "" && p.ctx.Err() == nil {
		why := model.Reason{Kind: model.TooManySettings, Detail: caveat}
		m.Unread = append(m.Unread, why.At("root "+m.Root, "", finding.Range{File: stopped.File, Line: stopped.Line}))
	}
}

// try runs the ordinary pass under a setting.
func (p *passes) try(setting hclscan.Setting) *dormant.Trial {
	if setting == nil {
		setting = hclscan.Setting{}
	}
	m := &model.Model{Root: p.root.Name()}
	// One trial that runs away must leave steps for the others.
	t := &dormant.Trial{Model: m, Steps: min(trialSteps, trialStepFactor*p.freeSteps())}
	_, m.Complete = p.runGathered(hclscan.Options{Setting: setting, Steps: t.Steps}, m, func(b *builder) {
		t.Variables = b.e.VariablesRead()
		b.gaps.listUnread(b.e.UnreadCalls())
		b.suggestRepairs()
		t.Refusals = b.e.Refusals()
		m.FailingLocals = needlessFailures(b.e, m, p.mayFail)
		t.Steps = b.e.Steps()
	})
	if m.Complete {
		t.Symptoms = p.in.Symptoms(m)
	}
	return t
}
