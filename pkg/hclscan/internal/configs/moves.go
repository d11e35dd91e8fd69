package configs

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Move is a moved block, or a removed block that keeps its objects, which has no To.
// The addresses are relative to the module.
type Move struct{ From, To string }

func (m *Module) addMove(b *hclsyntax.Block) {
	move := Move{From: addressIn(b.Body, "from"), To: addressIn(b.Body, "to")}
	isKept := b.Type == "removed" && !asksToDestroy(b.Body)
	if move.From != "" && (move.To != "" || isKept) {
		m.Moves = append(m.Moves, move)
	}
}

// asksToDestroy reports whether a removed block says destroy = true. Left out, it means false to OpenTofu.
func asksToDestroy(removed *hclsyntax.Body) bool {
	for _, b := range removed.Blocks {
		if destroy := b.Body.Attributes["destroy"]; b.Type == "lifecycle" && destroy != nil {
			v, _ := destroy.Expr.Value(nil)
			return v.RawEquals(cty.True)
		}
	}
	return false
}

// addressIn spells an argument that is an address, with keys quoted by strconv.Quote. It is empty for any other.
func addressIn(body *hclsyntax.Body, name string) string {
	argument := body.Attributes[name]
	if argument == nil {
		return ""
	}
	var address strings.Builder
	steps := WrittenReference(argument.Expr)
	for i, step := range steps {
		switch index, isIndex := step.(hcl.TraverseIndex); {
		case !isIndex:
			address.WriteString("." + StepName(steps, i))
		case index.Key.Type() == cty.String:
			address.WriteString("[" + strconv.Quote(index.Key.AsString()) + "]")
		case index.Key.Type() == cty.Number:
			address.WriteString("[" + index.Key.AsBigFloat().Text('g', 20) + "]")
		default:
			return ""
		}
	}
	return strings.TrimPrefix(address.String(), ".")
}
