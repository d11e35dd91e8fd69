package hclscan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// reader is a place where a value leaves the configuration.
type reader struct {
	resource *Resource
	argument hclsyntax.Expression
	key      string
	// parses is set for a function that takes text apart.
	parses bool
}

// inspection is how an operand is looked at.
type inspection uint8

const (
	// inspectsValue is any use of the value that does not pass it on.
	inspectsValue inspection = iota + 1
	// inspectsIfString is length(), which reads a string but not the elements of a collection.
	inspectsIfString
	// inspectsSegments is a function such as split, which takes a text apart.
	inspectsSegments
)

// readerFinder records, for each expression, where its value is read.
type readerFinder struct {
	e      *Evaluation
	bySite map[finding.Range][]reader
	// operands are the expressions whose value is looked at, not passed on.
	operands map[hclsyntax.Expression]inspection
	complete bool
}

func newReaderFinder(e *Evaluation) *readerFinder {
	return &readerFinder{e: e, bySite: map[finding.Range][]reader{}, operands: map[hclsyntax.Expression]inspection{}}
}

// HasOtherReaders reports whether a repair would change a value that anything
// reads but the fields of wanting: another argument, a function or a comparison,
// an instance's key, an output of the root, or a module that was not read. It
// evaluates the whole root, and needs Options.FindReaders. With parsersWant,
// split, regex and their kin count as wanting the repair too.
func (e *Evaluation) HasOtherReaders(r Repair, wanting []Trace, parsersWant bool) bool {
	if e.readers == nil {
		return true
	}
	wanted := map[reader]bool{{parses: true}: parsersWant}
	for _, t := range wanting {
		wanted[reader{resource: t.field.resource, argument: t.field.argument, key: t.field.key}] = true
	}
	if !e.readers.complete {
		e.readers.readEverything()
		e.readers.complete = true
	}
	return slices.ContainsFunc(e.readers.bySite[r.Site], func(at reader) bool { return !wanted[at] })
}

// markOperands notes the operands whose history does not reach the result of expr, such as the sides of a
// comparison. Nothing later would show that they were read, so observeOperand records it.
func (rf *readerFinder) markOperands(expr hclsyntax.Expression) {
	operands := rf.operands
	switch x := expr.(type) {
	case *hclsyntax.IndexExpr:
		operands[x.Key] = inspectsValue
	case *hclsyntax.BinaryOpExpr:
		if !configs.IsBlankLiteral(x.LHS) && !configs.IsBlankLiteral(x.RHS) {
			operands[x.LHS], operands[x.RHS] = inspectsValue, inspectsValue
		}
	case *hclsyntax.FunctionCallExpr:
		for i, arg := range x.Args {
			switch {
			case x.Name == "length":
				operands[arg] = inspectsIfString
			case rf.e.library.TakesTextApart(x.Name):
				operands[arg] = inspectsSegments
			case !rf.e.library.KeepsHistory(x.Name) || (x.Name == "lookup" && i == 1):
				operands[arg] = inspectsValue
			}
		}
	}
}

// observeOperand records a reader of v if markOperands marked its expression.
func (rf *readerFinder) observeOperand(expr hclsyntax.Expression, v symbolic.Value) {
	how, isOperand := rf.operands[expr]
	// The expressions in a catalog description are ours, and say nothing of what the real module reads.
	if !isOperand || strings.HasPrefix(expr.Range().Filename, configs.DescribedPrefix) {
		return
	}
	for _, o := range rf.e.values.Branches(v) {
		if how != inspectsIfString || o.Value.Kind == symbolic.KindString {
			rf.noteReader(reader{parses: how == inspectsSegments}, o.Value)
		}
	}
}

// observe notes that a value is read by something that is no field.
func (rf *readerFinder) observe(v symbolic.Value) { rf.noteReader(reader{}, v) }

// noteReader records at as a reader of every expression that v, or anything inside it, has passed.
func (rf *readerFinder) noteReader(at reader, v symbolic.Value) {
	rf.e.values.Leaves(at.key, v, func(key string, leaf symbolic.Value) {
		at.key = key
		seen := map[*symbolic.Trail]bool{}
		var follow func(t *symbolic.Trail)
		follow = func(t *symbolic.Trail) {
			for ; t != nil && !seen[t]; t = t.Before {
				rf.e.meter.Spend(1)
				if seen[t] = true; t.Expr != nil {
					site := configs.RangeOf(t.Expr.Range())
					rf.bySite[site] = append(rf.bySite[site], at)
				}
				follow(t.Via)
				follow(t.Also)
			}
		}
		follow(leaf.Trail)
	})
}

// readEverything evaluates each place where a value leaves the root, so that all readers get recorded.
func (rf *readerFinder) readEverything() {
	for r := range rf.e.Resources(func(string, bool) bool { return true }) {
		if !r.module.call.Described {
			rf.readArguments(r.Body())
		}
	}
	for _, b := range rf.e.top.call.Module.Outputs {
		rf.observe(rf.e.output(b, rf.e.top))
	}
	for m := range rf.e.instances(func(n *configs.Call) bool { return !n.Described || !n.Parent.Described }) {
		if m.call.Module == nil || m.call.Described {
			for _, name := range m.call.UnreadInputs() {
				rf.observe(rf.e.eval(m.call.Block.Argument(name), m.arguments))
			}
			continue
		}
		for _, body := range m.call.Module.Others {
			rf.readAll(body, &m.scope)
		}
		for _, b := range m.call.Module.Named {
			switch b.Kind {
			case "provider":
				rf.readAll(b.Body, &m.scope)
			case "variable", "output":
				for _, condition := range b.Body.Blocks {
					rf.readAll(condition.Body, &m.scope)
				}
			}
		}
	}
}

// isProse is true for the arguments that only people read.
func isProse(name string) bool { return name == "description" || name == "error_message" }

func (rf *readerFinder) readArguments(f Field) {
	for _, name := range f.Names() {
		if !configs.IsMetaArgument(name) && !isProse(name) {
			argument := f.Get(name)
			rf.noteReader(reader{resource: f.resource, argument: argument.argument, key: name}, argument.value)
		}
	}
	seen := map[string]bool{}
	for _, b := range f.body.Blocks {
		if name := configs.BlockType(b); !seen[name] {
			seen[name] = true
			for _, inner := range f.Blocks(name) {
				if inner.body != nil {
					rf.readArguments(inner)
				}
			}
		}
	}
}

// readAll observes each argument in a block that is otherwise not evaluated.
func (rf *readerFinder) readAll(body *hclsyntax.Body, s *scope) {
	for name, attribute := range body.Attributes {
		if !isProse(name) {
			rf.observe(rf.e.eval(attribute.Expr, s))
		}
	}
	for _, b := range body.Blocks {
		rf.readAll(b.Body, s)
	}
}
