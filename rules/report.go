package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// keepTheData ends any advice that could lead to another key for something that exists.
const keepTheData = "; do not change the key of an existing bucket, volume, share or database: Terraform would replace it, and delete its data"

// note is what a rule says about a candidate.
type note struct {
	// severity is the rule's own unless set.
	severity                finding.Severity
	message, effect, advice string
}

func (p *pass) report(c *model.Candidate, n note) *finding.Finding {
	u := c.Argument.Use
	f := finding.Finding{
		Rule: p.name, Severity: cmp.Or(n.severity, p.severity), Message: n.message, Effect: n.effect,
		Range: c.Trace.Place, Address: u.Address, Argument: c.Name(), Snippet: c.Trace.Snippet(),
		Trail: append([]finding.Step{}, c.Trace.Steps()...),
	}
	if at := c.Trace.Argument; c.Trace.Input == "" && at.File != "" && !at.Contains(f.Range) {
		f.Trail = slices.DeleteFunc(f.Trail, func(s finding.Step) bool { return at.Contains(s.Range) })
		f.Trail = append(f.Trail, finding.Step{Range: at, Text: "reaches " + c.Name() + " of " + u.Address})
	}
	if n.advice != "" {
		f.Fix = &finding.Fix{Description: n.advice, Edits: []finding.Edit{}}
	}
	p.findings = append(p.findings, f)
	return &p.findings[len(p.findings)-1]
}

// reportBlock reports at the first line of a use's block.
func (p *pass) reportBlock(u *model.Use, n note) *finding.Finding {
	p.findings = append(p.findings, finding.Finding{
		Rule: p.name, Severity: cmp.Or(n.severity, p.severity), Message: n.message, Effect: n.effect,
		Range: u.Resource.Header(), Address: u.Address, Snippet: u.Resource.HeaderSnippet(),
		Trail: []finding.Step{}, Fix: &finding.Fix{Description: n.advice, Edits: []finding.Edit{}},
	})
	return &p.findings[len(p.findings)-1]
}

// shortName is the last part of an argument's name, which is what the user wrote on the line.
func shortName(c *model.Candidate) string {
	name := c.Name()
	if strings.Contains(name, "_attributes.") {
		return "the policy's " + name[strings.LastIndexByte(name, '.')+1:]
	}
	return name[strings.LastIndexByte(name, '.')+1:]
}

// effectOf is what apply does when the service rejects a candidate.
func effectOf(c *model.Candidate) string {
	return cmp.Or(c.Argument.Spec.Effect, "apply fails when the service is asked to use it")
}

// at says where advice applies.
func at(place finding.Range) string { return " (at " + place.String() + ")" }

// quoted is a value in quotes or, if it may not be shown, a description of it.
func quoted(value hclscan.Alternative, description string) string {
	const longest = 100
	if value.Secret || value.Kind != hclscan.Text || !hclscan.IsLiteral(value.Text) || len(value.Text) > longest {
		return description
	}
	return strconv.Quote(value.Text)
}
