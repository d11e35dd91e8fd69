package hclscan

import (
	"context"
	"encoding/json"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Host supplies what only a provider, a plan or a state can know.
type Host interface {
	// Attribute returns what an attribute of r holds after apply. If it returns
	// false, the attribute echoes the argument of that name, or is unknown.
	Attribute(r *Resource, name string) (Value, bool)
}

// Options configure one evaluation of a root.
type Options struct {
	Host Host
	// Spell may be nil.
	Spell Speller
	// Lacks, if set, reports whether a resource certainly has no attribute of a name.
	Lacks func(r *Resource, name string) bool
	// Variables are a plan's values, which win over those of files and flags.
	Variables map[string]json.RawMessage
	// Setting wins over all other values.
	Setting Setting
	// Free, if set, says what becomes of each root variable that has a value.
	// Making them unknown reaches the paths that their values switch off.
	Free func(value Alternative) Freedom
	// Flip lists switches that get the opposite of their value.
	Flip []CallSwitch
	// FindReaders keeps the records that HasOtherReaders needs. With Free, it also
	// lets the defaults of the user's modules be anything.
	FindReaders bool
	// Steps, if set, lowers the limit on the work that the evaluation may do. It
	// also makes a costly expression end the evaluation, not become unknown.
	Steps int
}

// Freedom says whether a root variable keeps its value, or is evaluated as if it had none.
type Freedom int

const (
	// Kept leaves the value as it is.
	Kept Freedom = iota
	// Freed puts an unknown in its place.
	Freed
	// KeptOrFreed makes alternatives of the two.
	KeptOrFreed
)

// Evaluation computes a root's values on demand, each at most once. Its methods,
// and those of the values, fields and resources that it returns, may be called
// only while [Root.Evaluate] runs, unless they say otherwise.
type Evaluation struct {
	root    *configs.Root
	options Options
	top     *instance

	meter     *budget.Meter
	values    *symbolic.Context
	symbols   *symbolic.Symbols
	logic     *logic.Table
	library   *funcs.Library
	functions *funcs.Caller
	// readers is nil without Options.FindReaders.
	readers   *readerFinder
	variables *rootVariables
}

// Evaluate calls use with a fresh evaluation, and returns the limits and cycles
// that it ran into. If the root could not be loaded, use is not called. If ctx
// ends or the work passes its limit, use is abandoned where it stands, and
// complete is false.
func (r *Root) Evaluate(ctx context.Context, options Options, use func(*Evaluation)) (problems []finding.Problem, complete bool) {
	if r.config.Load(); r.config.Broken {
		return nil, false
	}
	// A search for readers proves nothing unless it sees everything.
	meter := budget.NewMeter(ctx, r.config.Name(), budget.Limits{Steps: options.Steps, AllOrNothing: options.Steps != 0 || options.FindReaders})
	values, library := symbolic.NewContext(meter), r.workspace.library
	e := &Evaluation{
		root: r.config, options: options, meter: meter, values: values, symbols: values.Symbols, logic: values.Logic,
		library: library, functions: library.NewCaller(values, r.config),
	}
	e.functions.Spell, e.variables = e.spell, newRootVariables(e)
	if options.FindReaders {
		e.readers = newReaderFinder(e)
	}
	e.top = e.newInstance(r.config.Tree, nil, repetition{})
	// Conditions outlive the evaluation, and must not end the work of whoever holds them then.
	defer func() { e.logic.OnWork = nil }()
	return meter.Run(func() { use(e) })
}

// Steps is the work done so far, in the unit of Options.Steps.
func (e *Evaluation) Steps() int { return e.meter.Steps() }

// TooCostly lists the expressions that passed the limit on steps, and were taken
// to be [Evaluation.Uncomputed]. Each Reason is that of the value in its place.
func (e *Evaluation) TooCostly() []finding.Unchecked { return e.meter.TooCostly() }
