package hclscan

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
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
	for m := range e.instances(func(n *callNode) bool { return n.module == nil || (n.described && !n.parent.described) }) {
		n := m.call
		calls = append(calls, UnreadCall{
			Address: strings.TrimSuffix(n.prefix, "."), Reason: n.unread, Header: rangeOf(n.visible().block.header),
			Missing: n.missing, Described: n.described, Inputs: n.unreadInputs(), e: e, module: m,
		})
	}
	return calls
}

// Passes reports whether an input of the call holds what test looks for, as [Alternative.Holds] does.
// An input that is too costly to look through may hold anything.
func (c UnreadCall) Passes(input string, test func(text string, whole *Resource) bool) bool {
	expr := c.module.call.block.argument(input)
	return asTask(c.e, expr, func() bool {
		return Alternative{e: c.e, value: c.e.eval(expr, c.module.arguments)}.Holds(test)
	}, func(Value) bool { return true })
}

// Holds reports whether the value has, at any depth, a text or a whole resource that passes a test.
func (a Alternative) Holds(test func(text string, whole *Resource) bool) bool {
	found := false
	a.e.leaves("", a.value.with(nil), func(_ string, leaf Value) {
		found = found || ((leaf.kind == kindString || leaf.resource != nil) && test(leaf.text, leaf.resource))
	})
	return found
}
