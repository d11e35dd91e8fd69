package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// reader is a place where a value leaves the configuration.
type reader struct {
	resource *Resource
	argument hclsyntax.Expression
	key      string
	// parses is set for a function that takes text apart.
	parses bool
}

// look is how an operand is looked at.
type look uint8

const (
	atAll look = iota + 1
	atString
	atSegments
)

// readers records, for each expression, where its value is read.
type readers struct {
	bySite map[finding.Range][]reader
	// operands are the expressions whose value is looked at, not passed on.
	operands map[hclsyntax.Expression]look
	complete bool
}

// HasOtherReaders reports whether a repair would change a value that anything
// reads but the fields of wanting: another argument, a function or a comparison,
// an instance's key, an output of the root, or a module that was not read. It
// evaluates the whole root, and needs Options.FindReaders. With parsersWant,
// split, regex and their kin count as wanting the repair too.
func (e *Evaluation) HasOtherReaders(r Repair, wanting []Trace, parsersWant bool) bool {
	wanted := map[reader]bool{{parses: true}: parsersWant}
	for _, t := range wanting {
		wanted[reader{resource: t.field.resource, argument: t.field.argument, key: t.field.key}] = true
	}
	if !e.readers.complete {
		e.readEverything()
		e.readers.complete = true
	}
	return !e.options.FindReaders || slices.ContainsFunc(e.readers.bySite[r.Site], func(at reader) bool { return !wanted[at] })
}

// markOperands notes which operands of an expression leave no trail in its result.
func (e *Evaluation) markOperands(expr hclsyntax.Expression) {
	if e.readers.operands == nil {
		e.readers.operands = map[hclsyntax.Expression]look{}
	}
	operands := e.readers.operands
	switch x := expr.(type) {
	case *hclsyntax.IndexExpr:
		operands[x.Key] = atAll
	case *hclsyntax.BinaryOpExpr:
		if !isBlankLiteral(x.LHS) && !isBlankLiteral(x.RHS) {
			operands[x.LHS], operands[x.RHS] = atAll, atAll
		}
	case *hclsyntax.FunctionCallExpr:
		for i, arg := range x.Args {
			switch {
			case x.Name == "length":
				operands[arg] = atString
			case slices.Contains([]string{"split", "regex", "regexall", "startswith", "strcontains"}, x.Name):
				operands[arg] = atSegments
			case !passesOn(x.Name) || (x.Name == "lookup" && i == 1):
				operands[arg] = atAll
			}
		}
	}
}

// isBlankLiteral is true for null and "", which an identifier of any form differs from.
func isBlankLiteral(expr hclsyntax.Expression) bool {
	if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.IsNull() {
		return true
	}
	text, ok := literalString(expr)
	return ok && text == ""
}

// passesOn reports whether a function's result keeps the trail of each argument that it depends on.
func passesOn(function string) bool {
	switch function {
	case "can", "chomp", "coalesce", "coalescelist", "compact", "concat", "distinct", "element", "flatten", "jsondecode", "jsonencode",
		"keys", "lookup", "lower", "merge", "nonsensitive", "one", "reverse", "sensitive", "slice", "tolist", "tomap", "toset", "tostring",
		"trimspace", "try", "values", "zipmap":
		return true
	}
	return false
}

func (e *Evaluation) observeOperand(expr hclsyntax.Expression, v Value) {
	how, isOperand := e.readers.operands[expr]
	// A description's own plumbing is no reader; its consumers are judged as such.
	if !isOperand || strings.HasPrefix(expr.Range().Filename, describedPrefix) {
		return
	}
	for _, o := range e.branches(v) {
		if how != atString || o.value.kind == kindString {
			e.noteReader(reader{parses: how == atSegments}, o.value)
		}
	}
}

// observe notes that a value is read by something that is no field.
func (e *Evaluation) observe(v Value) {
	if e.options.FindReaders {
		e.noteReader(reader{}, v)
	}
}

func (e *Evaluation) noteReader(at reader, v Value) {
	if e.readers.bySite == nil {
		e.readers.bySite = map[finding.Range][]reader{}
	}
	e.leaves(at.key, v, func(key string, leaf Value) {
		at.key = key
		seen := map[*trail]bool{}
		var follow func(t *trail)
		follow = func(t *trail) {
			for ; t != nil && !seen[t]; t = t.before {
				e.spend(1)
				if seen[t] = true; t.expr != nil {
					site := rangeOf(t.expr.Range())
					e.readers.bySite[site] = append(e.readers.bySite[site], at)
				}
				follow(t.via)
				follow(t.also)
			}
		}
		follow(leaf.trail)
	})
}

func (e *Evaluation) readEverything() {
	for r := range e.Resources(func(string, bool) bool { return true }) {
		if !r.module.call.described {
			e.readArguments(r.Body())
		}
	}
	for _, b := range e.top.call.module.outputs {
		e.observe(e.output(b, e.top))
	}
	for m := range e.instances(func(n *callNode) bool { return !n.described || !n.parent.described }) {
		if m.call.module == nil || m.call.described {
			for _, name := range m.call.unreadInputs() {
				e.observe(e.eval(m.call.block.argument(name), m.arguments))
			}
			continue
		}
		for _, body := range m.call.module.others {
			e.readAll(body, &m.scope)
		}
		for _, b := range m.call.module.named {
			switch b.kind {
			case "provider":
				e.readAll(b.body, &m.scope)
			case "variable", "output":
				for _, condition := range b.body.Blocks {
					e.readAll(condition.Body, &m.scope)
				}
			}
		}
	}
}

// isProse is true for the arguments that only people read.
func isProse(name string) bool { return name == "description" || name == "error_message" }

func (e *Evaluation) readArguments(f Field) {
	for _, name := range f.Names() {
		if !isMetaArgument(name) && !isProse(name) {
			argument := f.Get(name)
			e.noteReader(reader{resource: f.resource, argument: argument.argument, key: name}, argument.value)
		}
	}
	seen := map[string]bool{}
	for _, b := range f.body.Blocks {
		if name := blockType(b); !seen[name] {
			seen[name] = true
			for _, inner := range f.Blocks(name) {
				if inner.body != nil {
					e.readArguments(inner)
				}
			}
		}
	}
}

// readAll observes each argument in a block that is otherwise not evaluated.
func (e *Evaluation) readAll(body *hclsyntax.Body, s *scope) {
	for name, attribute := range body.Attributes {
		if !isProse(name) {
			e.observe(e.eval(attribute.Expr, s))
		}
	}
	for _, b := range body.Blocks {
		e.readAll(b.Body, s)
	}
}

func isMetaArgument(name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "provider", "providers", "source", "version":
		return true
	}
	return false
}

// unreadInputs lists the arguments of a call that no evaluated code receives.
func (n *callNode) unreadInputs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.block.body.Attributes)), func(name string) bool {
		return isMetaArgument(name) || (n.module != nil && n.module.variables[name] != nil)
	})
}

// leaves visits the texts, unknowns and whole resources in a value, each with
// the name that it stands under.
func (e *Evaluation) leaves(name string, v Value, visit func(name string, leaf Value)) {
	e.descend()
	for _, o := range e.branches(v) {
		switch v := o.value; {
		case v.encodes != nil:
			e.leaves(name, v.encodes.through(v.trail), visit)
		case v.contents != nil:
			for _, it := range v.items {
				inner := name
				if v.kind == kindMap {
					inner = it.key
					if it.keyTrail != nil {
						visit("", e.String(it.key).with(it.keyTrail))
					}
				}
				e.leaves(inner, e.valueOf(it).through(v.trail), visit)
			}
		case v.kind != kindNull && v.kind != kindFailure:
			visit(name, v)
		}
	}
	e.depth--
}
