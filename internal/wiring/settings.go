package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// argument is the value of the argument that a catalog entry names, if it names one.
func (b *builder) argument(r *hclscan.Resource, name string) hclscan.Value {
	if name == "" {
		return b.e.Null()
	}
	return r.Argument(name)
}

// fact reads the first of some dotted paths that is written.
func (b *builder) fact(r *hclscan.Resource, paths ...string) model.Fact {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if !strings.Contains(path, ".") {
			if fact := model.Fact(b.e.Alternatives(r.Argument(path))); !fact.IsUnset() {
				return b.orStored(r, path, fact)
			}
		} else if fact := factAt(b.body(r), path); !fact.IsUnset() {
			return fact
		}
	}
	return nil
}

// orStored replaces a fact that is not known by what a plan or a state has.
func (b *builder) orStored(r *hclscan.Resource, attribute string, fact model.Fact) model.Fact {
	if fact.Literal(model.Anywhere()) == "" {
		if v, ok := b.stored(r, attribute); ok {
			if stored := model.Fact(b.e.Alternatives(v)); stored.Literal(model.Anywhere()) != "" {
				return stored
			}
		}
	}
	return fact
}

func factAt(from hclscan.Field, path string) model.Fact {
	steps := strings.Split(path, ".")
	var fact model.Fact
	for _, block := range descend(from, steps[:len(steps)-1]) {
		fact = append(fact, block.Get(steps[len(steps)-1]).Alternatives()...)
	}
	return fact
}

func descend(from hclscan.Field, path []string) []hclscan.Field {
	fields := []hclscan.Field{from}
	for _, name := range path {
		var inner []hclscan.Field
		for _, field := range fields {
			inner = append(inner, field.Blocks(name)...)
		}
		fields = inner
	}
	return fields
}

func (b *builder) provider(r *hclscan.Resource) *model.Provider {
	id := r.Provider()
	p := b.providers[id]
	if p == nil {
		p = &model.Provider{Aliased: !id.IsDefault(), Account: b.standIn(b.account, catalog.Account)}
		b.providers[id] = p
	}
	return p
}

// configuredProvider also reads the provider's arguments, which may depend on
// resources, and so is not for use while an attribute is computed.
func (b *builder) configuredProvider(r *hclscan.Resource) *model.Provider {
	p := b.provider(r)
	if b.configured[p] {
		return p
	}
	b.configured[p] = true
	read := func(name string) model.Fact { return b.e.Alternatives(b.e.ProviderArgument(r.Provider(), name)) }
	p.HasAPIKey = !read("ibmcloud_api_key").IsUnset() || !read("bluemix_api_key").IsUnset()
	if p.Region = read("region"); p.Region.IsUnset() {
		p.Region = nil
		for _, name := range []string{"IC_REGION", "IBMCLOUD_REGION", "BM_REGION", "BLUEMIX_REGION"} {
			if region := b.getenv(name); region != "" && p.Region == nil {
				p.Region, p.RegionFrom = model.Known(strings.ToValidUTF8(region, "?")), name
			}
		}
	}
	return p
}

func (b *builder) getenv(name string) string {
	value := ""
	for _, pair := range b.Env {
		if rest, ok := strings.CutPrefix(pair, name); ok && strings.HasPrefix(rest, "=") {
			value = rest[1:]
		}
	}
	return value
}
