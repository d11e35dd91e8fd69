package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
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

func (pr *providerReader) getenv(name string) string {
	value := ""
	for _, pair := range pr.env {
		if rest, ok := strings.CutPrefix(pair, name); ok && strings.HasPrefix(rest, "=") {
			value = rest[1:]
		}
	}
	return value
}
