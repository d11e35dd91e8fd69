package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// downgradeUnsetDefaults leaves unchecked an argument that is null, empty or
// failing only because root variables are at their defaults: its value is not
// given yet. A default can act through a count or a filter, which no trail shows,
// so this asks what the argument would get with other values.
func (p *passes) downgradeUnsetDefaults(m *model.Model) {
	blank := map[writtenArgument][]*model.Candidate{}
	failing := map[finding.Range][]*model.Candidate{}
	eachCandidate(m, func(id writtenArgument, c *model.Candidate) {
		if c.Verdict == model.Wrong && c.Absence != nil {
			failing[c.Absence.At] = append(failing[c.Absence.At], c)
		} else if c.Verdict == model.Wrong && model.IsBlank(c.Alternative) && c.Trace.Resource == nil {
			blank[id] = append(blank[id], c)
		}
	})
	if len(blank)+len(failing) == 0 {
		return
	}
	downgrade := func(id writtenArgument, variables string) {
		for _, c := range blank[id] {
			c.LeaveUnchecked(model.Reason{Kind: model.OnlyDefault, Subject: variables, Detail: c.Got})
		}
		delete(blank, id)
	}
	free := &model.Model{}
	_, complete := p.run(hclscan.Options{Free: freeDefaults, Steps: p.freeSteps()}, free, func(b *builder) {
		b.gather()
		eachCandidate(free, func(id writtenArgument, c *model.Candidate) {
			if c.Verdict == model.Wrong && c.Absence != nil {
				delete(failing, c.Absence.At)
			}
			if blank[id] == nil || model.IsBlank(c.Alternative) || c.Kind == hclscan.Failure {
				return
			}
			// Another instance of the block may have a value whatever the variables are.
			if names := b.e.Switches(c.When); len(names) > 0 && slices.ContainsFunc(c.Argument.Candidates, func(other *model.Candidate) bool { return other != c }) {
				downgrade(id, strings.Join(names, ", "))
			}
		})
	})
	for id := range blank {
		if !complete {
			downgrade(id, "a variable")
		}
	}
	for _, candidates := range failing {
		for _, c := range candidates {
			c.Verdict, c.Absence = model.Broken, nil
		}
	}
}

func freeDefaults(a hclscan.Alternative) hclscan.Freedom {
	if a.Default == "" {
		return hclscan.Kept
	}
	return hclscan.Freed
}

// writtenArgument is an argument of a block, the same in all its instances and in every evaluation.
type writtenArgument struct {
	address, name string
	at            finding.Range
}

func eachCandidate(m *model.Model, visit func(writtenArgument, *model.Candidate)) {
	for _, u := range m.Uses {
		for _, a := range u.Arguments() {
			for _, c := range a.Candidates {
				visit(writtenArgument{u.Address, a.Name, c.Trace.Argument}, c)
			}
		}
	}
}

// markPoliciesAwaitingValues keeps policies from counting as equal only because two
// variables are null by default, where those defaults are not what will be applied.
func (b *builder) markPoliciesAwaitingValues() {
	first, differ := map[string]string{}, false
	for _, p := range b.model.Policies {
		if p.Use != nil && p.IsKMS && p.Exists.Certain() {
			source, blanks := p.Subject[model.ServiceName].Fact().Literal(p.Exists), p.BlankDefaults()
			if _, seen := first[source]; !seen {
				first[source] = blanks
			}
			differ = differ || first[source] != blanks
		}
	}
	// The guards are evaluated only if need be, since they may read all of the root.
	isRefused := differ && slices.ContainsFunc(b.e.Refusals(), func(r hclscan.Refusal) bool { return !r.Accidental && r.When.Certain() })
	for _, p := range b.model.Policies {
		if p.Use != nil && isRefused {
			p.AwaitsValues = true
		}
	}
}
