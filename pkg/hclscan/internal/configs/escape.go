package configs

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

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
