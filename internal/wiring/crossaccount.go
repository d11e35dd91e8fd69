package wiring

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// readAPIKeys tells the policies that name a source account where each provider gets its API key.
func (pr *providerReader) readAPIKeys(m *model.Model) {
	var keys model.APIKeys
	for _, p := range m.Policies {
		if !p.IsKMS || p.SourceAccounts() == nil || len(pr.byID) < 2 {
			continue
		}
		if keys == nil {
			keys = model.APIKeys{}
			for _, u := range m.Uses {
				if provider := pr.provider(u.Resource); keys[provider] == nil {
					keys[provider] = pr.e.Alternatives(pr.e.ProviderArgument(u.Resource.Provider(), ibm.APIKeyArgument))
				}
			}
		}
		p.APIKeys = keys
	}
}
