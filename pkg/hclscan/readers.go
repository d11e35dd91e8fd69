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
}

// HasOtherReaders reports whether a repair would change a value that ends up
// anywhere but in the fields of wanting: in another argument, an output of the
// root, or a module that was not read. It evaluates the whole root.
func (e *Evaluation) HasOtherReaders(r Repair, wanting []Trace) bool {
	wanted := map[reader]bool{}
	for _, t := range wanting {
		wanted[reader{t.field.resource, t.field.argument, t.field.key}] = true
	}
	if e.readers == nil {
		e.findReaders()
	}
	return slices.ContainsFunc(e.readers[r.Site], func(at reader) bool { return !wanted[at] })
}

// findReaders lists, for each expression, where its value ends up.
func (e *Evaluation) findReaders() {
	readers := map[finding.Range][]reader{}
	note := func(at reader, v Value) {
		e.leaves(at.key, v, func(key string, leaf Value) {
			at.key = key
			seen := map[*trail]bool{}
			var follow func(t *trail)
			follow = func(t *trail) {
				for ; t != nil && !seen[t]; t = t.before {
					e.spend(1)
					if seen[t] = true; t.expr != nil {
						site := rangeOf(t.expr.Range())
						readers[site] = append(readers[site], at)
					}
					follow(t.via)
					follow(t.also)
				}
			}
			follow(leaf.trail)
		})
	}
	var noteBody func(f Field)
	noteBody = func(f Field) {
		for _, name := range f.Names() {
			if !isMetaArgument(name) && name != "description" {
				argument := f.Get(name)
				note(reader{f.resource, argument.argument, name}, argument.value)
			}
		}
		seen := map[string]bool{"lifecycle": true}
		for _, b := range f.body.Blocks {
			if name := blockType(b); !seen[name] {
				seen[name] = true
				for _, inner := range f.Blocks(name) {
					if inner.body != nil {
						noteBody(inner)
					}
				}
			}
		}
	}
	for r := range e.Resources(func(string, bool) bool { return true }) {
		// A description's own plumbing is no reader; its consumers are judged as such.
		if !r.module.call.described {
			noteBody(r.Body())
		}
	}
	for _, b := range e.top.call.module.outputs {
		note(reader{}, e.output(b, e.top))
	}
	for m := range e.instances(func(n *callNode) bool { return n.module == nil || (n.described && !n.parent.described) }) {
		for _, name := range m.call.unreadInputs() {
			note(reader{}, e.eval(m.call.block.argument(name), m.arguments))
		}
	}
	e.readers = readers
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
func (c UnreadCall) Passes(input string, test func(text string, whole *Resource) bool) bool {
	return Alternative{e: c.e, value: c.e.eval(c.module.call.block.argument(input), c.module.arguments)}.Holds(test)
}

// Holds reports whether the value has, at any depth, a text or a whole resource that passes a test.
func (a Alternative) Holds(test func(text string, whole *Resource) bool) bool {
	found := false
	a.e.leaves("", a.value.with(nil), func(_ string, leaf Value) {
		found = found || ((leaf.kind == kindString || leaf.resource != nil) && test(leaf.text, leaf.resource))
	})
	return found
}
