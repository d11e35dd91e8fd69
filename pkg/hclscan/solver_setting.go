package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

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
		if value, given := e.variables.freed[strings.TrimPrefix(s.Label, "var.")]; given && value.IsScalar() {
			text = strings.ReplaceAll(text, s.Token, symbolic.ScalarText(value))
		}
	}
	return text
}
