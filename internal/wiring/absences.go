package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// judgeAbsences finds the references to something that is not there. One is
// wrong unless it may succeed while the argument gets a value: then the failure
// comes of a choice of unknowns, which need not be made. Nor is one wrong that is
// reached only if a required variable is given null.
func (j *judge) judgeAbsences(a *model.Argument) {
	for _, c := range a.Candidates {
		// A failure that came through a resource has its finding at that resource.
		if r := c.Trace.Resource; c.Verdict != model.Broken || c.Internal || (r != nil && !j.resources.hasLinkedOutputs(r)) {
			continue
		}
		absence, ok := c.Alternative.Absence()
		if ok && c.When.Overlaps(j.e.RequiredAreSet()) && !slices.ContainsFunc(a.Given(), func(other *model.Candidate) bool { return other.When.Overlaps(absence.Succeeds) }) {
			c.Verdict, c.Form, c.Absence = model.Wrong, catalog.Other, &absence
			c.Got = "an expression that fails: " + absence.Problem
		}
	}
}

// lacks reports whether the catalog knows that a resource has no such attribute.
func (sr *sourceReader) lacks(r *hclscan.Resource, attribute string) bool {
	source := sr.catalog.Source(model.TypeName(r))
	return source != nil && slices.Contains(source.Lacks, attribute)
}
