package rules

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyChangeReplaces = definition{
	name:     "key-change-replaces",
	severity: finding.Error,
	needs:    State,
	run:      checkKeyChangeReplaces,
}

func checkKeyChangeReplaces(p *pass) {
	if !p.model.HasPlan {
		p.checkUses(predictReplacement)
		return
	}
	var notes []siteNote
	for _, r := range p.model.Replacements {
		d := difference{r.Difference, r.Argument, firstWritten(r.Written)}
		if d.at == nil {
			notes = append(notes, siteNote{r.Site, replacementNote(r.Address, d, r.Spec)})
			continue
		}
		d.argument = shortName(d.at)
		p.report(d.at, replacementNote(r.Address, d, r.Spec))
	}
	p.reportSites(notes)
}

// predictReplacement says from a state and the catalog what a plan would.
func predictReplacement(p *pass, u *model.Use) {
	if d := differenceOf(u); d.kind != model.Unchanged && u.Change.Reaction(d.kind) == catalog.Replaces && u.Change.Spec.Deletes != "" {
		p.reportAt(u, d.at, replacementNote(u.Address, d, u.Change.Spec))
	}
}

func replacementNote(address string, d difference, spec *catalog.Change) note {
	var key *model.Key
	if d.at != nil {
		key = d.at.Key
	}
	if d.kind == model.Deferred && key != nil && key.IsManaged() {
		d.kind = model.Changed
	}
	n := note{
		message: d.String() + ", so Terraform replaces " + address,
		effect:  "apply deletes " + spec.Deletes,
	}
	undo := "undo the change"
	switch {
	case key != nil && key.Replaces != nil && d.kind == model.Changed:
		n.message = key.Label + " is replaced" + because(key.ReplacedFor) + ", so Terraform replaces " + address + " too"
		undo = "undo the change to " + key.Label
		if len(key.ReplacedFor) == 0 {
			undo = "keep " + key.Label + ": untaint it, leave out -replace, or undo the change that replaces it"
		}
		undo += "; to renew its material, rotate it, which keeps its CRN"
	case d.kind == model.Deferred:
		n.message += ", even if the key turns out the same"
		undo = "give it a value that the plan can know, such as a data source that does not wait for other changes"
	case d.kind == model.Changed:
		if key != nil && key.New {
			undo += " or, if the key's block was only renamed, add a moved block"
		}
		undo += "; to renew a key's material, rotate the key, which keeps its CRN"
	}
	n.advice = undo + "; to change how the data is encrypted, " + spec.Advice + "; guard the resource with prevent_destroy"
	return n
}

func because(arguments []string) string {
	if len(arguments) == 0 {
		return ""
	}
	return " for its new " + strings.Join(arguments, " and ")
}
