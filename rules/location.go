package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// regionOf is the region of a KMS instance, or empty if it is not known.
func regionOf(c *model.Candidate, in *model.Instance) string {
	if region := in.Region.Literal(c.When); ibm.IsRegion(region) && !c.IsOtherService() {
		return region
	}
	return ""
}

func regionMismatch(p *pass, u *model.Use) {
	if at, _ := restricted(u, u.Consumer.Refuses, true); at != nil {
		return
	}
	var near []string
	var far string
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		near, far = u.Regions(c.When), regionOf(c, in)
		return far != "" && near != nil && !slices.Contains(near, far)
	})
	if c == nil {
		return
	}
	severity, _ := finding.ParseSeverity(cmp.Or(u.Consumer.FarKey, "notice"))
	p.report(c, note{
		severity: severity,
		message:  fmt.Sprintf("%s is in %s, but its consumer is in %s", in.Label, far, near[0]),
		effect:   "apply succeeds, but the consumer then depends on two regions",
		advice:   "for a new resource, use an instance in " + near[0] + ", or ignore this if it is intended" + keepTheData,
	})
}

func endpointMismatch(p *pass, u *model.Use) {
	switch {
	case u.Consumer.PrivateEndpoint != "":
		publicEndpointOfPrivateInstance(p, u)
	case u.Consumer.ProviderEndpoint:
		providerInOtherRegion(p, u)
	case u.Endpoint != nil:
		endpointInOtherRegion(p, u)
	}
}

func publicEndpointOfPrivateInstance(p *pass, u *model.Use) {
	var written *model.Candidate
	var flags []*model.Candidate
	if u.PrivateEndpoint != nil {
		flags = u.PrivateEndpoint.Candidates
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		for _, flag := range flags {
			if !flag.When.And(c.When).Possible() || flag.Verdict == model.Broken {
				continue
			}
			if flag.Text != "false" && flag.Verdict != model.Blank {
				return false
			}
			if flag.Trace.Placed && !flag.Trace.Omitted {
				written = flag
			}
		}
		return in.Network.Always(c.When, func(text string) bool { return text == "private-only" })
	})
	if c != nil {
		p.report(cmp.Or(written, c), note{
			message: in.Label + " is private-only, but private_endpoint is not true",
			effect:  "apply fails after the cluster has been built: the public endpoint refuses every call",
			advice:  "private_endpoint = true",
		})
	}
}

func providerInOtherRegion(p *pass, u *model.Use) {
	const providerDefault = "us-south"
	var asked, actual string
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		if asked, actual = u.Provider.Region.Literal(c.When), regionOf(c, in); u.Provider.Region == nil {
			asked = providerDefault
		}
		return ibm.IsRegion(asked) && actual != "" && asked != actual
	})
	if c == nil {
		return
	}
	n := note{
		message: fmt.Sprintf("%s calls Key Protect in the provider's region, %s, but %s is in %s", u.Resource.Type(), asked, in.Label, actual),
		effect:  "apply fails: Key Protect in " + asked + " does not know the instance",
		advice:  fmt.Sprintf("use a provider with region = %q, or for a key that does not exist yet, ibm_kms_key, which finds the instance's own endpoint", actual),
	}
	if u.Provider.RegionFrom != "" {
		n.message += " (the region comes from " + u.Provider.RegionFrom + ")"
	}
	if u.Provider.Region == nil {
		n.severity, n.message = finding.Notice, n.message+" (the region is set nowhere, so this is the default)"
	}
	p.report(c, n)
}

func endpointInOtherRegion(p *pass, u *model.Use) {
	var asked, actual string
	var in *model.Instance
	c := every(u.Endpoint, func(url *model.Candidate) bool {
		asked = ibm.EndpointRegion(hclscan.Redact(url.Text, "0"))
		_, in = everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
			if !c.When.And(url.When).Possible() {
				return true
			}
			actual = regionOf(c, in)
			return actual != "" && actual != asked
		})
		return url.Verdict == model.Fits && asked != "" && in != nil && actual != ""
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s is an endpoint in %s, but the instance is in %s", leaf(c), asked, actual),
			effect:  "apply fails: the endpoint in " + asked + " does not know the instance",
			advice:  `use the instance's .extensions["endpoints.private"] or ["endpoints.public"]`,
		})
	}
}

func accountMismatch(p *pass, u *model.Use) {
	if u.Consumer.Account == "" {
		return
	}
	var owner string
	ownedByOtherThan := func(account string, within hclscan.Condition) (*model.Candidate, *model.Instance) {
		return everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
			if !c.When.And(within).Possible() {
				return true
			}
			owner = p.model.AccountOf(in.Account, u.Provider)
			return ibm.IsAccountID(owner) && account != "" && owner != account
		})
	}
	for _, c := range u.Account.Given() {
		if c.SplitsBareID && !c.Internal {
			n := miscutNote(c)
			n.advice = "cut it from the key's or the instance's .crn"
			p.report(c, n)
			return
		}
	}
	const effect = "apply fails: the service looks for the instance in the wrong account"
	if c := every(u.Account, func(c *model.Candidate) bool { return c.Form == catalog.Other }); c != nil {
		p.report(c, note{
			message: leaf(c) + " needs an account ID, but gets " + c.Got,
			effect:  effect, advice: `use the instance's .account_id, or a CRN's segment [6] without its "a/"`,
		})
		return
	}
	if len(u.Account.Given()) == 0 {
		if c, in := ownedByOtherThan(p.model.Caller, u.When); c != nil && owner != "" && !u.Provider.Aliased {
			p.report(c, note{
				message: fmt.Sprintf("%s belongs to another account, but %s is not set", in.Label, u.Consumer.Account),
				effect:  effect, advice: fmt.Sprintf("%s = %q", u.Consumer.Account, owner),
			})
		}
		return
	}
	c := every(u.Account, func(c *model.Candidate) bool {
		at, _ := ownedByOtherThan(p.model.AccountOf(c.Text, u.Provider), c.When)
		return c.Verdict == model.Fits && at != nil && owner != ""
	})
	if c != nil {
		p.report(c, note{
			message: leaf(c) + " is not the account that the instance belongs to",
			effect:  effect, advice: fmt.Sprintf("%s = %q", u.Consumer.Account, owner),
		})
	}
}
