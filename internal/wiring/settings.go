package wiring

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// withSettings adds a KMS resource's own settings to the first of its uses. An
// instance has none, so it gets one if a setting is written.
func (cr *consumerReader) withSettings(r *hclscan.Resource, uses []*model.Use) []*model.Use {
	entries := slices.DeleteFunc(cr.catalog.SettingsOf(model.TypeName(r)), func(entry *catalog.Settings) bool {
		return cr.formsOnly || !cr.serves(&catalog.Consumer{Services: entry.Services}, r) ||
			entry.Plans != "" && !cr.resources.fact(r, "plan").Matches(r.Exists(), entry.Plans)
	})
	if len(entries) == 0 {
		return uses
	}
	u := &model.Use{Consumer: &catalog.Consumer{}, Resource: r, Address: model.Address(r), When: r.Exists(), Provider: cr.providers.provider(r)}
	if len(uses) > 0 {
		u = uses[0]
	}
	u.Settings = &model.Settings{Arguments: map[string]*model.Argument{}}
	for _, entry := range entries {
		cr.addSettings(u, entry)
	}
	if len(uses) == 0 && len(u.Settings.Arguments) > 0 {
		return []*model.Use{u}
	}
	return uses
}

func (cr *consumerReader) addSettings(u *model.Use, entry *catalog.Settings) {
	r, s := u.Resource, u.Settings
	names := append([]string{entry.EndpointType, entry.MakesRing}, entry.Kind...)
	for _, limit := range entry.Limits {
		names = append(names, limit.Argument)
	}
	for _, name := range names {
		if name == "" || s.Arguments[name] != nil {
			continue
		}
		steps := strings.Split(name, ".")
		for _, block := range model.BlocksAt(cr.resources.body(r), steps[:len(steps)-1]) {
			field := block.Get(steps[len(steps)-1])
			if !field.IsWritten() {
				continue
			}
			s.Arguments[name] = cr.argumentOf(u, &catalog.Argument{Name: name}, name, field)
			for _, c := range s.Arguments[name].Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	s.Limits, s.MakesKey = append(s.Limits, entry.Limits...), s.MakesKey || entry.Kind != nil
	s.MakesRing = cmp.Or(s.MakesRing, s.Arguments[entry.MakesRing])
	for _, ban := range entry.Forbids {
		if !slices.ContainsFunc(slices.Sorted(maps.Keys(ban.When)), func(path string) bool {
			return !cr.resources.fact(r, path).Matches(u.When, ban.When[path])
		}) {
			s.Bans = append(s.Bans, ban)
		}
	}
	// A description that does not pass the endpoint's type says nothing of it.
	if described, _ := r.DescribedCall(); entry.CallsInstance && (described == "" || s.Arguments[entry.EndpointType] != nil) {
		s.EndpointType, s.Route = entry.EndpointType, cr.providers.route(r)
		if !cr.resources.isAbsent(r) {
			_, s.EndpointTypeReplaces = cr.catalog.ReplacingArguments(model.TypeName(r))[entry.EndpointType]
		}
	}
}

// route says which endpoint of a KMS instance a resource's provider calls.
func (pr *providerReader) route(r *hclscan.Resource) model.Route {
	read := func(name string) model.Fact { return pr.e.Alternatives(pr.e.ProviderArgument(r.Provider(), name)) }
	hasOverride := !read("endpoints_file_path").IsUnset() ||
		cmp.Or(pr.getenv("IBMCLOUD_KP_API_ENDPOINT"), pr.getenv("IBMCLOUD_ENDPOINTS_FILE_PATH"), pr.getenv("IC_ENDPOINTS_FILE_PATH")) != ""
	switch visibility := read("visibility"); {
	case hasOverride:
	case visibility.Matches(r.Exists(), "public"):
		return model.PublicAsWritten
	case visibility.IsUnset() && cmp.Or(pr.getenv("IC_VISIBILITY"), pr.getenv("IBMCLOUD_VISIBILITY"), "public") == "public":
		return model.PublicByDefault
	}
	return model.MayBePrivate
}
