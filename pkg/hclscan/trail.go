package hclscan

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// trail is a value's history, newest first. Adding to it takes constant time;
// it is spelled out only for the values that reach a consumer.
type trail struct {
	hop hopKind
	// secret marks text that may not be printed.
	secret bool
	// cut marks a value that was computed from a string.
	cut bool
	// viaChoice marks a via that held this very value, not a collection around it.
	viaChoice bool
	// defaulted is the root variable whose default shaped the value.
	defaulted *variable

	before *trail
	// via is the history of the collection or choice that held the value.
	via *trail
	// also is the history of other operands.
	also *trail

	expr   hclsyntax.Expression
	module *instance
	// name is an input's or an attribute's name, or the text that was cut.
	name string
	// from is the object that an attribute was picked from.
	from *node
}

type hopKind uint8

const (
	hopNone hopKind = iota
	hopLiteral
	// hopReference is a name or a traversal; hopIndex, a computed selection.
	hopReference
	hopIndex
	// hopCut computes a value from a string.
	hopCut
	// hopResource is the reading of a resource's attribute.
	hopResource
	// hopInput enters module through a variable; expr is the caller's argument.
	hopInput
	// hopArgument enters a resource.
	hopArgument
	// hopSupplied is a root variable's value from outside any file.
	hopSupplied
)

func (t *trail) inherit(from *trail) *trail {
	if from != nil {
		t.secret = t.secret || from.secret
		t.defaulted = cmp.Or(t.defaulted, from.defaulted)
	}
	return t
}

func (t *trail) wasCut() bool { return t != nil && t.cut }

// sinceCut is the part of a history that follows its latest cut.
func (t *trail) sinceCut() *trail {
	if t == nil || t.hop == hopCut {
		return nil
	}
	later := *t
	later.before, later.also, later.cut = t.before.sinceCut(), nil, false
	return &later
}

// then adds a hop to v's history.
func (v Value) then(hop trail) Value {
	hop.before = v.trail
	hop.cut = hop.hop == hopCut || v.trail.wasCut()
	return Value{v.node, hop.inherit(v.trail)}
}

// carry adds the history of a container to that of something inside it.
func carry(inner, container *trail) *trail {
	if container == nil {
		return inner
	}
	t := &trail{before: inner, via: container, cut: inner.wasCut() || container.cut}
	return t.inherit(inner).inherit(container)
}

// through adds the history of the collection that v is taken from.
func (v Value) through(container *trail) Value { return Value{v.node, carry(v.trail, container)} }

// chosen adds the history of the choice that v is an alternative of.
func (v Value) chosen(choice *trail) Value {
	if choice != nil {
		v = v.through(choice)
		v.trail.viaChoice = true
	}
	return v
}

// blend is the history of a result with two operands. The first is the one shown.
func blend(main, other *trail) *trail {
	if main == nil || other == nil || main == other {
		return cmp.Or(main, other)
	}
	t := &trail{before: main, also: other, cut: main.cut}
	return t.inherit(main).inherit(other)
}

// marked gives v the marks of another history, without its hops.
func (v Value) marked(other *trail) Value {
	if other == nil || (!other.secret && other.defaulted == nil) {
		return v
	}
	if t := v.trail; t != nil && (t.secret || !other.secret) && (t.defaulted != nil || other.defaulted == nil) {
		return v
	}
	return v.then(trail{secret: other.secret, defaulted: other.defaulted})
}

// defaultMark is what a condition passes on to the value it picks: that a
// default had a say.
func defaultMark(a, b *trail) *trail {
	for _, t := range []*trail{a, b} {
		if t != nil && t.defaulted != nil {
			return &trail{defaulted: t.defaulted}
		}
	}
	return nil
}

// Secret marks v as text that is printed only if it is a well-formed identifier.
func (v Value) Secret() Value { return v.then(trail{secret: true}) }
