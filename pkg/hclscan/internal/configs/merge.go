package configs

import (
	"maps"
	"slices"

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

// escapeBlock is the type of the block that holds arguments whatever their names.
const escapeBlock = "_"

// unescaped is a block's body with the contents of its escaping block moved up.
// What would be mistaken there for one of Terraform's own arguments stays behind.
func unescaped(written *hclsyntax.Block) *hclsyntax.Body {
	i := slices.IndexFunc(written.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == escapeBlock })
	if i < 0 {
		return written.Body
	}
	body, escape := *written.Body, *written.Body.Blocks[i]
	body.Attributes, body.Blocks = maps.Clone(body.Attributes), slices.Clone(body.Blocks)
	left := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: escape.Body.SrcRange}
	for name, attribute := range escape.Body.Attributes {
		if IsReserved(written.Type, name) {
			left.Attributes[name] = attribute
		} else {
			body.Attributes[name] = attribute
		}
	}
	for _, b := range escape.Body.Blocks {
		if IsReserved(written.Type, b.Type) {
			left.Blocks = append(left.Blocks, b)
		} else {
			body.Blocks = append(body.Blocks, b)
		}
	}
	escape.Body, body.Blocks[i] = left, &escape
	return &body
}

// IsReserved reports whether Terraform itself reads a name in a kind of block.
func IsReserved(kind, name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "lifecycle", "provider":
		return true
	case "source", "version", "providers", "alias":
		return kind == "provider" || (kind == "module" && name != "alias")
	}
	return false
}
