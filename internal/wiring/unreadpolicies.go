package wiring

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// listUnreadPolicies names the policies of which it is not known whether they
// concern a KMS, which service they authorize, or for what.
func (g *gapLister) listUnreadPolicies() {
	listed := map[string]bool{}
	for _, p := range g.model.Policies {
		if p.Use == nil || listed[p.Use.Address] {
			continue
		}
		if what, cause := unknownIn(p); what != "" {
			why := model.Reason{Kind: model.UnreadPolicy, Subject: what, Detail: cause}
			listed[p.Use.Address], g.model.Unread = true, append(g.model.Unread, why.At(p.Use.Address, "", p.Use.Resource.Header()))
		}
	}
}

// unknownIn says what is not known of a policy, and why. Both are empty if it can be judged.
func unknownIn(p *model.Policy) (what, cause string) {
	if !p.IsKMS {
		if instances := p.Target[model.ServiceInstance].Given(); instances != nil && !slices.ContainsFunc(instances, func(c *model.Candidate) bool { return !c.IsOtherService() }) {
			return "", ""
		}
		if cause = cmp.Or(whyUnknown(p.Target[model.ServiceName].Fact()), whyUnknown(p.Target[""].Fact())); cause != "" {
			return "whether this policy is for a KMS", cause
		}
		return "", ""
	}
	if cause = cmp.Or(whyUnknown(p.Subject[model.ServiceName].Fact()), whyUnknown(p.Subject[""].Fact())); cause != "" {
		return "which service this policy authorizes", cause
	}
	if cause = whyUnknown(p.Target[""].Fact()); cause != "" {
		return "which keys this policy covers", cause
	}
	if cause = whyUnknown(p.Use.Resource.Body().Get(catalog.Policies().Roles.Argument).Alternatives()); cause == "" {
		cause = whyUnknown(p.Roles)
	}
	if cause != "" {
		return "which roles this policy grants", cause
	}
	return "", ""
}

// whyUnknown is empty if a fact is known. A failure counts only if there is nothing else.
func whyUnknown(fact model.Fact) string {
	onlyFails := !slices.ContainsFunc(fact, func(a hclscan.Alternative) bool { return a.Kind != hclscan.Failure })
	for _, a := range fact {
		if a.Reason != "" && (onlyFails || a.Kind != hclscan.Failure) {
			return a.Reason
		}
	}
	return ""
}
