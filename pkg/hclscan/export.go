package hclscan

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Exported is a value as plain data. It outlives its evaluation, and another
// root's evaluation can import it. Conditions cannot cross in this way, so a
// value with several alternatives, null aside, is exported as Unknown.
type Exported struct {
	// Kind is never Failure.
	Kind Kind
	// Text may hold the exporting evaluation's tokens. An Unknown may have none.
	Text string
	// Reason says why an Unknown is not known.
	Reason string
	// Entries are those of a map or an object, and are nil for a list.
	Entries  map[string]Exported
	Elements []Exported
	// Open marks an object that has more attributes than its Entries.
	Open bool

	// scalar is set for a bool or a number.
	scalar            cty.Value
	secret, mayBeNull bool
	defaulted         *configs.Variable
	steps             []finding.Step
}

// maxExportedValues bounds the parts of one output. The rest are unknown.
const maxExportedValues = 10_000

// exporter exports one value.
type exporter struct {
	e *Evaluation
	// attributesOf names what to keep of a whole resource. It may be nil.
	attributesOf func(*Resource) []string
	left         int
}

// Export makes plain data of a value. A whole resource keeps no attributes.
func (e *Evaluation) Export(v Value) Exported {
	return (&exporter{e: e, left: maxExportedValues}).export(v.inner)
}

// ExportOutputs makes one object of the root's outputs. Of a whole resource it
// keeps the attributes that attributesOf names.
func (e *Evaluation) ExportOutputs(attributesOf func(*Resource) []string) Exported {
	outputs := Exported{Kind: Collection, Entries: map[string]Exported{}}
	for _, b := range e.top.call.Module.Outputs {
		x := exporter{e: e, attributesOf: attributesOf, left: maxExportedValues}
		outputs.Entries[b.Name] = symbolic.AsTask(e.values, b.Argument("value"), func() Exported { return x.export(e.output(b, e.top)) }, x.export)
	}
	return outputs
}

// ExportBackend makes an object of the root's backend or cloud block, in the
// shape that JSON gives it: {backend = {s3 = {…}}}. It is Null if there is none.
func (e *Evaluation) ExportBackend() Exported {
	if body := e.top.call.Module.Backend; body != nil {
		return e.exportBody(body)
	}
	return Exported{}
}

func (e *Evaluation) exportBody(body *hclsyntax.Body) Exported {
	object := Exported{Kind: Collection, Entries: map[string]Exported{}}
	for name, attribute := range body.Attributes {
		object.Entries[name] = e.Export(Value{e.bounded(attribute.Expr, &e.top.scope)})
	}
	for _, b := range body.Blocks {
		inner := e.exportBody(b.Body)
		if len(b.Labels) > 0 {
			inner = Exported{Kind: Collection, Entries: map[string]Exported{b.Labels[0]: inner}}
		}
		object.Entries[b.Type] = inner
	}
	return object
}

func (x *exporter) export(v symbolic.Value) Exported {
	if x.left--; x.left < 0 {
		return Exported{Kind: Unknown, Reason: "the value is too large to be passed to another root"}
	}
	var given []Alternative
	var null *Alternative
	reason := "the value cannot be computed"
	for _, a := range x.e.alternatives(logic.Always, v) {
		switch a.Kind {
		case Null:
			null = &a
		case Failure:
			reason = a.Reason
		default:
			given = append(given, a)
		}
	}
	switch {
	case len(given) == 1:
		exported := x.exportAlternative(given[0])
		exported.mayBeNull = null != nil
		return exported
	case len(given) > 1:
		return Exported{Kind: Unknown, Reason: "the value depends on something that is not known"}
	case null != nil:
		return x.exportAlternative(*null)
	}
	return Exported{Kind: Unknown, Reason: reason}
}

func (x *exporter) exportAlternative(a Alternative) Exported {
	v := a.value
	exported := Exported{Kind: a.Kind, Text: a.Text, Reason: a.Reason, secret: a.Secret}
	if v.Trail != nil {
		exported.defaulted = v.Trail.Defaulted
	}
	switch {
	case v.Kind == symbolic.KindBool || v.Kind == symbolic.KindNumber:
		exported.scalar, _ = x.e.values.ToCty(v)
	case a.Kind == Null || a.Kind == Text:
		exported.steps = a.Trace().Steps()
	case v.Opaque != nil:
		exported.Entries, exported.Open = map[string]Exported{}, true
		if x.attributesOf != nil {
			for _, name := range x.attributesOf(resourceOf(v.Node)) {
				exported.Entries[name] = x.export(x.e.values.Attribute(v, name))
			}
		}
	case a.Kind == Collection:
		return x.exportItems(exported, v)
	}
	return exported
}

func (x *exporter) exportItems(exported Exported, v symbolic.Value) Exported {
	if v.Kind == symbolic.KindMap {
		exported.Entries = map[string]Exported{}
	} else if !v.Exact {
		return Exported{Kind: Unknown, Reason: "the list's length or order is not known"}
	}
	x.e.meter.Descend()
	for _, it := range x.e.values.ItemsOf(logic.Always, v) {
		switch {
		case v.Kind == symbolic.KindList:
			exported.Elements = append(exported.Elements, x.export(x.e.values.ValueOf(it)))
		case it.When == logic.Always && IsLiteral(it.Key):
			// A lookup allows for entries whose keys are not known, and may be this one.
			exported.Entries[it.Key] = x.export(x.e.values.Attribute(v, it.Key))
		default:
			exported.Open = true
		}
	}
	x.e.meter.Ascend()
	return exported
}

// Texts yields each text in the value, at any depth.
func (x Exported) Texts(yield func(string) bool) { x.eachText(yield) }

func (x Exported) eachText(yield func(string) bool) bool {
	for _, element := range x.Elements {
		if !element.eachText(yield) {
			return false
		}
	}
	for _, entry := range x.Entries {
		if !entry.eachText(yield) {
			return false
		}
	}
	return x.Text == "" || yield(x.Text)
}
