package flow

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// valuePath leads from a value to a part of it. It is empty for the whole value.
type valuePath []pathStep

// pathStep picks an entry of a collection. Without a name, it may be any entry.
type pathStep struct {
	kind stepKind
	name string
}

type stepKind uint8

const (
	inAnything stepKind = iota
	inMap
	inList
	// inSet is an element that is also its own key.
	inSet
	// inSegments is a piece of a string that was split at its colons.
	inSegments
)

func keyStep(name string) pathStep    { return pathStep{inMap, name} }
func indexStep(position int) pathStep { return pathStep{inList, strconv.Itoa(position)} }

func (s pathStep) mayBe(other pathStep) bool {
	return s.name == "" || other.name == "" || s.name == other.name
}

// under is the path from a collection that holds the value at steps.
func (p valuePath) under(steps ...pathStep) valuePath { return slices.Concat(steps, p) }

// lastKey is the name of the innermost map entry, or empty.
func (p valuePath) lastKey() string {
	if len(p) > 0 && p[len(p)-1].kind == inMap {
		return p[len(p)-1].name
	}
	return ""
}

func stepOfKey(key cty.Value) pathStep {
	switch {
	case key.IsNull() || !key.IsKnown():
	case key.Type() == cty.String:
		return keyStep(key.AsString())
	case key.Type() == cty.Number:
		return pathStep{inList, key.AsBigFloat().String()}
	}
	return pathStep{}
}

// stepOf is the entry that an index or an object's key picks.
func stepOf(expr hclsyntax.Expression) pathStep {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		if name := hcl.ExprAsKeyword(key.Wrapped); name != "" && !key.ForceNonLiteral {
			return keyStep(name)
		}
		expr = key.Wrapped
	}
	if text, ok := configs.LiteralString(expr); ok {
		return keyStep(text)
	}
	if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok {
		return stepOfKey(literal.Val)
	}
	return pathStep{}
}

func pathOf(t hcl.Traversal) valuePath {
	path := make(valuePath, len(t))
	for i, step := range t {
		if index, ok := step.(hcl.TraverseIndex); ok {
			path[i] = stepOfKey(index.Key)
		} else {
			path[i] = keyStep(configs.StepName(t, i))
		}
	}
	return path
}

// elementStep is the entry that a call of element, lookup or one picks.
func elementStep(call *hclsyntax.FunctionCallExpr) pathStep {
	if call.Name == "lookup" && len(call.Args) > 1 {
		return stepOf(call.Args[1])
	}
	return pathStep{}
}
