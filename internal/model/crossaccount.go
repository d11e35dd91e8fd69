package model

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// APIKeys holds the API key of each provider configuration. They are secret.
type APIKeys map[*Provider]Fact

// Differ reports whether two configurations get their API keys from different places, wherever a condition holds.
func (keys APIKeys) Differ(a, b *Provider, within hclscan.Condition) bool {
	x, xIsSingle := keys[a].Only(within)
	y, yIsSingle := keys[b].Only(within)
	return xIsSingle && yIsSingle && x.Text != "" && y.Text != "" && x.Text != y.Text
}

// SourceAccounts lists what a policy names as its source's account by the argument that only a
// policy across accounts needs. In attribute blocks, every policy has to name one.
func (p *Policy) SourceAccounts() []*Candidate {
	if a := p.Subject[AccountID]; a != nil && a.Name == catalog.Policies().Subject.Arguments[AccountID] {
		return slices.DeleteFunc(slices.Clone(a.Given()), func(c *Candidate) bool { return c.Internal })
	}
	return nil
}
