package rules

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

func (p *pass) reportRestriction(u *model.Use, restrictions []*catalog.Restriction, effect string) {
	c, r := firstRestriction(u, restrictions, false)
	if c == nil {
		return
	}
	n := note{message: r.Because, effect: cmp.Or(r.Effect, effect), advice: r.Advice}
	if n.advice != "" && u.Consumer.Encrypts {
		n.advice += keepTheData
	}
	if r.Inferred {
		n.severity, n.effect = finding.Notice, "probably, "+n.effect
	}
	p.report(c, n)
}

// firstRestriction finds the first restriction that certainly applies to a use's key.
func firstRestriction(u *model.Use, restrictions []*catalog.Restriction, documentedOnly bool) (*model.Candidate, *catalog.Restriction) {
	for _, r := range restrictions {
		if r.Inferred && documentedOnly {
			continue
		}
		// An unknown may turn out to be null, which is no key.
		if c := every(u.Key, func(c *model.Candidate) bool { return c.Verdict == model.Fits && restrictionApplies(r, u, c) }); c != nil {
			return c, r
		}
	}
	return nil, nil
}

func restrictionApplies(r *catalog.Restriction, u *model.Use, c *model.Candidate) bool {
	if r.Since != "" && u.Resource.HasProviderBefore(r.Since) {
		return false
	}
	for path, pattern := range r.When {
		if !u.Facts[path].Matches(c.When, pattern) {
			return false
		}
	}
	for path, pattern := range r.Unless {
		if !u.Facts[path].Always(c.When, func(text string) bool { return hclscan.IsLiteral(text) && !pattern.Matches(text) }) {
			return false
		}
	}
	if r.KMS == "" {
		return true
	}
	in := c.Instance
	if in == nil || in.Service.Literal(c.When) != r.KMS {
		return false
	}
	if r.WhenPlan != nil && !slices.Contains(r.WhenPlan, in.Plan.Literal(c.When)) {
		return false
	}
	isOutside := func(value string, allowed []string) bool {
		return allowed == nil || (value != "" && !slices.Contains(allowed, value))
	}
	return isOutside(regionOf(c, in), r.UnlessRegion) && isOutside(in.Plan.Literal(c.When), r.UnlessPlan)
}
