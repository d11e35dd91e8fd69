package hclscan

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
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
	// Variables are a plan's values, which win over all others.
	Variables map[string]json.RawMessage
	// Free, if set, says what becomes of each root variable that has a value.
	// Making them unknown reaches the paths that their values switch off.
	Free func(value Alternative) Freedom
	// FindReaders keeps the records that HasOtherReaders needs. With Free, it also
	// lets the defaults of the user's modules be anything.
	FindReaders bool
	// Steps, if set, lowers the limit on the work that the evaluation may do. It
	// also makes a costly expression end the evaluation, not become unknown.
	Steps int
}

// Freedom is what becomes of a root variable's value.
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
	root    *Root
	options Options
	ctx     context.Context
	top     *instance

	null, yes, no node
	logic         *logic.Table
	symbols       []*symbol
	derived       map[string]*symbol
	identities    map[*node]int
	atoms         map[string]formula
	atomVariables map[logic.Atom][]string
	patterns      map[string]*pattern
	searched      map[string]bool
	readers       readers

	// uncomputedAtoms gives the reason for each atom that tests an uncomputed value.
	uncomputedAtoms map[logic.Atom]string
	doubts          map[*node]doubt

	readGivenValue bool
	// givenValues are those of the variables that have been freed.
	givenValues     map[string]Value
	variableSymbols map[string]*symbol

	// strict is set inside try and can, where failures are observed.
	strict bool
	// at is the innermost expression that the user wrote; last, the latest one begun.
	at, last hclsyntax.Expression
	depth    int
	problems []finding.Problem

	budget budget
	// busy holds the cells being computed, outermost first.
	busy []*cell
	// abandoning is set while a stop is meant for the innermost task alone.
	abandoning    bool
	costlyReasons map[hclsyntax.Expression]string
	tooCostly     []finding.Unchecked
}

// stop ends an evaluation from any depth. It never leaves Evaluate.
type stop struct{}

// Evaluate calls use with a fresh evaluation, and returns the limits and cycles
// that it ran into. If the root could not be loaded, use is not called. If ctx
// ends or the work passes its limit, use is abandoned where it stands, and
// complete is false.
func (r *Root) Evaluate(ctx context.Context, options Options, use func(*Evaluation)) (problems []finding.Problem, complete bool) {
	if r.load(); r.broken {
		return nil, false
	}
	e := &Evaluation{
		root: r, options: options, ctx: ctx, logic: &logic.Table{},
		yes: node{kind: kindBool, truth: true}, no: node{kind: kindBool},
		derived: map[string]*symbol{}, identities: map[*node]int{}, atoms: map[string]formula{},
		atomVariables: map[logic.Atom][]string{}, patterns: map[string]*pattern{}, searched: map[string]bool{},
		budget: newBudget(options), costlyReasons: map[hclsyntax.Expression]string{},
		givenValues: map[string]Value{}, variableSymbols: map[string]*symbol{},
		uncomputedAtoms: map[logic.Atom]string{}, doubts: map[*node]doubt{},
	}
	e.logic.OnWork = func() { e.spend(1) }
	e.top = newInstance(r.tree, nil, repetition{})
	defer func() {
		e.logic.OnWork = nil
		if cause := recover(); cause != nil && cause != (stop{}) {
			panic(cause)
		}
		problems = e.problems
	}()
	use(e)
	return nil, true
}

// descend enters one level of recursion. The caller leaves it with e.depth--.
func (e *Evaluation) descend() {
	e.spend(1)
	if e.depth++; e.depth > maxDepth {
		e.report(fmt.Sprintf("evaluation passes the limit of %d nested values and references", maxDepth))
		panic(stop{})
	}
}

// problem places a message at the expression being evaluated.
func (e *Evaluation) problem(message string) finding.Problem {
	p := finding.Problem{File: e.root.Name(), Message: message}
	if at := cmp.Or(e.at, e.last); at != nil && at.Range().Filename != "" {
		p.File, p.Line = at.Range().Filename, at.Range().Start.Line
	}
	return p
}

func (e *Evaluation) report(message string) {
	const enough = 10
	if p := e.problem(message); len(e.problems) < enough && !slices.Contains(e.problems, p) {
		e.problems = append(e.problems, p)
	}
}

// giveUp reports a problem, and goes on with an unknown in the value's place.
func (e *Evaluation) giveUp(message string) Value {
	e.report(message)
	return e.Uncomputed(e.where() + message)
}

// where starts a message with the place being evaluated.
func (e *Evaluation) where() string {
	if e.at == nil || e.at.Range().Filename == "" {
		return ""
	}
	at := e.at.Range()
	return fmt.Sprintf("%s:%d: ", at.Filename, at.Start.Line)
}
