package hclscan

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// UnreadCall is a call of a module whose source was not at hand.
type UnreadCall struct {
	// Address has no instance keys.
	Address string
	Reason  string
	Header  finding.Range
	// Missing is set for a local source that is not there.
	Missing bool
	// Described is set if a Description answers for some of its inputs.
	Described bool
	// Inputs names the arguments that nothing evaluated receives.
	Inputs []string

	e      *Evaluation
	module *instance
}

// UnreadCalls lists each instance of such calls.
func (e *Evaluation) UnreadCalls() []UnreadCall {
	return e.unreadCalls(func(n *configs.Call) bool { return n.Module == nil || (n.Described && !n.Parent.Described) })
}

// UndescribedCalls is UnreadCalls without the calls that have a Description, and those at some addresses.
func (e *Evaluation) UndescribedCalls(except map[string]bool) []UnreadCall {
	return e.unreadCalls(func(n *configs.Call) bool { return n.Module == nil && !except[strings.TrimSuffix(n.Prefix, ".")] })
}

func (e *Evaluation) unreadCalls(wanted func(*configs.Call) bool) []UnreadCall {
	var calls []UnreadCall
	for m := range e.instances(wanted) {
		n := m.call
		calls = append(calls, UnreadCall{
			Address: strings.TrimSuffix(n.Prefix, "."), Reason: n.Unread, Header: configs.RangeOf(n.Visible().Block.Header),
			Missing: n.Missing, Described: n.Described, Inputs: n.UnreadInputs(), e: e, module: m,
		})
	}
	return calls
}

// Parts takes the value of an input apart.
func (c UnreadCall) Parts(input string) []Part {
	expr := c.module.call.Block.Argument(input)
	return c.e.partsOf(expr, func() symbolic.Value { return c.e.eval(expr, c.module.arguments) })
}

// Passes reports whether an input of the call holds what test looks for, as [Part.Holds] does.
func (c UnreadCall) Passes(input string, test func(text string, whole *Resource) bool) bool {
	return slices.ContainsFunc(c.Parts(input), func(p Part) bool { return p.Holds(test) })
}

// Place is where an input is written or, outside the user's code, Header.
func (c UnreadCall) Place(input string) finding.Range {
	if c.module.call.Parent.External {
		return c.Header
	}
	return configs.RangeOf(c.module.call.Block.Argument(input).Range())
}
