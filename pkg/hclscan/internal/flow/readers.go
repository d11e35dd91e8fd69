package flow

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

// changedPart says what an edit changes in an expression's value.
type changedPart struct {
	// path leads to the edited string.
	path valuePath
	// computed is set once something was made from the string. Then all of the value may differ.
	computed bool
	// reference is the last one that the string passed.
	reference hcl.Range
}

func (p changedPart) at(path valuePath) changedPart {
	if p.path = path; p.computed {
		p.path = nil
	}
	return p
}

func (p changedPart) under(steps ...pathStep) changedPart { return p.at(p.path.under(steps...)) }

func (p changedPart) whole() changedPart { return changedPart{computed: true, reference: p.reference} }

// pick is what changes in the entry at steps. It returns false if nothing does.
func (p changedPart) pick(steps ...pathStep) (changedPart, bool) {
	for _, step := range steps {
		switch {
		case len(p.path) == 0 || p.path[0].kind == inSegments:
			return p.whole(), true
		case !p.path[0].mayBe(step):
			return p, false
		}
		p.path = p.path[1:]
	}
	return p, true
}

// follow carries a change in expr's value to whatever uses that value.
func (f *flowSearch) follow(n *configs.Call, expr hclsyntax.Expression, p changedPart) {
	if !f.visit(n, expr, p.state()) {
		return
	}
	index := f.syntax(n)
	parent := index.parents[expr]
	switch x := parent.(type) {
	case nil:
		f.followArgument(n, index.arguments[expr], p)
		return
	case *hclsyntax.ParenthesesExpr, *hclsyntax.TemplateWrapExpr:
	case *hclsyntax.ConditionalExpr:
		if expr == x.Condition {
			p = p.whole()
		}
	case *hclsyntax.TupleConsExpr:
		p = p.under(indexStep(slices.Index(x.Exprs, expr)))
	case *hclsyntax.ObjectConsExpr:
		if i := slices.IndexFunc(x.Items, func(entry hclsyntax.ObjectConsItem) bool { return entry.ValueExpr == expr }); i >= 0 {
			p = p.under(keyStep(stepOf(x.Items[i].KeyExpr).name))
		} else {
			p = p.whole()
		}
	case *hclsyntax.RelativeTraversalExpr:
		f.followEntry(n, x, p, pathOf(x.Traversal))
		return
	case *hclsyntax.IndexExpr:
		if expr == x.Collection {
			f.followEntry(n, x, p, valuePath{stepOf(x.Key)})
			return
		}
		p = p.whole()
	case *hclsyntax.SplatExpr:
		if expr == x.Source {
			f.followSplat(n, x, p)
			return
		}
		p = p.under(pathStep{kind: inList})
	case *hclsyntax.ForExpr:
		f.followLoop(n, x, expr, p)
		return
	case *hclsyntax.FunctionCallExpr:
		f.followCall(n, x, slices.Index(x.Args, expr), p)
		return
	default:
		if f.ignoresForm(index, parent, p) {
			return
		}
		p = p.whole()
	}
	f.follow(n, parent, p)
}

// ignoresForm reports whether expr only tests for null or emptiness, so that it gives the same answer
// before and after the edit.
func (f *flowSearch) ignoresForm(index *syntaxIndex, expr hclsyntax.Expression, p changedPart) bool {
	if p.computed || f.change.WasBlank {
		return false
	}
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok {
		test, ok := index.parents[expr].(*hclsyntax.BinaryOpExpr)
		return call.Name == "can" || (call.Name == "length" && ok && stepOf(test.RHS) == indexStep(0) &&
			(test.Op == hclsyntax.OpGreaterThan || test.Op == hclsyntax.OpEqual || test.Op == hclsyntax.OpNotEqual))
	}
	test, ok := expr.(*hclsyntax.BinaryOpExpr)
	return ok && (configs.IsBlankLiteral(test.LHS) || configs.IsBlankLiteral(test.RHS))
}

// followEntry carries a change in a collection to expr, which picks an entry of it.
func (f *flowSearch) followEntry(n *configs.Call, expr hclsyntax.Expression, p changedPart, steps valuePath) {
	picksLaterSegment := len(p.path) == 1 && p.path[0].kind == inSegments && len(steps) == 1 && steps[0].kind == inList && steps[0] != indexStep(0)
	if picksLaterSegment && !f.syntax(n).catchesErrors(expr) {
		// This failed with the old string, so no value that was right is lost.
		return
	}
	if entry, changes := p.pick(steps...); changes {
		f.follow(n, expr, entry)
	}
}

// catchesErrors reports whether expr is inside try or can.
func (index *syntaxIndex) catchesErrors(expr hclsyntax.Expression) bool {
	for ; expr != nil; expr = index.parents[expr] {
		if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && (call.Name == "try" || call.Name == "can") {
			return true
		}
	}
	return false
}

func (f *flowSearch) followSplat(n *configs.Call, x *hclsyntax.SplatExpr, p changedPart) {
	// A splat takes anything but a list as a list of one.
	if len(p.path) == 0 || p.path[0].kind == inMap || p.path[0].kind == inAnything {
		f.follow(n, x.Item, p)
	}
	if len(p.path) > 0 && p.path[0].kind != inMap {
		f.followEntry(n, x.Item, p, valuePath{{}})
	}
}

// keysChange reports whether a collection may get other keys, or another number of entries.
func (p changedPart) keysChange() bool {
	return len(p.path) == 0 || p.path[0].kind == inSet || p.path[0].kind == inSegments
}

func (f *flowSearch) followLoop(n *configs.Call, x *hclsyntax.ForExpr, part hclsyntax.Expression, p changedPart) {
	index := f.syntax(n)
	inBody := func(reference hclsyntax.Expression) bool {
		return index.isWithin(reference, x) && !index.isWithin(reference, x.CollExpr)
	}
	switch {
	case part == x.CollExpr && !p.keysChange():
		f.followReferences(n, x.ValVar, p.at(p.path[1:]), inBody)
	case part != x.ValExpr:
		f.follow(n, x, p.whole())
	case x.KeyExpr == nil:
		f.follow(n, x, p.under(pathStep{kind: inList}))
	case x.Group:
		f.follow(n, x, p.under(pathStep{kind: inMap}, pathStep{kind: inList}))
	default:
		f.follow(n, x, p.under(pathStep{kind: inMap}))
	}
}

func (f *flowSearch) followCall(n *configs.Call, x *hclsyntax.FunctionCallExpr, position int, p changedPart) {
	if x.ExpandFinal && position == len(x.Args)-1 {
		p, _ = p.pick(pathStep{})
	}
	isCollection := len(p.path) > 0 && p.path[0].kind != inSegments
	switch passage := f.index.Library.Passage(x.Name); {
	case f.ignoresForm(f.syntax(n), x, p), passage == funcs.IgnoresElements && isCollection:
	case passage == funcs.ReturnsArgument, x.Name == "lookup" && position == 2:
		f.follow(n, x, p)
	case x.Name == "split" && position == 1 && f.change.HadNoColon && len(p.path) == 0 && stepOf(x.Args[0]).name == ":":
		f.follow(n, x, p.at(valuePath{{kind: inSegments}}))
	case passage == funcs.Computes || !isCollection:
		f.follow(n, x, p.whole())
	case passage == funcs.ReturnsElement:
		f.followEntry(n, x, p, valuePath{elementStep(x)})
	case passage == funcs.ReturnsSet:
		f.follow(n, x, p.at(p.path[1:].under(pathStep{kind: inSet})))
	default:
		rest := p.path[1:]
		for passage == funcs.ReturnsFlatList && len(rest) > 0 && (rest[0].kind == inList || rest[0].kind == inSet) {
			rest = rest[1:]
		}
		f.follow(n, x, p.at(rest.under(pathStep{kind: inList})))
	}
}

// followReferences carries a change in a named value to the references that inScope accepts.
// It reports whether there are any.
func (f *flowSearch) followReferences(n *configs.Call, key string, p changedPart, inScope func(hclsyntax.Expression) bool) (found bool) {
	for _, x := range f.syntax(n).references[key] {
		if inScope(x) {
			found, p.reference = true, x.Range()
			f.followEntry(n, x, p, pathOf(x.Traversal[1+strings.Count(key, "."):]))
		}
	}
	return found
}

// followName carries a change in a local, a variable or a module call to all that refers to it.
func (f *flowSearch) followName(n *configs.Call, key string, p changedPart) {
	f.Contained = false
	index, from := f.syntax(n), p.reference
	if !f.followReferences(n, key, p, func(hclsyntax.Expression) bool { return true }) && p.computed {
		// Terraform evaluates it all the same, and it may fail.
		f.addReader(OtherReader, from)
	}
	others := []TestFile{{references: index.undecoded, unparsed: index.unparsed}}
	if n.Parent == nil {
		others = append(others, f.tests...)
	}
	for _, file := range others {
		if file.unparsed != "" {
			f.addReader(UnparsedReader, hcl.Range{Filename: file.unparsed})
		}
		for _, t := range file.references {
			if referenceKey(t) != key {
				continue
			}
			if _, changes := p.pick(pathOf(t[2:])...); changes {
				f.addReader(OtherReader, t.SourceRange())
			}
		}
	}
}

// followArgument carries a change in a whole argument to where its block hands it.
func (f *flowSearch) followArgument(n *configs.Call, a *argumentSyntax, p changedPart) {
	index, top, inner := f.syntax(n), a.blocks[0], a.blocks[len(a.blocks)-1]
	reader := Reader{Range: configs.RangeOf(a.Expr.Range()), Key: p.path.lastKey(), Reference: configs.RangeOf(p.reference), Computed: p.computed}
	isTopLevel := len(a.blocks) == 1
	switch {
	case top.Type == "locals":
		f.followName(n, "local."+a.Name, p)
		return
	case a.Name == "depends_on" && isTopLevel:
		// This orders blocks, and reads no value.
		return
	case a.Name == "for_each" && (isTopLevel || inner.Type == "dynamic") && !p.keysChange():
		iterator := "each"
		if !isTopLevel {
			iterator = configs.IteratorOf(inner)
		}
		f.followReferences(n, iterator, p.at(p.path[1:].under(keyStep("value"))), func(x hclsyntax.Expression) bool {
			other := index.arguments[x]
			return other != a && other.owner() == a.owner() && (isTopLevel || slices.Contains(other.blocks, inner))
		})
		return
	case top.Type == "module" && a.address() != "" && (!isTopLevel || !configs.IsMetaArgument(a.Name)):
		if child := sourceOf(n, a.owner()); child != nil && child.Module.Variables[a.Name] != nil {
			f.followVariable(child, a.Name, p)
			return
		}
		reader.Kind, reader.Name = ArgumentReader, a.Name
		if call := n.Module.Named[a.owner()]; call != nil {
			reader.Module, _ = configs.LiteralString(call.Argument("source"))
		}
	case top.Type == "variable" && isTopLevel && a.Name == "default":
		f.Interfaces = append(f.Interfaces, n.Module.Dir)
		f.followVariable(n, top.Labels[0], p)
		return
	case top.Type == "output" && isTopLevel && a.Name == "value" && n.Parent != nil:
		f.followOutput(n, top.Labels[0], p)
		if reader.Kind = OutputReader; !f.start.IsWithin(n) {
			return
		}
	case a.Name == "error_message" && slices.Contains([]string{"validation", "precondition", "postcondition", "assert"}, inner.Type):
		return
	case top.Type == "variable" && inner.Type == "validation":
		reader.Kind, reader.Validation = ValidationReader, Validation{n.Prefix, a.owner(), slices.Index(top.Body.Blocks, inner)}
	case top.Type == "resource" || top.Type == "data":
		if a.Name == "description" && p.computed {
			// A sentence that mentions the value is only for people.
			return
		}
		reader.Kind, reader.Name = ArgumentReader, a.pathTo(p.path)
		if reader.Type = top.Labels[0]; top.Type == "data" {
			reader.Type = "data." + reader.Type
		}
	}
	f.Readers = append(f.Readers, reader)
}

// pathTo names a part of the argument from its top-level block, without positions.
func (a *argumentSyntax) pathTo(part valuePath) string {
	name := ""
	for i, b := range a.blocks[1:] {
		if isSyntax := b.Type == "_" || (b.Type == "content" && a.blocks[i].Type == "dynamic"); !isSyntax {
			name += configs.BlockType(b) + "."
		}
	}
	return attributeName(name+a.Name, part)
}

func (f *flowSearch) followVariable(n *configs.Call, name string, p changedPart) {
	if v := n.Module.Variables[name]; v != nil {
		p.path = asDeclared(p.path, v.Type)
	}
	f.followName(n, "var."+name, p)
}

// asDeclared marks the lists on a path that a type turns into sets.
func asDeclared(path valuePath, typ *configs.Type) valuePath {
	if len(path) == 0 || typ == nil {
		return path
	}
	step, inner := path[0], typ.Element
	if typ.Kind == configs.TypeSet {
		step = pathStep{kind: inSet}
	} else if inner == nil {
		inner = typ.Member(step.name)
	}
	return asDeclared(path[1:], inner).under(step)
}

func (f *flowSearch) followOutput(n *configs.Call, name string, p changedPart) {
	f.Interfaces = append(f.Interfaces, n.Module.Dir)
	f.followName(n.Parent, n.Block.Address, p.under(keyStep(name)).under(pathToInstance(n.Block)...))
}

// pathToInstance leads from a reference to a block to one of its instances.
func pathToInstance(b *configs.Block) valuePath {
	switch {
	case b.Argument("count") != nil:
		return valuePath{{kind: inList}}
	case b.Argument("for_each") != nil:
		return valuePath{{kind: inMap}}
	}
	return nil
}
