package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var conflictingForms = definition{
	name:        "conflicting-forms",
	severity:    finding.Error,
	switchedOff: true,
	run:         checkConflictingForms,
}

func checkConflictingForms(p *pass) {
	for _, conflict := range p.model.Conflicts {
		whole, other := conflict.Whole, conflict.Other
		variable, needs := conflict.Variable, whole.Argument.Spec.Needs
		at, snippet := conflict.Declaration, conflict.Snippet
		p.findings = append(p.findings, finding.Finding{
			Rule: p.name, Severity: p.severity, Range: at, Snippet: snippet, Address: variable,
			Message: fmt.Sprintf("%s must be %s for %s, but %s for %s", variable, needs.Phrase(), useName(whole), conflict.OtherNeeds.Phrase(), useName(other)),
			Effect:  "whichever value it is given, one of the two gets the wrong form, and apply fails",
			Trail:   []finding.Step{needStep(whole, needs), needStep(other, conflict.OtherNeeds)},
			Fix:     &finding.Fix{Description: conflictAdvice(conflict), Edits: []finding.Edit{}},
		})
	}
}

func useName(c *model.Candidate) string { return shortName(c) + " of " + c.Argument.Use.Address }

func needStep(c *model.Candidate, needs catalog.Form) finding.Step {
	return finding.Step{Range: c.Trace.Place, Text: "must be " + needs.Phrase() + " for " + useName(c)}
}

// conflictAdvice says how the use that needs less can cut it from the other's CRN.
func conflictAdvice(conflict model.Conflict) string {
	more, less, lesser := conflict.OtherNeeds, conflict.Whole.Argument.Spec.Needs, conflict.Whole
	if less == catalog.KeyCRN || (less != catalog.KeyID && more == catalog.InstanceGUID) || (less == catalog.AnyCRN && more == catalog.KeyID) {
		more, less, lesser = less, more, conflict.Other
	}
	cut := map[catalog.Form]string{
		catalog.InstanceGUID: `split(":", CRN)[7]`,
		catalog.KeyID:        `split(":", CRN)[9]`,
		catalog.InstanceCRN:  `"${split(":key:", CRN)[0]}::"`,
	}[less]
	switch {
	case more == catalog.AnyCRN && less == catalog.KeyID:
		more = catalog.KeyCRN
	case more == catalog.KeyID || more == catalog.InstanceGUID || (more == catalog.InstanceCRN && less == catalog.KeyID):
		return "give one of the two a variable of its own"
	}
	return fmt.Sprintf("give one of the two a variable of its own; or pass %s, and give %s%s the part %s", more.Phrase(), shortName(lesser), at(lesser.Trace.Place), cut)
}
