package hclscan

import (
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
	var calls []UnreadCall
	for m := range e.instances(func(n *configs.Call) bool { return n.Module == nil || (n.Described && !n.Parent.Described) }) {
		n := m.call
		calls = append(calls, UnreadCall{
			Address: strings.TrimSuffix(n.Prefix, "."), Reason: n.Unread, Header: configs.RangeOf(n.Visible().Block.Header),
			Missing: n.Missing, Described: n.Described, Inputs: n.UnreadInputs(), e: e, module: m,
		})
	}
	return calls
}

// Passes reports whether an input of the call holds what test looks for, as [Alternative.Holds] does.
// An input that is too costly to look through may hold anything.
func (c UnreadCall) Passes(input string, test func(text string, whole *Resource) bool) bool {
	expr := c.module.call.Block.Argument(input)
	return symbolic.AsTask(c.e.values, expr, func() bool {
		return Alternative{e: c.e, value: c.e.eval(expr, c.module.arguments)}.Holds(test)
	}, func(symbolic.Value) bool { return true })
}

// Holds reports whether the value has, at any depth, a text or a whole resource that passes a test.
func (a Alternative) Holds(test func(text string, whole *Resource) bool) bool {
	found := false
	a.e.leaves("", a.value.WithTrail(nil), func(_ string, leaf symbolic.Value) {
		found = found || ((leaf.Kind == symbolic.KindString || leaf.Opaque != nil) && test(leaf.Text, resourceOf(leaf.Node)))
	})
	return found
}
