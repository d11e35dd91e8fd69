package configs

import (
	"regexp"
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// addRequirements records the version constraints in a terraform block's required_providers.
func (m *Module) addRequirements(settings *hclsyntax.Body) {
	for _, b := range settings.Blocks {
		if b.Type != "required_providers" {
			continue
		}
		for name, entry := range b.Body.Attributes {
			// An entry with configuration_aliases has errors, but its version is still known.
			v, _ := entry.Expr.Value(nil)
			if v.Type().IsObjectType() && v.Type().HasAttribute("version") {
				v = v.GetAttr("version")
			}
			if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
				m.providerVersions[name] = v.AsString()
			}
		}
	}
}

var versionNumber = regexp.MustCompile(`\d+(?:\.\d+)*`)

// HoldsProviderBelow reports whether the constraint of the module, or of one that
// calls it, admits no version of a provider from first on.
func (n *Call) HoldsProviderBelow(provider, first string) bool {
	least, err := version.NewVersion(first)
	for ; err == nil && n != nil; n = n.Parent {
		written := n.Module.providerVersions[provider]
		constraint, err := version.NewConstraint(written)
		if err != nil {
			continue
		}
		// If the constraint admits any version from first on, it admits one of these: first itself,
		// a version that the constraint names, or a very late one.
		if !slices.ContainsFunc(append(versionNumber.FindAllString(written, -1), first, "9999"), func(text string) bool {
			v, err := version.NewVersion(text)
			return err == nil && v.GreaterThanOrEqual(least) && constraint.Check(v)
		}) {
			return true
		}
	}
	return false
}
