package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// providerReader reads the configurations of IBM's provider.
type providerReader struct {
	*pass
	env        []string
	byID       map[hclscan.Provider]*model.Provider
	configured map[*model.Provider]bool
}

func newProviderReader(p *pass, env []string) *providerReader {
	return &providerReader{pass: p, env: env, byID: map[hclscan.Provider]*model.Provider{}, configured: map[*model.Provider]bool{}}
}

func (pr *providerReader) provider(r *hclscan.Resource) *model.Provider {
	id := r.Provider()
	p := pr.byID[id]
	if p == nil {
		p = &model.Provider{Aliased: !id.IsDefault(), Account: pr.ids.standIn(pr.ids.account, catalog.Account)}
		pr.byID[id] = p
	}
	return p
}

// configuredProvider also reads the provider's arguments, which may depend on
// resources, and so is not for use while an attribute is computed.
func (pr *providerReader) configuredProvider(r *hclscan.Resource) *model.Provider {
	p := pr.provider(r)
	if pr.configured[p] {
		return p
	}
	pr.configured[p] = true
	read := func(name string) model.Fact { return pr.e.Alternatives(pr.e.ProviderArgument(r.Provider(), name)) }
	p.Login = pr.login(r.Provider())
	p.HasAPIKey = !read("ibmcloud_api_key").IsUnset() || !read("bluemix_api_key").IsUnset()
	if p.Region = read("region"); p.Region.IsUnset() {
		p.Region = nil
		for _, name := range []string{"IC_REGION", "IBMCLOUD_REGION", "BM_REGION", "BLUEMIX_REGION"} {
			if region := pr.getenv(name); region != "" && p.Region == nil {
				p.Region, p.RegionFrom = model.Known(strings.ToValidUTF8(region, "?")), name
			}
		}
	}
	return p
}

// readLogins reads the login of the default configuration, even if no consumer uses it.
func (pr *providerReader) readLogins() {
	for id, p := range pr.byID {
		if id.IsDefault() && p.Login == nil {
			p.Login = pr.login(id)
		}
	}
}

func (pr *providerReader) login(id hclscan.Provider) map[string]string {
	login := map[string]string{}
	for _, name := range ibm.LoginArguments() {
		fact := model.Fact(pr.e.Alternatives(pr.e.ProviderArgument(id, name)))
		only, isSingle := fact.Only(model.Anywhere())
		switch {
		case fact.IsUnset():
		case name == ibm.APIKeyArgument && only.IsUnsetVariable(name):
			// By custom, this variable holds the key that the environment has.
		case isSingle && hclscan.IsLiteral(only.Text):
			login[name] = strings.TrimSpace(only.Text)
		default:
			login[name] = "(not known)"
		}
	}
	return login
}

func (pr *providerReader) getenv(name string) string {
	value := ""
	for _, pair := range pr.env {
		if rest, ok := strings.CutPrefix(pair, name); ok && strings.HasPrefix(rest, "=") {
			value = rest[1:]
		}
	}
	return value
}
