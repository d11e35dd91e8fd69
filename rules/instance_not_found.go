package rules

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var instanceNotFound = definition{
	name:       "instance-not-found",
	severity:   finding.Error,
	needs:      Cloud,
	errorCodes: []string{"Ef7d5"},
	run:        eachUse(checkInstanceNotFound),
}

func checkInstanceNotFound(p *pass, u *model.Use) {
	for _, a := range []*model.Argument{u.Instance, u.Key} {
		if c := every(a, func(c *model.Candidate) bool { return crnMismatch(c) != "" }); c != nil {
			p.report(c, note{message: c.Instance.Label + " " + crnMismatch(c), effect: effectOf(c), advice: "copy the CRN again from IBM Cloud"})
		}
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool { return in.Missing != "" && isReportedHere(c) })
	if c == nil {
		return
	}
	n := note{
		message: in.Label + " " + in.Missing, effect: effectOf(c),
		advice: "list the instances with: ibmcloud resource service-instances --service-name kms --long",
	}
	if in.Unlisted {
		n.severity, n.message = finding.Warning, n.message+": either there is none, or they lack the Viewer role on it"
		n.effect = "if there is none, terraform plan fails"
	}
	p.report(c, n)
}

// crnMismatch says how a written CRN differs from the real one of its instance, or nothing.
func crnMismatch(c *model.Candidate) string {
	crn, isCRN := ibm.ParseCRN(c.Text)
	if !isCRN || c.Instance == nil || !c.Instance.Cloud.Answered || c.Argument.Spec.Needs == catalog.InstanceGUID {
		return ""
	}
	region := c.Instance.Region.Literal(c.When)
	switch {
	case ibm.IsRegion(crn.Region) && ibm.IsRegion(region) && crn.Region != region:
		return "is in " + region + ", not in " + crn.Region + " as this CRN says"
	case ibm.IsAccountID(crn.Account()) && ibm.IsAccountID(c.Instance.Account) && crn.Account() != c.Instance.Account:
		return "is in another account than this CRN says"
	}
	return ""
}
