package hclscan

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/repeat"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Field is a resource's body or something inside it: a nested block, an
// argument, or an entry of an argument's value. Blocks and objects are read alike.
type Field struct {
	resource *Resource
	when     logic.Formula
	// A block has a body and a scope; anything else that is written has a value.
	body  *hclsyntax.Body
	scope *scope
	value symbolic.Value
	// argument and key identify the field among the readers of a value.
	argument hclsyntax.Expression
	key      string
	// failsAround is set if what fails is the object that should hold the field.
	failsAround bool
	// planned is what a plan holds at the same place, if anything.
	planned cty.Value
	// plannedTop gives a plan's top-level attributes, on the resource's own body.
	plannedTop func(name string) (cty.Value, bool)
}

// Body is the field that holds all of the resource's arguments.
func (r *Resource) Body() Field {
	return Field{resource: r, when: r.when, body: r.block.Body, scope: r.scope}
}

// Planned lets a plan's attributes fill in what is unknown below a resource's body.
func (f Field) Planned(attribute func(name string) (cty.Value, bool)) Field {
	f.plannedTop = attribute
	return f
}

// Exists holds where the resource and the blocks around f do.
func (f Field) Exists() Condition { return f.resource.e.condition(f.when) }

// IsWritten reports whether the configuration has the field at all.
func (f Field) IsWritten() bool { return f.body != nil || f.value.Node != nil }

// Expression is the place of the argument that holds the field. It is zero for a block.
func (f Field) Expression() finding.Range {
	if f.argument == nil {
		return finding.Range{}
	}
	return configs.RangeOf(f.argument.Range())
}

// Get is the argument or entry of that name.
func (f Field) Get(name string) Field {
	e := f.resource.e
	inner := Field{resource: f.resource, when: f.when, argument: f.argument, key: name, planned: f.plannedEntry(name)}
	switch {
	case f.body != nil:
		attribute := f.body.Attributes[name]
		if attribute == nil {
			break
		}
		if inner.argument = attribute.Expr; f.body == f.resource.block.Body {
			inner.value = f.resource.argument(name)
		} else {
			inner.value = e.bounded(attribute.Expr, f.scope)
		}
		inner.value = inner.value.WithHop(f.scope.Hop(symbolic.HopArgument, attribute.Expr))
	case f.value.Node == nil:
	case f.value.Kind == symbolic.KindFailure:
		inner.value, inner.failsAround = f.value, true
	case f.value.Kind == symbolic.KindMap || f.value.Kind == symbolic.KindUnknown:
		if value, has := e.values.Lookup(f.value, name); has != logic.Never {
			inner.value = e.values.Either(has, value, e.values.Null().WithTrail(f.value.Trail))
		}
	}
	return inner
}

func (f Field) plannedEntry(name string) cty.Value {
	if f.plannedTop != nil {
		v, _ := f.plannedTop(name)
		return v
	}
	v := f.planned
	if v == cty.NilVal || !v.IsKnown() || v.IsNull() || !v.Type().IsObjectType() || !v.Type().HasAttribute(name) {
		return cty.NilVal
	}
	return v.GetAttr(name)
}

// Names lists the literal names of the entries in an object.
func (f Field) Names() []string {
	if f.body != nil {
		return slices.Sorted(maps.Keys(f.body.Attributes))
	}
	var names []string
	if f.value.Node != nil && f.value.Kind == symbolic.KindMap && f.value.Contents != nil {
		for _, it := range f.resource.e.values.Ordered(f.value) {
			if shapematch.IsLiteral(it.Key) {
				names = append(names, it.Key)
			}
		}
	}
	return names
}

// IsSecretName reports whether one of Names may not be printed.
func (f Field) IsSecretName(name string) bool {
	if f.body != nil {
		return false
	}
	i, _ := f.value.Find(name)
	history := symbolic.Carry(f.value.Items[i].KeyTrail, f.value.Trail)
	return history != nil && history.Secret
}

// Blocks lists the nested blocks of a type, dynamic ones expanded, or the
// objects in the argument of that name. A string is read as JSON.
func (f Field) Blocks(name string) []Field {
	argument := f.Get(name)
	fields := symbolic.AsTask(f.resource.e.values, argument.argument, argument.objects, func(unknown symbolic.Value) []Field {
		argument.value = unknown.WithTrail(argument.value.Trail)
		return argument.objects()
	})
	if f.body != nil {
		for _, b := range f.body.Blocks {
			switch {
			case b.Type == name:
				fields = append(fields, Field{resource: f.resource, when: f.when, body: b.Body, scope: f.scope})
			case configs.BlockType(b) == name:
				fields = append(fields, f.dynamic(b)...)
			}
		}
	}
	// A plan's blocks can be matched with the written ones only by position.
	planned := f.plannedEntry(name)
	if planned != cty.NilVal && planned.IsKnown() && !planned.IsNull() && len(fields) == 1 {
		if fields[0].planned = planned; planned.Type().IsTupleType() && planned.LengthInt() == 1 {
			fields[0].planned = planned.Index(cty.Zero)
		}
	}
	return fields
}

// objects lists the objects in the field's value. It looks into lists and JSON text.
func (f Field) objects() []Field {
	if f.value.Node == nil {
		return nil
	}
	e := f.resource.e
	var fields []Field
	options := e.values.Branches(f.value)
	for _, o := range options {
		inner := f
		inner.when, inner.value, inner.planned = e.logic.And(f.when, o.When), o.Value, cty.NilVal
		switch v := o.Value; {
		case inner.when == logic.Never || v.Kind == symbolic.KindNull || (v.Kind == symbolic.KindFailure && len(options) > 1):
		case (v.Kind == symbolic.KindString && v.Text != "") || v.Encodes != nil:
			decoded, ok := funcs.DecodeJSON(e.values, v)
			if inner.value = decoded; !ok {
				inner.value = e.symbols.UnknownResult("jsondecode", v)
			} else if len(v.Parts) > 0 {
				// Decoding gave each field the history of its operand in the template. Add the hops since then.
				inner.value = decoded.Through(v.Trail.SinceCut())
			}
			if inner.value.Kind != symbolic.KindString {
				fields = append(fields, inner.objects()...)
			}
		case v.Kind == symbolic.KindList:
			e.meter.Descend()
			for _, it := range e.values.ItemsOf(inner.when, v) {
				inner.when, inner.value = it.When, e.values.ValueOf(it)
				fields = append(fields, inner.objects()...)
			}
			e.meter.Ascend()
		case !v.IsScalar():
			fields = append(fields, inner)
		}
	}
	return fields
}

// dynamic expands a dynamic block to one field for each element of its for_each.
func (f Field) dynamic(b *hclsyntax.Block) []Field {
	e := f.resource.e
	forEach := b.Body.Attributes["for_each"]
	content := slices.IndexFunc(b.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || content < 0 {
		return nil
	}
	iterator, outer := configs.IteratorOf(b), e.meter.At
	if !f.scope.module.call.Described {
		e.meter.At = forEach.Expr
	}
	iterations := symbolic.AsTask(e.values, forEach.Expr, func() []symbolic.Iteration {
		all := repeat.Over(e.values, e.eval(forEach.Expr, f.scope), f.when)
		e.meter.PayForInstances(len(all))
		return all
	}, func(unknown symbolic.Value) []symbolic.Iteration { return repeat.Over(e.values, unknown, f.when) })
	e.meter.At = outer
	var fields []Field
	for _, iteration := range iterations {
		if when := e.logic.And(f.when, iteration.When); when != logic.Never {
			s := f.scope.bind(iterator, symbolic.Ready(repeat.Iterator(e.values, iteration.Key, iteration.Value)))
			s.many = s.many || iteration.Many
			fields = append(fields, Field{resource: f.resource, when: when, body: b.Body.Blocks[content].Body, scope: s})
		}
	}
	return fields
}

// Alternatives lists what the field may hold, where it exists.
func (f Field) Alternatives() []Alternative {
	if f.value.Node == nil {
		return nil
	}
	e := f.resource.e
	all := e.alternatives(f.when, f.value)
	if p := f.planned; p != cty.NilVal && p.IsKnown() && !p.IsNull() && p.Type().IsPrimitiveType() {
		// The plan fills in for an unknown, but not for a text with tokens, which says where it came from.
		if i := slices.IndexFunc(all, func(a Alternative) bool { return a.Kind == Unknown }); i >= 0 && !slices.ContainsFunc(all, func(a Alternative) bool { return a.Kind == Text && !shapematch.IsLiteral(a.Text) }) {
			all = e.alternatives(f.when, e.values.FromCty(p).WithTrail(all[i].value.Trail).Secret())
		}
	}
	for i := range all {
		all[i].field = &f
	}
	return all
}
