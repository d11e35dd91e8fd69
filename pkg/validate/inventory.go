package validate

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// inventory lists each key that a consumer of the root may be encrypted with.
func inventory(m *model.Model) []Protection {
	var all []Protection
	policies := m.IndexPolicies()
	type row struct{ consumer, argument, instance, key string }
	seen := map[row]bool{}
	for _, u := range m.Uses {
		if !u.Consumer.Encrypts {
			continue
		}
		for _, c := range u.Key.Given() {
			p := protection(m, policies, c)
			if id := (row{p.Consumer, p.Argument, p.Instance, p.Key}); !seen[id] {
				seen[id], all = true, append(all, p)
			}
		}
	}
	return all
}

func protection(m *model.Model, policies *model.PolicyIndex, c *model.Candidate) Protection {
	u := c.Argument.Use
	p := Protection{
		Root: m.Root, Instance: "an instance that is not known", Key: "a key that is not known",
		Consumer: model.Label(u.Resource), Argument: c.Name(), File: c.Trace.Place.File, Line: c.Trace.Place.Line,
		ConsumerRegion: strings.Join(u.Regions(c.When), ", "), Policies: []string{}, Conditional: !c.When.Certain(),
	}
	if key := c.Key; key != nil {
		if p.Key = key.Label; key.Opaque != "" {
			p.Key += " (" + key.Opaque + ")"
		}
	}
	if in := c.Instance; in != nil {
		p.Instance = in.Label
		if service := in.Service.Literal(c.When); ibm.IsKMS(service) {
			p.Service = service
		}
		if region := in.Region.Literal(c.When); ibm.IsRegion(region) {
			p.InstanceRegion = region
		}
	}
	for _, need := range u.Needs {
		policies.Any(need, c, func(policy *model.Policy) bool {
			if policy.Serves(need, c) != model.No {
				p.Policies = append(p.Policies, policy.Label)
			}
			return false
		})
	}
	slices.Sort(p.Policies)
	p.Policies = slices.Compact(p.Policies)
	return p
}
