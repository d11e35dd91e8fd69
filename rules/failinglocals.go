package rules

import "github.com/kmscheck/kmscheck/pkg/finding"

// checkFailingLocals reports the locals that fail to read what the running rule is about.
// They are warnings even at the defaults, since the root may be deployed with other values.
func checkFailingLocals(p *pass) {
	for _, local := range p.model.FailingLocals {
		reader := local.Reader
		if formRule(reader) != p.name {
			continue
		}
		p.findings = append(p.findings, finding.Finding{
			Rule: p.name, Severity: finding.Warning, Range: local.At, Address: local.Address, Snippet: local.Snippet,
			Message: local.Address + " fails when no key is in use: " + local.Problem,
			Effect:  "plan fails: Terraform evaluates every local, whether or not it is used",
			Trail: []finding.Step{{
				Range: reader.Trace.Place, Text: "in other settings, it reaches " + reader.Name() + " of " + reader.Argument.Use.Address,
			}},
			Fix: &finding.Fix{Description: "test the variable that turns the key off before reading it" + at(local.At) + ", so that the local is null then, and only then", Edits: []finding.Edit{}},
		})
	}
}
