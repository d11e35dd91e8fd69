package flow

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

// findOriginsOfSelection lists what an edited expression may select its attribute from. A literal selects nothing.
func (f *flowSearch) findOriginsOfSelection(n *configs.Call, expr hclsyntax.Expression) {
	switch x := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		f.findOriginsOfSelection(n, x.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		f.findOriginsOfReference(n, x, nil)
	case *hclsyntax.RelativeTraversalExpr:
		f.findOrigins(n, x.Source, pathOf(x.Traversal))
	case *hclsyntax.IndexExpr:
		f.findOrigins(n, x.Collection, valuePath{stepOf(x.Key)})
	case *hclsyntax.FunctionCallExpr:
		f.findOrigins(n, x.Args[0], valuePath{elementStep(x)})
	}
}

// findOrigins lists the expressions that may give the part of expr's value at path.
func (f *flowSearch) findOrigins(n *configs.Call, expr hclsyntax.Expression, path valuePath) {
	if !f.visit(n, expr, fmt.Sprint(path)) {
		return
	}
	if len(path) == 0 {
		f.Origins = append(f.Origins, Origin{Range: configs.RangeOf(expr.Range())})
		return
	}
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		// Neither attribute can be selected from null.
	case *hclsyntax.ParenthesesExpr:
		f.findOrigins(n, x.Expression, path)
	case *hclsyntax.TemplateWrapExpr:
		f.findOrigins(n, x.Wrapped, path)
	case *hclsyntax.ConditionalExpr:
		f.findOrigins(n, x.TrueResult, path)
		f.findOrigins(n, x.FalseResult, path)
	case *hclsyntax.TupleConsExpr:
		for i, element := range x.Exprs {
			if path[0].mayBe(indexStep(i)) {
				f.findOrigins(n, element, path[1:])
			}
		}
	case *hclsyntax.ObjectConsExpr:
		for _, entry := range x.Items {
			if path[0].kind != inList && path[0].mayBe(stepOf(entry.KeyExpr)) {
				f.findOrigins(n, entry.ValueExpr, path[1:])
			}
		}
	case *hclsyntax.RelativeTraversalExpr:
		f.findOrigins(n, x.Source, path.under(pathOf(x.Traversal)...))
	case *hclsyntax.IndexExpr:
		f.findOrigins(n, x.Collection, path.under(stepOf(x.Key)))
	case *hclsyntax.SplatExpr:
		f.findOrigins(n, x.Each, path[1:])
	case *hclsyntax.AnonSymbolExpr:
		for outer := expr; outer != nil; outer = f.syntax(n).parents[outer] {
			if splat, ok := outer.(*hclsyntax.SplatExpr); ok && splat.Item == x {
				f.findOrigins(n, splat.Source, path.under(pathStep{kind: inList}))
				f.findOrigins(n, splat.Source, path)
			}
		}
	case *hclsyntax.ForExpr:
		if path = path[1:]; x.Group && len(path) > 0 {
			path = path[1:]
		}
		f.findOrigins(n, x.ValExpr, path)
	case *hclsyntax.FunctionCallExpr:
		f.findOriginsOfCall(n, x, path)
	case *hclsyntax.ScopeTraversalExpr:
		f.findOriginsOfReference(n, x, path)
	default:
		f.findOrigins(n, expr, nil)
	}
}

func (f *flowSearch) findOriginsOfCall(n *configs.Call, x *hclsyntax.FunctionCallExpr, path valuePath) {
	for i, argument := range x.Args {
		search := func(path valuePath) {
			if x.ExpandFinal && i == len(x.Args)-1 {
				path = path.under(pathStep{})
			}
			f.findOrigins(n, argument, path)
		}
		switch passage := f.index.Library.Passage(x.Name); {
		case passage == funcs.ReturnsArgument, x.Name == "lookup" && i == 2:
			search(path)
		case passage == funcs.ReturnsElement:
			if i == 0 {
				search(path.under(elementStep(x)))
			}
		case passage == funcs.ReturnsList, passage == funcs.ReturnsSet:
			search(path[1:].under(pathStep{}))
		case passage == funcs.ReturnsFlatList:
			const deepest = 4
			for depth := range deepest {
				search(path[1:].under(slices.Repeat(valuePath{{kind: inList}}, depth+1)...))
			}
		default:
			f.Origins = append(f.Origins, Origin{Range: configs.RangeOf(x.Range()), MayBeAnything: true})
		}
	}
}

func (f *flowSearch) findOriginsOfReference(n *configs.Call, x *hclsyntax.ScopeTraversalExpr, path valuePath) {
	index := f.syntax(n)
	path = path.under(pathOf(x.Traversal)...)
	if collections, rest, ok := index.binding(x, path); ok {
		for _, collection := range collections {
			f.findOrigins(n, collection, rest.under(pathStep{}))
		}
		return
	}
	origin := Origin{Range: configs.RangeOf(x.Range())}
	kind, name := x.Traversal.RootName(), configs.StepName(x.Traversal, 1)
	if name == "" {
		f.Origins = append(f.Origins, origin)
		return
	}
	search := func(in *configs.Call, address string, path valuePath) {
		f.Contained = false
		for _, expr := range f.syntax(in).definitions[address] {
			f.findOrigins(in, expr, path)
		}
	}
	switch path = path[2:]; kind {
	case "local":
		search(n, "locals."+name, path)
		return
	case "var":
		f.Interfaces = append(f.Interfaces, n.Module.Dir)
		if origin.MayBeAnything = n.Parent == nil; !origin.MayBeAnything {
			search(n.Parent, n.Block.Address+"."+name, path)
			search(n, "variable."+name+".default", path)
			return
		}
	case "module":
		if child := sourceOf(n, "module."+name); child != nil {
			if path = path[min(len(path), len(pathToInstance(child.Block))):]; len(path) > 0 && path[0].name != "" {
				search(child, "output."+path[0].name+".value", path[1:])
				return
			}
		} else if call := n.Module.Named["module."+name]; call != nil {
			address, _ := configs.LiteralString(call.Argument("source"))
			origin.Attribute = attributeName(address, path)
		}
	case "data":
		origin.Attribute = attributeName("data."+name, path[min(len(path), 1):])
	default:
		origin.Attribute = attributeName(kind, path)
	}
	f.Origins = append(f.Origins, origin)
}

// attributeName joins a type and the names on a path, as in data.ibm_kms_key.keys.id.
func attributeName(typ string, path valuePath) string {
	for _, step := range path {
		if step.kind == inMap && step.name != "" {
			typ += "." + step.name
		}
	}
	return typ
}

// binding finds the collections whose elements a reference stands for, if a loop
// or for_each defines its name. rest is the part of path that lies inside an element.
func (index *syntaxIndex) binding(x *hclsyntax.ScopeTraversalExpr, path valuePath) (collections []hclsyntax.Expression, rest valuePath, ok bool) {
	name := x.Traversal.RootName()
	for outer := index.parents[x]; outer != nil; outer = index.parents[outer] {
		if loop, ok := outer.(*hclsyntax.ForExpr); ok && (loop.ValVar == name || loop.KeyVar == name) && !index.isWithin(x, loop.CollExpr) {
			return []hclsyntax.Expression{loop.CollExpr}, path[1:], true
		}
	}
	argument, rest := index.arguments[x], path[min(len(path), 2):]
	for _, b := range slices.Backward(argument.blocks) {
		if forEach := b.Body.Attributes["for_each"]; b.Type == "dynamic" && forEach != nil && forEach != argument.Attribute && configs.IteratorOf(b) == name {
			return []hclsyntax.Expression{forEach.Expr}, rest, true
		}
	}
	return index.definitions[argument.owner()+".for_each"], rest, name == "each"
}
