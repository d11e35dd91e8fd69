package hclscan

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Field is a resource's body or something inside it: a nested block, an
// argument, or an entry of an argument's value. Blocks and objects are read alike.
type Field struct {
	resource *Resource
	when     formula
	// A block has a body and a scope; anything else that is written has a value.
	body  *hclsyntax.Body
	scope *scope
	value Value
	// argument and key identify the field among the readers of a value.
	argument hclsyntax.Expression
	key      string
	// planned is what a plan holds at the same place, if anything.
	planned cty.Value
	// plannedTop gives a plan's top-level attributes, on the resource's own body.
	plannedTop func(name string) (cty.Value, bool)
}

// Body is the field that holds all of the resource's arguments.
func (r *Resource) Body() Field {
	return Field{resource: r, when: r.when, body: r.block.body, scope: r.scope}
}

// Planned lets a plan's attributes fill in what is unknown below a resource's body.
func (f Field) Planned(attribute func(name string) (cty.Value, bool)) Field {
	f.plannedTop = attribute
	return f
}

// Exists holds where the resource and the blocks around f do.
func (f Field) Exists() Condition { return f.resource.e.condition(f.when) }

// IsWritten reports whether the configuration has the field at all.
func (f Field) IsWritten() bool { return f.body != nil || f.value.node != nil }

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
		if inner.argument = attribute.Expr; f.body == f.resource.block.body {
			inner.value = f.resource.Argument(name)
		} else {
			inner.value = e.bounded(attribute.Expr, f.scope)
		}
		inner.value = inner.value.then(f.scope.hop(hopArgument, attribute.Expr))
	case f.value.node == nil:
	case f.value.kind == kindFailure:
		inner.value = f.value
	case f.value.kind == kindMap || f.value.kind == kindUnknown:
		if value, has := e.lookup(f.value, name); has != never {
			inner.value = e.either(has, value, e.Null().with(f.value.trail))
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
	if f.value.node != nil && f.value.kind == kindMap && f.value.contents != nil {
		for _, it := range f.resource.e.ordered(f.value) {
			if IsLiteral(it.key) {
				names = append(names, it.key)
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
	i, _ := f.value.find(name)
	history := carry(f.value.items[i].keyTrail, f.value.trail)
	return history != nil && history.secret
}

// Blocks lists the nested blocks of a type, dynamic ones expanded, or the
// objects in the argument of that name. A string is read as JSON.
func (f Field) Blocks(name string) []Field {
	argument := f.Get(name)
	fields := asTask(f.resource.e, argument.argument, argument.objects, func(unknown Value) []Field {
		argument.value = unknown.with(argument.value.trail)
		return argument.objects()
	})
	if f.body != nil {
		for _, b := range f.body.Blocks {
			switch {
			case b.Type == name:
				fields = append(fields, Field{resource: f.resource, when: f.when, body: b.Body, scope: f.scope})
			case blockType(b) == name:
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

func (f Field) objects() []Field {
	if f.value.node == nil {
		return nil
	}
	e := f.resource.e
	var fields []Field
	options := e.branches(f.value)
	for _, o := range options {
		inner := f
		inner.when, inner.value, inner.planned = e.logic.And(f.when, o.when), o.value, cty.NilVal
		switch v := o.value; {
		case inner.when == never || v.kind == kindNull || (v.kind == kindFailure && len(options) > 1):
		case (v.kind == kindString && v.text != "") || v.encodes != nil:
			decoded, ok := e.decodeJSON(v)
			if inner.value = decoded; !ok {
				inner.value = e.opaque("jsondecode", v)
			} else if len(v.parts) > 0 {
				// The fields have the template's operands' histories, and lack what came after it.
				inner.value = decoded.through(v.trail.sinceCut())
			}
			if inner.value.kind != kindString {
				fields = append(fields, inner.objects()...)
			}
		case v.kind == kindList:
			e.descend()
			for _, it := range e.itemsOf(inner.when, v) {
				inner.when, inner.value = it.when, e.valueOf(it)
				fields = append(fields, inner.objects()...)
			}
			e.depth--
		case !v.isScalar():
			fields = append(fields, inner)
		}
	}
	return fields
}

func (f Field) dynamic(b *hclsyntax.Block) []Field {
	e := f.resource.e
	forEach := b.Body.Attributes["for_each"]
	content := slices.IndexFunc(b.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || content < 0 {
		return nil
	}
	iterator := blockType(b)
	if attribute := b.Body.Attributes["iterator"]; attribute != nil {
		iterator = nameOf(attribute.Expr)
	}
	outer := e.at
	if !f.scope.module.call.described {
		e.at = forEach.Expr
	}
	turns := asTask(e, forEach.Expr, func() []turn {
		all := e.repeatOver(e.eval(forEach.Expr, f.scope), f.when)
		e.payForInstances(len(all))
		return all
	}, func(unknown Value) []turn { return e.repeatOver(unknown, f.when) })
	e.at = outer
	var fields []Field
	for _, t := range turns {
		if when := e.logic.And(f.when, t.when); when != never {
			s := f.scope.bind(iterator, ready(e.record(item{key: "key", cell: t.key}, item{key: "value", cell: t.value})))
			s.many = s.many || t.many
			fields = append(fields, Field{resource: f.resource, when: when, body: b.Body.Blocks[content].Body, scope: s})
		}
	}
	return fields
}

// Alternatives lists what the field may hold, where it exists.
func (f Field) Alternatives() []Alternative {
	if f.value.node == nil {
		return nil
	}
	e := f.resource.e
	all := e.alternatives(f.when, f.value)
	if p := f.planned; p != cty.NilVal && p.IsKnown() && !p.IsNull() && p.Type().IsPrimitiveType() {
		if i := slices.IndexFunc(all, func(a Alternative) bool { return a.Kind == Unknown }); i >= 0 && !slices.ContainsFunc(all, func(a Alternative) bool { return a.Kind == Text && !IsLiteral(a.Text) }) {
			all = e.alternatives(f.when, e.Known(p).with(all[i].value.trail).Secret())
		}
	}
	for i := range all {
		all[i].field = &f
	}
	return all
}
