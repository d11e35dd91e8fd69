package flow

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

// Span is a range of bytes in a file. File is the real path, so that links to one file agree.
type Span struct {
	File       string
	Start, End int
}

// Contains reports whether other lies wholly inside s.
func (s Span) Contains(other Span) bool {
	return s.File == other.File && s.Start <= other.Start && other.End <= s.End
}

// Index follows edits through a loader's files. It is safe for concurrent use.
type Index struct {
	*configs.Loader
	Library *funcs.Library
	syntax  memo.Map[string, *syntaxIndex]
}

// Span resolves the links in a range's file name.
func (flows *Index) Span(at finding.Range) Span {
	return Span{flows.Real(flows.Absolute(filepath.FromSlash(at.File))), at.StartByte, at.EndByte}
}

// Change describes an edit of one expression that yields a string.
type Change struct {
	Expression Span
	// WasBlank is set if the old value may be null or empty, so that a test for that is affected.
	WasBlank bool
	// HadNoColon is set if the old value has no second segment, so that taking one was bound to fail.
	HadNoColon bool
}

// Flow is what an edit touches in one root. It is read from the syntax alone,
// so it holds for every branch, count and variable value.
type Flow struct {
	// Readers are the places where the changed value ends up.
	Readers []Reader
	// Origins are what an edited attribute may be selected from.
	Origins []Origin
	// Interfaces are the directories whose outputs or variables are on the way, so that their callers matter.
	Interfaces []string
	// Contained is set if no local, variable or output is on the way, so that no other file matters.
	Contained bool
}

// ReaderKind says what a Reader is.
type ReaderKind uint8

const (
	// OtherReader is anything that the other kinds are not.
	OtherReader ReaderKind = iota
	// ArgumentReader is an argument of a resource, a data source, or a module whose source was not read.
	ArgumentReader
	// OutputReader is an output of a called module that holds the edit. What reads it is listed too.
	OutputReader
	// ValidationReader is the condition of a variable's validation.
	ValidationReader
	// UnparsedReader is a file that may read the value, but cannot be parsed.
	UnparsedReader
)

// Reader is a place where a value ends up.
type Reader struct {
	Kind ReaderKind
	// Range is the argument's whole expression.
	Range finding.Range
	// Type is that of an argument's resource, as in data.ibm_kms_key, and Module the
	// source of its module call. Name is its path in the block, as in kms_config.crk_id.
	Type, Module, Name string
	// Key is the entry of the argument's object that holds the value, if that is known.
	Key string
	// Reference is the last reference that the value passed, or else the edited expression.
	Reference finding.Range
	// Computed is set if what arrives was computed from the value.
	Computed   bool
	Validation Validation
}

// Validation identifies a validation block in a root, whatever is edited around it.
type Validation struct {
	// Call is the prefix of the addresses in the module.
	Call, Variable string
	Position       int
}

// Origin is an expression that an edited selection may get its value from.
type Origin struct {
	Range finding.Range
	// Attribute is set for a selection from a resource or an unread module. Origins
	// with equal ones, such as ibm_kms_key.id, have the same other attributes.
	Attribute string
	// MayBeAnything is set for a variable of the root, and for what a function computes.
	MayBeAnything bool
}

// maxFlowSteps bounds the expressions that one Flow visits.
const maxFlowSteps = 200_000

// flowSearch is the state of one call of Index.Flow.
type flowSearch struct {
	Flow
	index  *Index
	root   *configs.Root
	change Change
	tests  []TestFile
	// start is the call that holds the edited expression.
	start *configs.Call
	seen  map[flowVisit]bool
}

type flowVisit struct {
	call  *configs.Call
	expr  hclsyntax.Expression
	state string
}

// Flow follows an edit through the root and the test files that run it.
// It is empty if the root does not read the edited file.
func (flows *Index) Flow(r *configs.Root, change Change, tests []TestFile) Flow {
	r.Load()
	f := &flowSearch{Flow: Flow{Contained: true}, index: flows, root: r, change: change, tests: tests, seen: map[flowVisit]bool{}}
	f.startInModules(r.Tree)
	f.startInVariableFiles()
	slices.SortStableFunc(f.Readers, func(a, b Reader) int { return a.Range.Compare(b.Range) })
	slices.SortStableFunc(f.Origins, func(a, b Origin) int { return a.Range.Compare(b.Range) })
	return f.Flow
}

// Reads reports whether the root reads a file, given by its real path.
func (flows *Index) Reads(r *configs.Root, file string) bool {
	return slices.ContainsFunc(r.Files(), func(name string) bool { return flows.Span(finding.Range{File: name}).File == file })
}

func (f *flowSearch) startInModules(n *configs.Call) {
	if n.Module == nil || n.External {
		return
	}
	if expr := f.syntax(n).nodes[f.change.Expression]; expr != nil {
		f.start = n
		f.follow(n, expr, changedPart{reference: expr.Range()})
		f.findOriginsOfSelection(n, expr)
	}
	for _, child := range n.Children {
		f.startInModules(child)
	}
}

func (f *flowSearch) startInVariableFiles() {
	flows, edited := f.index, f.change.Expression
	if configs.IsTerraformFile(edited.File) || !flows.Reads(f.root, edited.File) {
		return
	}
	for name, expr := range flows.VarFile(edited.File).Values {
		if at := expr.Range(); at.ContainsOffset(edited.Start) {
			path, isPlain := pathToOffset(expr, edited.Start)
			f.start = f.root.Tree
			f.followVariable(f.root.Tree, name, changedPart{computed: !isPlain, reference: at}.at(path))
		}
	}
}

// pathToOffset finds the string at a byte offset in a literal value. It fails if something else is around it.
func pathToOffset(expr hclsyntax.Expression, offset int) (path valuePath, ok bool) {
	switch x := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, element := range x.Exprs {
			if element.Range().ContainsOffset(offset) {
				path, ok = pathToOffset(element, offset)
				return path.under(indexStep(i)), ok
			}
		}
	case *hclsyntax.ObjectConsExpr:
		for _, entry := range x.Items {
			if entry.ValueExpr.Range().ContainsOffset(offset) {
				path, ok = pathToOffset(entry.ValueExpr, offset)
				return path.under(stepOf(entry.KeyExpr)), ok
			}
		}
	}
	_, ok = configs.LiteralString(expr)
	return nil, ok
}

func (f *flowSearch) syntax(n *configs.Call) *syntaxIndex { return f.index.syntaxOf(n.Module.Dir) }

// visit reports whether an expression is new to the search in this state. Past the limits it records the
// expression as a reader, so that an unfinished search never calls an edit safe.
func (f *flowSearch) visit(n *configs.Call, expr hclsyntax.Expression, state string) bool {
	const longestState = 4096
	key := flowVisit{n, expr, state}
	if len(f.seen) > maxFlowSteps || len(state) > longestState {
		f.addReader(OtherReader, expr.Range())
		return false
	}
	isNew := !f.seen[key]
	f.seen[key] = true
	return isNew
}

func (f *flowSearch) addReader(kind ReaderKind, at hcl.Range) {
	f.Readers = append(f.Readers, Reader{Kind: kind, Range: configs.RangeOf(at)})
}

// sourceOf is the call at an address such as module.vpc, or nil if its source was not read.
func sourceOf(n *configs.Call, address string) *configs.Call {
	if child := n.Children[n.Module.Named[address]]; child != nil && child.Module != nil && !child.Described {
		return child
	}
	return nil
}

func (p changedPart) state() string { return fmt.Sprint(p.path, p.computed, p.reference.Start.Byte) }
