package funcs

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Library is what the evaluations of all roots share. It is safe for concurrent use.
type Library struct {
	table    map[string]function
	searches shapematch.Cache
}

// NewLibrary holds every function that is implemented.
func NewLibrary() *Library { return &Library{table: functions()} }

// Names lists the functions, in order.
func (l *Library) Names() []string { return slices.Sorted(maps.Keys(l.table)) }

// Arity bounds the number of a function's arguments.
func (l *Library) Arity(name string) (least, most int) {
	return l.table[name].least, l.table[name].most
}

// KeepsHistory reports whether a function's result has the trail of each argument that it depends on.
func (l *Library) KeepsHistory(name string) bool { return l.table[name].has(keepsHistory) }

// TakesTextApart reports whether a function looks for the segments of a text.
func (l *Library) TakesTextApart(name string) bool { return l.table[name].has(takesTextApart) }

// Passage says how a function hands on the values in its arguments.
func (l *Library) Passage(name string) Passage { return l.table[name].passage }

// Caller calls functions for one evaluation of a root.
type Caller struct {
	*symbolic.Context
	// Spell may put a text in the place of an unknown that a function looks into.
	Spell   func(symbolic.Value) symbolic.Value
	library *Library
	// root confines the functions that read files.
	root     *configs.Root
	patterns *shapematch.Searcher
}

// NewCaller makes its results in cx.
func (l *Library) NewCaller(cx *symbolic.Context, root *configs.Root) *Caller {
	return &Caller{Context: cx, library: l, root: root, patterns: shapematch.NewSearcher(cx.Meter, &l.searches, cx.Symbols.ShapeOf, symbolic.MaxElements)}
}

// Scope is where a call is written.
type Scope interface {
	symbolic.Scope
	// Hop starts an entry in a trail, for an expression in this scope.
	Hop(kind symbolic.HopKind, expr hclsyntax.Expression) symbolic.Trail
	// Render evaluates a template, in which only the given variables have values.
	Render(template hclsyntax.Expression, variables map[string]symbolic.Value) symbolic.Value
	// TemplateDepth counts the templates that the scope is inside.
	TemplateDepth() int
}
