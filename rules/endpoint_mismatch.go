package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog/regions"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var endpointMismatch = definition{
	name:        "endpoint-mismatch",
	severity:    finding.Error,
	usesLookups: true,
	errorCodes:  []string{"E94ef", "UNAUTHORIZED_ERR"},
	run:         eachUse(checkEndpointMismatch),
}

func checkEndpointMismatch(p *pass, u *model.Use) {
	switch {
	case u.Consumer.PrivateEndpoint != "":
		publicEndpointOfPrivateInstance(p, u)
	case u.Consumer.ProviderEndpoint:
		providerInOtherRegion(p, u)
	case u.Endpoint != nil:
		endpointInOtherRegion(p, u)
	case u.Settings != nil && u.Settings.Route != model.MayBePrivate:
		providerOnPublicEndpoint(p, u)
	}
}

func providerOnPublicEndpoint(p *pass, u *model.Use) {
	chosen := u.Settings.Arguments[u.Settings.EndpointType]
	if slices.ContainsFunc(chosen.Given(), func(c *model.Candidate) bool { return c.Text != "public" }) {
		return
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool { return in.Network.Matches(c.When, "private-only") })
	if c == nil {
		return
	}
	n := note{
		severity: finding.Warning,
		message:  in.Label + " is private-only, but the provider calls its public endpoint",
		effect:   "Terraform fails with Unauthorized, unless IBMCLOUD_KP_API_ENDPOINT names the private endpoint",
		advice:   `set visibility = "private" on the provider`,
	}
	if u.Settings.EndpointTypeReplaces {
		n.advice += "; do not change " + u.Settings.EndpointType + " of a key that exists: Terraform would replace the key"
	} else if u.Settings.EndpointType != "" {
		n.advice = "set " + u.Settings.EndpointType + ` = "private", or ` + n.advice
	}
	if u.Settings.Route == model.PublicByDefault {
		n.severity, n.effect = finding.Notice, "Terraform fails with Unauthorized, unless IC_VISIBILITY or an endpoint in its environment says otherwise"
	}
	p.report(cmp.Or(every(chosen, func(c *model.Candidate) bool { return !c.Trace.Omitted }), c), ifStillPrivate(in, n))
}

func publicEndpointOfPrivateInstance(p *pass, u *model.Use) {
	var written *model.Candidate
	var flags []*model.Candidate
	if u.PrivateEndpoint != nil {
		flags = u.PrivateEndpoint.Candidates
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		for _, flag := range flags {
			if !flag.When.Overlaps(c.When) || flag.Verdict == model.Broken {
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
		p.report(cmp.Or(written, c), ifStillPrivate(in, note{
			message: in.Label + " is private-only, but " + u.Consumer.PrivateEndpoint + " is not true",
			effect:  "apply fails after the cluster has been built: the public endpoint refuses every call",
			advice:  u.Consumer.PrivateEndpoint + " = true",
		}))
	}
}

// ifStillPrivate softens a note about an instance that is only known to have been created private-only.
func ifStillPrivate(in *model.Instance, n note) note {
	if in.NetworkAtCreation {
		n.severity = min(cmp.Or(n.severity, finding.Warning), finding.Warning)
		n.effect = "unless its network policy has changed since it was created, " + n.effect
	}
	return n
}

func providerInOtherRegion(p *pass, u *model.Use) {
	var asked, actual string
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		if asked, actual = u.Provider.Region.Literal(c.When), regionOf(c, in); u.Provider.Region == nil {
			asked = regions.ProviderDefault()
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
			if !c.When.Overlaps(url.When) {
				return true
			}
			actual = regionOf(c, in)
			return actual != "" && actual != asked
		})
		return url.Verdict == model.Fits && asked != "" && in != nil && actual != ""
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s is an endpoint in %s, but the instance is in %s", shortName(c), asked, actual),
			effect:  "apply fails: the endpoint in " + asked + " does not know the instance",
			advice:  `use the instance's .extensions["endpoints.private"] or ["endpoints.public"]`,
		})
	}
}
