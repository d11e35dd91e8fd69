package hclscan

import (
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// everything is one unknown object that stands for the resource where its attributes would have to be
// listed, as in a for expression. Without the provider's schema they cannot be.
func (r *Resource) everything() symbolic.Value {
	if r.rest == nil {
		r.rest = r.e.symbols.NewSymbol("the attributes of " + r.Block() + " are known only after apply")
		r.rest.HasAnyAttribute, r.rest.NotNull, r.rest.NotEmpty, r.rest.Summary = true, true, true, r.many
	}
	return r.rest.Value()
}

// describes reports whether the resource certainly has an attribute.
func (r *Resource) describes(name string) bool {
	return r.attribute(name).Kind != symbolic.KindUnknown || r.block.Argument(name) != nil
}

// attribute is what the host says it is, or else the argument of that name, or else unknown.
func (r *Resource) attribute(name string) symbolic.Value {
	e := r.e
	return r.remember(&r.attributes, name, func() symbolic.Value {
		var v symbolic.Value
		known := false
		if e.options.Host != nil && shapematch.IsLiteral(name) {
			var hosted Value
			hosted, known = e.options.Host.Attribute(r, name)
			v = hosted.inner
		}
		if !known {
			// The provider may fill in an argument that is left out.
			v = e.values.OrDefault(r.argument(name), func() symbolic.Value { return r.unknownAttribute(name) })
		}
		return v.WithHop(symbolic.Trail{Hop: symbolic.HopResource, From: &r.node, Name: name})
	})
}

func (r *Resource) unknownAttribute(name string) symbolic.Value {
	when := "only after apply"
	if r.IsData() {
		when = "only once Terraform has read it (pass --plan or --state)"
	}
	// Show the name only if it stands in the source. A computed one may come from a secret.
	subject := "an attribute of " + r.Block()
	if e := r.e; e.meter.At != nil && strings.Contains(e.root.Loader.Text(configs.RangeOf(e.meter.At.Range())), name) {
		subject = r.Block() + "." + name
	}
	s := r.e.symbols.NewSymbol(subject + " is known " + when)
	s.Summary = r.many
	return s.Value()
}

// resourceObject implements [symbolic.Opaque], and so keeps those methods out of the API of Resource.
type resourceObject Resource

func (o *resourceObject) Attribute(name string) symbolic.Value { return (*Resource)(o).attribute(name) }
func (o *resourceObject) Everything() symbolic.Value           { return (*Resource)(o).everything() }
func (o *resourceObject) Describes(name string) bool           { return (*Resource)(o).describes(name) }

func (o *resourceObject) Lacks(name string) bool {
	return o.e.options.Lacks != nil && o.e.options.Lacks((*Resource)(o), name)
}

// resourceOf returns the resource that a node stands for, or nil if it is any other value.
func resourceOf(n *symbolic.Node) *Resource {
	o, _ := n.Opaque.(*resourceObject)
	return (*Resource)(o)
}
