package hclscan

import (
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/flow"
)

type (
	// Span is a range of bytes in a file. File is the real path, so that links to one file agree.
	Span = flow.Span
	// Change describes an edit of one expression that yields a string.
	Change = flow.Change
	// Flow is what an edit touches in one root. It is read from the syntax alone,
	// so it holds for every branch, count and variable value.
	Flow = flow.Flow
	// Reader is a place where a value ends up.
	Reader = flow.Reader
	// ReaderKind says what a Reader is.
	ReaderKind = flow.ReaderKind
	// Origin is an expression that an edited selection may get its value from.
	Origin = flow.Origin
	// Validation identifies a validation block in a root, whatever is edited around it.
	Validation = flow.Validation
	// TestFile is what a .tftest.hcl or .tofutest.hcl file, or its JSON form, refers to.
	TestFile = flow.TestFile
)

// The kinds of Reader.
const (
	OtherReader      = flow.OtherReader
	ArgumentReader   = flow.ArgumentReader
	OutputReader     = flow.OutputReader
	ValidationReader = flow.ValidationReader
	UnparsedReader   = flow.UnparsedReader
)

// Flow follows an edit through the root and the test files that run it.
// It is empty if the root does not read the edited file.
func (r *Root) Flow(change Change, tests []TestFile) Flow {
	return r.workspace.flows.Flow(r.config, change, tests)
}

// Reads reports whether the root reads a file, given by its real path.
func (r *Root) Reads(file string) bool { return r.workspace.flows.Reads(r.config, file) }

// Span resolves the links in a range's file name.
func (w *Workspace) Span(at finding.Range) Span { return w.flows.Span(at) }

// TestFiles finds the test files at and below top, by the directories that they may run.
func (w *Workspace) TestFiles(ctx context.Context, top string) map[string][]TestFile {
	return w.flows.TestFiles(ctx, top)
}

// MayCall reports whether a file that cannot be parsed, named as in reports, may call the module in dir.
func (w *Workspace) MayCall(file, dir string) bool { return w.flows.MayCall(file, dir) }

// IsAutoLoaded reports whether Terraform loads a variable file unasked, for the configuration beside it.
func (w *Workspace) IsAutoLoaded(path string) bool { return w.flows.IsAutoLoaded(path) }

// VariableAt names the variable whose value holds a span of a variable file. It is empty for any other file.
func (w *Workspace) VariableAt(at Span) string { return w.flows.VariableAt(at) }

// Passes reports whether a validation's condition is true in every instance of
// its module, and whether there is any.
func (e *Evaluation) Passes(v flow.Validation) (passes, exists bool) {
	for m := range e.instances(func(n *configs.Call) bool { return n.Prefix == v.Call && n.Module != nil }) {
		variable := m.call.Module.Named[v.Variable]
		if variable == nil || v.Position >= len(variable.Body.Blocks) {
			return false, true
		}
		condition := variable.Body.Blocks[v.Position].Body.Attributes["condition"]
		if condition == nil || slices.ContainsFunc(e.alternatives(m.when, e.eval(condition.Expr, &m.scope)), func(a Alternative) bool { return a.Text != "true" }) {
			return false, true
		}
		exists = true
	}
	return true, exists
}
