package symbolic

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// Trail is a value's history, newest first. Adding to it takes constant time;
// it is spelled out only for the values that reach a consumer.
type Trail struct {
	Hop HopKind
	// Secret marks text that may not be printed.
	Secret bool
	// cut is set if the history has a HopCut.
	cut bool
	// ViaChoice is set if Via is the history of a choice that held this very value, not of a collection around
	// it.
	ViaChoice bool
	// Defaulted is the root variable whose default shaped the value.
	Defaulted *configs.Variable

	Before *Trail
	// Via is the history of the collection or choice that held the value.
	Via *Trail
	// Also is the history of other operands.
	Also *Trail

	Expr  hclsyntax.Expression
	Frame *Frame
	// Name is an input's or an attribute's name, or the text that was cut.
	Name string
	// From is the object that an attribute was picked from.
	From *Node
}

// Frame is the instance of a module in which a hop was made.
type Frame struct {
	Call *configs.Call
	// Parent is nil for the root module.
	Parent *Frame
}

// IsWithin reports whether f is outer or is called from it.
func (f *Frame) IsWithin(outer *Frame) bool {
	for f != nil && f != outer {
		f = f.Parent
	}
	return f != nil
}

// HopKind says what happened to a value at one entry of its trail.
type HopKind uint8

// The kinds of hop.
const (
	HopNone HopKind = iota
	HopLiteral
	// HopReference is a name or a traversal. HopIndex is a computed selection, such as x[key] or lookup().
	HopReference
	HopIndex
	// HopCut computes a new value, as a template or a function such as split does. Name is the text that it
	// started from.
	HopCut
	// HopResource is the reading of a resource's attribute.
	HopResource
	// HopInput enters a module through a variable. Expr is the caller's argument.
	HopInput
	// HopArgument enters a resource.
	HopArgument
	// HopSupplied is a root variable's value from outside any file.
	HopSupplied
	// HopImported was made in another root, and has no Frame. Name is its text in a report.
	HopImported
)

// inherit copies the marks, Secret and Defaulted, from another history.
func (t *Trail) inherit(from *Trail) *Trail {
	if from != nil {
		t.Secret = t.Secret || from.Secret
		t.Defaulted = cmp.Or(t.Defaulted, from.Defaulted)
	}
	return t
}

func (t *Trail) wasCut() bool { return t != nil && t.cut }

// SinceCut is the part of a history that is newer than its latest HopCut.
func (t *Trail) SinceCut() *Trail {
	if t == nil || t.Hop == HopCut {
		return nil
	}
	later := *t
	later.Before, later.Also, later.cut = t.Before.SinceCut(), nil, false
	return &later
}

// WithHop adds a hop to v's history.
func (v Value) WithHop(hop Trail) Value {
	hop.Before = v.Trail
	hop.cut = hop.Hop == HopCut || v.Trail.wasCut()
	return Value{v.Node, hop.inherit(v.Trail)}
}

// Carry adds the history of a container to that of something inside it.
func Carry(inner, container *Trail) *Trail {
	if container == nil {
		return inner
	}
	t := &Trail{Before: inner, Via: container, cut: inner.wasCut() || container.cut}
	return t.inherit(inner).inherit(container)
}

// Through adds the history of the collection that v is taken from.
func (v Value) Through(container *Trail) Value { return Value{v.Node, Carry(v.Trail, container)} }

// chosen adds the history of the choice that v is an alternative of.
func (v Value) chosen(choice *Trail) Value {
	if choice != nil {
		v = v.Through(choice)
		v.Trail.ViaChoice = true
	}
	return v
}

// blend is the history of a result with two operands. The first is the one shown.
func blend(main, other *Trail) *Trail {
	if main == nil || other == nil || main == other {
		return cmp.Or(main, other)
	}
	t := &Trail{Before: main, Also: other, cut: main.cut}
	return t.inherit(main).inherit(other)
}

// WithMarks gives v the marks of another history, which are Secret and Defaulted, without its hops.
func (v Value) WithMarks(other *Trail) Value {
	if other == nil || (!other.Secret && other.Defaulted == nil) {
		return v
	}
	if t := v.Trail; t != nil && (t.Secret || !other.Secret) && (t.Defaulted != nil || other.Defaulted == nil) {
		return v
	}
	return v.WithHop(Trail{Secret: other.Secret, Defaulted: other.Defaulted})
}

// DefaultMark keeps only the Defaulted mark of two histories. A condition passes on just that to the value
// it picks, since a secret condition does not make the value secret.
func DefaultMark(a, b *Trail) *Trail {
	for _, t := range []*Trail{a, b} {
		if t != nil && t.Defaulted != nil {
			return &Trail{Defaulted: t.Defaulted}
		}
	}
	return nil
}

// Secret marks v as text that is printed only if it is a well-formed identifier.
func (v Value) Secret() Value { return v.WithHop(Trail{Secret: true}) }

// Picked notes on a hop which attribute it took from which object.
func Picked(hop Trail, from Value, name string) Trail {
	if from.Kind == KindMap {
		hop.From, hop.Name = from.Node, name
	}
	return hop
}
