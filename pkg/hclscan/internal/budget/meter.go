package budget

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	// MaxSteps bounds the work on a root that no one expression pays for.
	MaxSteps = 4_000_000
	// maxValueSteps bounds one computation of an expression. All expressions share
	// reserveSteps, and each has assuredSteps whatever the others take.
	maxValueSteps, reserveSteps, assuredSteps = 2_000_000, 8_000_000, 2_000
	// instanceSteps is about what checking one instance of a block takes.
	instanceSteps = 128
	// BytesPerStep is how much text handling counts as one step.
	BytesPerStep = 64
	maxDepth     = 25_000
)

// Limits configure a Meter.
type Limits struct {
	// Steps, if set, lowers the limit on the work.
	Steps int
	// AllOrNothing makes a costly expression end the run, and not just its own task.
	AllOrNothing bool
}

// Meter counts the work of one evaluation, ends work that passes a limit, and
// keeps the problems met on the way. It ends work by a panic that Run and Attempt catch.
type Meter struct {
	// At is the innermost expression being evaluated that the user wrote. Last is the latest one begun.
	At, Last hclsyntax.Expression

	ctx      context.Context
	rootName string
	ledger   ledger
	depth    int
	problems []finding.Problem

	// abandoning is set while a stop is meant for the innermost task alone.
	abandoning    bool
	costlyReasons map[hclsyntax.Expression]string
	tooCostly     []finding.Unchecked
}

// stop is the panic that ends work from any depth.
type stop struct{}

// NewMeter places a problem at rootName if no expression is being evaluated.
func NewMeter(ctx context.Context, rootName string, limits Limits) *Meter {
	l := ledger{limit: min(cmp.Or(limits.Steps, MaxSteps), MaxSteps), spentOn: map[hclsyntax.Expression]int{}}
	if !limits.AllOrNothing {
		l.reserve = reserveSteps
	}
	return &Meter{ctx: ctx, rootName: rootName, ledger: l, costlyReasons: map[hclsyntax.Expression]string{}}
}

// Run calls work, and reports whether it ran to its end.
func (m *Meter) Run(work func()) (problems []finding.Problem, complete bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (stop{}) {
			panic(cause)
		}
		problems = m.problems
	}()
	work()
	return nil, true
}

// Steps is the work done so far.
func (m *Meter) Steps() int { return m.ledger.steps }

// Allow moves the limit, so that so many more steps may be taken.
func (m *Meter) Allow(steps int) { m.ledger.limit = m.ledger.steps - m.ledger.drawn + steps }

// Spend counts work, and ends it if a limit is passed or the context is done.
func (m *Meter) Spend(steps int) {
	if m.ledger.spend(steps) {
		m.checkBudget()
	}
}

func (m *Meter) checkBudget() {
	m.ledger.book()
	switch {
	case m.ctx.Err() != nil:
		panic(stop{})
	case m.ledger.taskIsOver():
		m.abandoning = true
		panic(stop{})
	case m.ledger.rootIsOver():
		m.Report(fmt.Sprintf("evaluation passes the limit of %d steps here: simplify it, or split the root", m.ledger.limit))
		panic(stop{})
	}
}

// PayForInstances charges the current task for the work that its instances will cause.
func (m *Meter) PayForInstances(count int) {
	m.ledger.draw(count * instanceSteps)
	m.checkBudget()
}

// Descend enters one level of recursion, which the caller leaves with Ascend.
func (m *Meter) Descend() {
	m.Spend(1)
	if m.depth++; m.depth > maxDepth {
		m.Report(fmt.Sprintf("evaluation passes the limit of %d nested values and references", maxDepth))
		panic(stop{})
	}
}

// Ascend leaves one level of recursion.
func (m *Meter) Ascend() { m.depth-- }

// Depth counts the levels of recursion that have been entered and not left.
func (m *Meter) Depth() int { return m.depth }

// problem places a message at the expression being evaluated.
func (m *Meter) problem(message string) finding.Problem {
	p := finding.Problem{File: m.rootName, Message: message}
	if at := cmp.Or(m.At, m.Last); at != nil && at.Range().Filename != "" {
		p.File, p.Line = at.Range().Filename, at.Range().Start.Line
	}
	return p
}

// Report records a problem at the expression being evaluated.
func (m *Meter) Report(message string) {
	const enough = 10
	if p := m.problem(message); len(m.problems) < enough && !slices.Contains(m.problems, p) {
		m.problems = append(m.problems, p)
	}
}

// Where starts a message with the place being evaluated.
func (m *Meter) Where() string {
	if m.At == nil || m.At.Range().Filename == "" {
		return ""
	}
	at := m.At.Range()
	return fmt.Sprintf("%s:%d: ", at.Filename, at.Start.Line)
}
