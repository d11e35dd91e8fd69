package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// isOwnConcern is false for a key of this configuration, whose instance is
// reported where that key names it.
func isOwnConcern(c *model.Candidate) bool {
	return c.Key == nil || c.Key.Resource == nil || c.Key.Resource.ExternalCall() != ""
}

// misplaced says how a written CRN differs from the real one of its instance, or nothing.
func misplaced(c *model.Candidate) string {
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

func instanceNotFound(p *pass, u *model.Use) {
	for _, a := range []*model.Argument{u.Instance, u.Key} {
		if c := every(a, func(c *model.Candidate) bool { return misplaced(c) != "" }); c != nil {
			p.report(c, note{message: c.Instance.Label + " " + misplaced(c), effect: failure(c), advice: "copy the CRN again from IBM Cloud"})
		}
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool { return in.Missing != "" && isOwnConcern(c) })
	if c != nil {
		p.report(c, note{
			message: in.Label + " " + in.Missing, effect: failure(c),
			advice: "list the instances with: ibmcloud resource service-instances --service-name kms --long",
		})
	}
}

func instanceNotActive(p *pass, u *model.Use) {
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool { return in.Inactive != "" && isOwnConcern(c) })
	if c == nil {
		return
	}
	advice := "wait until it is active, or for a new resource use another instance"
	if in.Inactive == "pending_reclamation" || in.Inactive == "removed" {
		advice = "it has been deleted: restore it (ibmcloud resource reclamations), or for a new resource use another instance"
	}
	p.report(c, note{message: in.Label + " is " + in.Inactive + ", not active", effect: failure(c), advice: advice + keepTheData})
}

func keyNotFound(p *pass, u *model.Use) {
	// Unlike other rules, this one also speaks of a doubtful alias.
	given := u.Key.Given()
	if len(given) == 0 || given[0].Internal || slices.ContainsFunc(given, func(c *model.Candidate) bool {
		return c.Verdict == model.Wrong || c.Key == nil || c.Key.Missing == ""
	}) {
		return
	}
	c := given[0]
	p.report(c, note{
		message: c.Key.Label + " " + c.Key.Missing, effect: failure(c),
		advice: "list the keys with: ibmcloud kp keys --instance-id " + c.Key.Instance.ID,
	})
}

func keyNotActive(p *pass, u *model.Use) {
	c := everyKey(u, func(_ *model.Candidate, key *model.Key) bool { return key.Inactive != "" })
	if c == nil {
		return
	}
	advice := "for a new resource, use an active key"
	switch c.Key.Inactive {
	case "disabled":
		advice = "enable it (ibmcloud kp key enable), or for a new resource use another key"
	case "deleted":
		advice = "restore it within 30 days of its deletion (ibmcloud kp key restore), or for a new resource use another key"
	}
	p.report(c, note{message: c.Key.Label + " is " + c.Key.Inactive, effect: "apply fails: only an active key can wrap and unwrap", advice: advice + keepTheData})
}

func tokenLifetime(p *pass, u *model.Use) {
	if !p.model.FixedToken || !u.Consumer.SentLast || u.Change != nil || u.Provider.HasAPIKey {
		return
	}
	if c := every(u.Instance, func(*model.Candidate) bool { return true }); c != nil {
		p.report(c, note{
			message: "the only credential is a fixed IAM token, which lasts an hour at most",
			effect:  "kms_config is sent once the cluster has been built, and by then the token may have expired",
			advice:  "set IC_API_KEY for the apply, so that the provider can renew its token",
		})
	}
}
