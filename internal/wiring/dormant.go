package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// The search for dormant faults may take this much, beyond a multiple of the
// first evaluation's steps, before it settles for fewer variables.
const (
	dormantSteps      = 40_000
	dormantStepFactor = 2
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

func (p *passes) findDormant(m *model.Model) {
	var stopped finding.Problem
	caveat := "none were checked"
	for _, f := range freedoms() {
		free := &model.Model{}
		problems, complete := p.run(hclscan.Options{Free: f.free, Steps: p.freeSteps}, free, func(b *builder) {
			b.gather()
			m.Dormant = b.dormant()
			b.suggestRepairs()
			m.Opened = free.Uses
		})
		if complete {
			caveat, m.SwitchedOff = f.caveat, max(0, free.Coverage().Arguments-m.Coverage().Arguments)
			break
		}
		if len(problems) > 0 {
			stopped = problems[len(problems)-1]
		}
	}
	if caveat != "" && p.ctx.Err() == nil {
		why := model.Reason{Kind: model.TooManySettings, Detail: caveat}
		m.Unread = append(m.Unread, why.At("root "+m.Root, "", finding.Range{File: stopped.File, Line: stopped.Line}))
	}
}

// dormant keeps what a free evaluation may report: a wrong form that comes from
// a resource's attribute or is a literal.
func (b *builder) dormant() []*model.Argument {
	var arguments []*model.Argument
	for _, u := range b.model.Uses {
		for _, a := range u.Arguments() {
			kept := *a
			kept.Candidates = nil
			for _, c := range a.Candidates {
				if c.IsFaulty() && !c.Internal && !model.IsBlank(c.Alternative) && (c.Trace.Resource != nil || c.SplitsBareID || (c.Kind == hclscan.Text && c.Reason == "")) {
					c.Switches = b.e.Switches(c.When)
					kept.Candidates = append(kept.Candidates, c)
				}
			}
			if kept.Candidates != nil {
				arguments = append(arguments, &kept)
			}
		}
	}
	return arguments
}
