package hclscan

import (
	"cmp"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func newBudget(options Options) budget {
	b := budget{limit: min(cmp.Or(options.Steps, maxSteps), maxSteps), spentOn: map[hclsyntax.Expression]int{}}
	// A search for readers proves nothing unless it sees everything.
	if options.Steps == 0 && !options.FindReaders {
		b.reserve = reserveSteps
	}
	return b
}

// Steps is the work done so far, in the unit of Options.Steps.
func (e *Evaluation) Steps() int { return e.budget.steps }

// TooCostly lists the expressions that passed the limit on steps, and were taken
// to be [Evaluation.Uncomputed]. Each Reason is that of the value in its place.
func (e *Evaluation) TooCostly() []finding.Unchecked { return e.tooCostly }

func (e *Evaluation) spend(steps int) {
	if e.budget.spend(steps) {
		e.checkBudget()
	}
}

func (e *Evaluation) checkBudget() {
	e.budget.book()
	switch {
	case e.ctx.Err() != nil:
		panic(stop{})
	case e.budget.taskIsOver():
		e.abandoning = true
		panic(stop{})
	case e.budget.rootIsOver():
		e.report(fmt.Sprintf("evaluation passes the limit of %d steps here: simplify it, or split the root", e.budget.limit))
		panic(stop{})
	}
}

// payForInstances charges the current task for the work that its instances will cause.
func (e *Evaluation) payForInstances(count int) {
	e.budget.draw(count * instanceSteps)
	e.checkBudget()
}

// bounded evaluates an expression as a task of its own.
func (e *Evaluation) bounded(expr hclsyntax.Expression, s *scope) Value {
	return asTask(e, expr, func() Value { return e.eval(expr, s) }, itself)
}

func itself(v Value) Value { return v }

// toTheEnd runs work that records things as it goes, and so may not be abandoned
// half done. The tasks that it begins still may.
func (e *Evaluation) toTheEnd(compute func() Value) Value { return asTask(e, nil, compute, itself) }

// asTask charges compute's steps to expr. If they are too many, the result is what
// instead makes of an uncomputed value. compute may be left at any step, so it must
// change nothing but cells and caches.
func asTask[T any](e *Evaluation, expr hclsyntax.Expression, compute func() T, instead func(Value) T) T {
	if e.costlyReasons[expr] == "" || !e.budget.hasHadItsShare(expr) {
		var result T
		if e.attemptTask(expr, func() { result = compute() }) {
			return result
		}
	}
	return instead(e.Uncomputed(e.costlyReasons[expr]))
}

func (e *Evaluation) attemptTask(expr hclsyntax.Expression, compute func()) (finished bool) {
	outer, at, depth, strict, busy := e.budget.begin(expr), e.at, e.depth, e.strict, len(e.busy)
	defer func() {
		if !finished && e.abandoning {
			_ = recover()
			e.noteCostly(expr)
			// Another task may afford what this one had begun.
			for _, c := range e.busy[busy:] {
				c.busy = false
			}
			e.abandoning, e.at, e.depth, e.strict, e.busy = false, at, depth, strict, e.busy[:busy]
		}
		e.budget.end(outer)
	}()
	compute()
	return true
}

func (e *Evaluation) noteCostly(expr hclsyntax.Expression) {
	if e.costlyReasons[expr] != "" {
		return
	}
	p := e.problem(fmt.Sprintf("the value passes the limit of %d evaluation steps: simplify it, or give its variables values", maxValueSteps))
	if e.budget.task.booked <= maxValueSteps {
		p.Message = fmt.Sprintf("the value passes its share of the root's limit of %d evaluation steps: simplify it, or split the root", reserveSteps)
	}
	e.costlyReasons[expr] = fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
	e.tooCostly = append(e.tooCostly, finding.Unchecked{File: p.File, Line: p.Line, Reason: e.costlyReasons[expr]})
}
