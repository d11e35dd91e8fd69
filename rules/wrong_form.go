package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// The wrong-* rules differ only in the form that the argument needs.
var (
	wrongInstanceID  = wrongForm("wrong-instance-id", "Ef7d5", "instance-header-invalid").also(checkBlankAttributes)
	wrongKeyID       = wrongForm("wrong-key-id", "E94ef", "worker-disk-key")
	wrongKeyCRN      = wrongForm("wrong-key-crn", "volume_crn_invalid", "bucket-key-malformed", "bucket-key-not-found", "database-key-not-found")
	wrongInstanceCRN = wrongForm("wrong-instance-crn")
	wrongKeyRingID   = wrongForm("wrong-key-ring-id", "KEY_RING_NOT_FOUND_ERR")
)

func wrongForm(name string, errorCodes ...string) definition {
	return definition{name: name, severity: finding.Error, switchedOff: true, errorCodes: errorCodes, run: checkForm}.also(checkFailingLocals)
}

// also adds a second check to a rule.
func (d definition) also(check func(*pass)) definition {
	first := d.run
	d.run = func(p *pass) {
		first(p)
		check(p)
	}
	return d
}

// checkForm reports the arguments that need the form of the running rule, once for each cause.
func checkForm(p *pass) {
	var faulty []*model.Candidate
	add := func(a *model.Argument) {
		for _, c := range a.Candidates {
			// If IBM Cloud has no such alias, key-not-found says more.
			if c.IsFaulty() && !c.Internal && (c.Verdict == model.Wrong || c.Key == nil || c.Key.Missing == "") {
				faulty = append(faulty, c)
			}
		}
	}
	for _, u := range p.model.Uses {
		for _, a := range u.Arguments() {
			add(a)
		}
	}
	causes := map[finding.Range]bool{}
	parserIsBlamed := false
	for _, c := range faulty {
		if !c.SplitsBareID {
			causes[c.Trace.Origin], causes[c.Trace.Place] = true, true
			parserIsBlamed = parserIsBlamed || c.Text == ""
		}
	}
	type repeat struct {
		at      finding.Range
		address string
		verdict model.Verdict
		edit    finding.Edit
	}
	reported, failing := map[repeat]bool{}, map[finding.Range]bool{}
	// If a key's segment is cut too, then it is a key's CRN that is needed.
	needsKey := map[finding.Range]bool{}
	for _, c := range faulty {
		needsKey[c.Trace.Origin] = needsKey[c.Trace.Origin] || (c.SplitsBareID && formRule(c) == "wrong-key-crn")
	}
	for _, c := range faulty {
		if c.Absence != nil {
			// A reference that fails has one finding, at the first argument that it reaches.
			if failing[c.Absence.At] {
				continue
			}
			failing[c.Absence.At] = true
		}
		if c.SplitsBareID {
			// Whatever else fails to cut the same value has the same cause.
			if (needsKey[c.Trace.Origin] && formRule(c) != "wrong-key-crn") || causes[c.Trace.Origin] || causes[c.Trace.Place] || (parserIsBlamed && c.Argument.Spec.Needs == catalog.AnyCRN) {
				continue
			}
			causes[c.Trace.Origin] = true
		}
		// The instances of a block mostly repeat one finding.
		id := repeat{at: c.Trace.Place, address: c.Argument.Use.Address, verdict: c.Verdict}
		if c.Fix != nil && len(c.Fix.Edits) > 0 {
			id.edit = c.Fix.Edits[0]
		}
		if formRule(c) == p.name && !reported[id] && !followsFromInput(c, faulty) && !followsFromCut(c) {
			reported[id] = true
			p.reportForm(c)
		}
	}
}

// followsFromInput reports whether a value is blank inside an installed module that
// was given a wrong one. Such modules make nulls of a CRN that they cannot parse.
func followsFromInput(c *model.Candidate, faulty []*model.Candidate) bool {
	call := c.Argument.Use.Resource.ExternalCall()
	return call != "" && model.IsBlank(c.Alternative) && slices.ContainsFunc(faulty, func(cause *model.Candidate) bool {
		isCause := !c.Trace.Placed || (cause.Trace.Place == c.Trace.Place && !model.IsBlank(cause.Alternative))
		return isCause && cause.Trace.Placed && cause.Argument.Use.Resource.ExternalCall() == call
	})
}

// followsFromCut reports whether a value is null beside a failed cut of a bare ID.
// A parser of CRNs makes nulls of the segments that the same ID lacks.
func followsFromCut(c *model.Candidate) bool {
	return c.Kind == hclscan.Null && c.Trace.Resource == nil && slices.ContainsFunc(c.Argument.Use.Arguments(), func(a *model.Argument) bool {
		return slices.ContainsFunc(a.Given(), func(cut *model.Candidate) bool { return cut.SplitsBareID && c.When.Implies(cut.When) })
	})
}

func formRule(c *model.Candidate) string {
	switch needs := c.Argument.Spec.Needs; {
	case c.SplitsBareID && (c.Argument == c.Argument.Use.Instance || (needs == catalog.AnyCRN && c.Form == catalog.InstanceGUID)):
		return "wrong-instance-crn"
	case c.SplitsBareID || needs == catalog.KeyCRN || needs == catalog.AnyCRN:
		return "wrong-key-crn"
	case needs == catalog.InstanceGUID:
		return "wrong-instance-id"
	case needs == catalog.KeyID:
		return "wrong-key-id"
	case needs == catalog.InstanceCRN:
		return "wrong-instance-crn"
	}
	return "wrong-key-ring-id"
}

func (p *pass) reportForm(c *model.Candidate) {
	needs := c.Argument.Spec.Needs
	n := note{message: shortName(c) + " needs " + needs.Phrase() + ", but gets " + c.Got, effect: effectOf(c)}
	if c.SplitsBareID && needs != catalog.AnyCRN {
		n = splitBareIDNote(c)
	}
	if c.Verdict == model.Doubtful {
		n.severity, n.effect = finding.Warning, "if it does not work, "+n.effect
	}
	if c.Absence != nil {
		n.effect = "Terraform fails as soon as it evaluates the reference"
	}
	f := p.report(c, n)
	if c.Fix != nil {
		f.Fix = &finding.Fix{Description: c.Fix.Description, Edits: slices.Clone(c.Fix.Edits)}
	}
}

func splitBareIDNote(c *model.Candidate) note {
	return note{message: shortName(c) + " is cut from a CRN, but what is cut is " + c.Got, effect: "Terraform fails as soon as it knows the value"}
}
