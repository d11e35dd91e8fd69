package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// siteNote is what a rule says about a resource of a plan.
type siteNote struct {
	model.Site
	note
}

// reportSites makes one finding for each place. A report keeps no more than
// that, and keys whose blocks are gone share theirs, so their notes are joined.
func (p *pass) reportSites(notes []siteNote) {
	byPlace := map[finding.Range][]siteNote{}
	for _, n := range notes {
		byPlace[n.Range] = append(byPlace[n.Range], n)
	}
	for _, first := range notes {
		group := byPlace[first.Range]
		if group == nil {
			continue
		}
		delete(byPlace, first.Range)
		n := p.joinNotes(group)
		p.findings = append(p.findings, finding.Finding{
			Rule: p.name, Severity: n.severity, Message: n.message, Effect: n.effect,
			Range: first.Range, Address: first.Address, Snippet: first.Snippet,
			Trail: []finding.Step{}, Fix: &finding.Fix{Description: n.advice, Edits: []finding.Edit{}},
		})
	}
}

// joinNotes says each thing once, and whom an effect concerns if they differ.
func (p *pass) joinNotes(group []siteNote) note {
	var joined note
	var messages, effects, advice []string
	concerns := map[string][]string{}
	for _, n := range group {
		joined.severity = max(joined.severity, cmp.Or(n.severity, p.severity))
		messages, effects, advice = appendNew(messages, n.message), appendNew(effects, n.effect), appendNew(advice, n.advice)
		concerns[n.effect] = appendNew(concerns[n.effect], n.Address)
	}
	if len(effects) > 1 {
		for i, effect := range effects {
			effects[i] = "for " + firstFew(concerns[effect]) + ", " + effect
		}
	}
	joined.message, joined.effect, joined.advice = strings.Join(messages, "; "), strings.Join(effects, "; "), strings.Join(advice, "; ")
	return joined
}

func appendNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
