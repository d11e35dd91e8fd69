package configs

import (
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// overridden merges as Terraform does: an attribute replaces its namesake, and a
// nested block replaces all of its type, but for lifecycle, which is merged in turn.
func overridden(base, override *hclsyntax.Body) *hclsyntax.Body {
	merged := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: base.SrcRange}
	replaced := map[string]bool{}
	for _, b := range override.Blocks {
		replaced[BlockType(b)] = true
	}
	for name, attribute := range override.Attributes {
		replaced[name], merged.Attributes[name] = true, attribute
	}
	for name, attribute := range base.Attributes {
		if !replaced[name] {
			merged.Attributes[name] = attribute
		}
	}
	for _, b := range base.Blocks {
		if !replaced[BlockType(b)] {
			merged.Blocks = append(merged.Blocks, b)
		}
	}
	for _, b := range override.Blocks {
		if earlier := lifecycleOf(base); b.Type == "lifecycle" && earlier != nil {
			both := *b
			both.Body = overridden(earlier.Body, b.Body)
			b = &both
		}
		merged.Blocks = append(merged.Blocks, b)
	}
	return merged
}

func isOverride(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return name == "override" || strings.HasSuffix(name, "_override")
}
