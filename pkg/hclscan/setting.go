package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Setting gives root variables other values than they have. A key is a variable's
// name, or the path to one of its attributes, such as kms.enabled. An unknown
// value stands for any that is neither null nor empty.
type Setting map[string]cty.Value

// Paths lists the keys in order.
func (s Setting) Paths() []string { return slices.Sorted(maps.Keys(s)) }

// Without is a copy that leaves one path as it is.
func (s Setting) Without(path string) Setting {
	rest := maps.Clone(s)
	delete(rest, path)
	return rest
}

// With is a copy that sets one more path.
func (s Setting) With(path string, value cty.Value) Setting {
	more := Setting{path: value}
	maps.Copy(more, s)
	return more
}

// Changes reports whether it sets a path, or an attribute inside it.
func (s Setting) Changes(path string) bool {
	return slices.ContainsFunc(s.Paths(), func(set string) bool { return strings.HasPrefix(set+".", path+".") })
}

// anyValue is an unknown that is neither null nor empty, for a variable or one of its attributes.
func (e *Evaluation) anyValue(v *configs.Variable, path string) symbolic.Value {
	s := e.variableSymbol(v)
	s.NotNull, s.NotEmpty = true, true
	if path != v.Name {
		s.Label, s.Type = "var."+path, nil
	}
	return s.Value()
}

// withAttributesSet applies the setting inside the object at a path.
func (e *Evaluation) withAttributesSet(v *configs.Variable, path string, object symbolic.Value) symbolic.Value {
	isInside := func(other string) bool { return strings.HasPrefix(other, path+".") }
	if object.Kind != symbolic.KindMap || !object.Listable() || !slices.ContainsFunc(e.options.Setting.Paths(), isInside) {
		return object
	}
	changed := symbolic.NewMapBuilder(e.values)
	for _, it := range object.Items {
		inner := path + "." + it.Key
		switch set, isSet := e.options.Setting[inner]; {
		case !isSet:
			it.Lazy = symbolic.Ready(e.withAttributesSet(v, inner, e.values.Force(it.Lazy)))
		case set.IsKnown():
			it.Lazy = symbolic.Ready(e.values.FromCty(set))
		default:
			it.Lazy = symbolic.Ready(e.anyValue(v, inner))
		}
		changed.Add(it)
	}
	return changed.Value(object.Flavor).WithTrail(object.Trail)
}

// VariablesRead names the root variables that the evaluation has needed so far.
func (e *Evaluation) VariablesRead() []string {
	var names []string
	for r := range e.top.values {
		if r.Variable != nil {
			names = append(names, r.Variable.Name)
		}
	}
	slices.Sort(names)
	return names
}

// WithGivenValues puts back into a text the values of the root variables that have been freed.
func (e *Evaluation) WithGivenValues(text string) string {
	for _, s := range e.symbols.SymbolsIn(text) {
		if value, given := e.givenValues[strings.TrimPrefix(s.Label, "var.")]; given && value.IsScalar() {
			text = strings.ReplaceAll(text, s.Token, symbolic.ScalarText(value))
		}
	}
	return text
}
