package budget

import "github.com/hashicorp/hcl/v2/hclsyntax"

// ledger counts an evaluation's steps. Steps spent on an expression are drawn from a shared reserve, and
// all others count against limit. One expression may draw no more than is left in the reserve, so that a
// costly one cannot starve the rest, and many cannot add up without end.
type ledger struct {
	steps int
	// limit bounds the steps that the reserve does not cover.
	limit          int
	reserve, drawn int
	// spentOn sums each expression's steps over all instances.
	spentOn map[hclsyntax.Expression]int
	task    task
}

// task is the computation that pays for the steps being taken.
type task struct {
	// expr is nil for work that may not be abandoned.
	expr hclsyntax.Expression
	// Steps are pending until there are enough to be worth booking.
	booked, pending int
}

// spend counts steps, and reports whether it is time to book them.
func (l *ledger) spend(steps int) bool {
	const batch = 64
	l.steps += steps
	l.task.pending += steps
	return l.task.pending > batch
}

func (l *ledger) book() {
	l.draw(l.task.pending)
	l.task.booked, l.task.pending = l.task.booked+l.task.pending, 0
}

// draw takes steps from the reserve on behalf of the task's expression.
func (l *ledger) draw(steps int) {
	if l.task.expr != nil {
		l.spentOn[l.task.expr] += steps
		l.drawn = min(l.drawn+steps, l.reserve)
	}
}

// begin starts a task inside the current one, which it returns for end to resume.
func (l *ledger) begin(expr hclsyntax.Expression) (outer task) {
	if l.reserve == 0 {
		expr = nil
	}
	outer, l.task = l.task, task{expr: expr}
	return outer
}

// end leaves the pending steps to the outer task, so that many cheap tasks do not go unpaid.
func (l *ledger) end(outer task) {
	outer.pending += l.task.pending
	l.task = outer
}

func (l *ledger) rootIsOver() bool { return l.steps-l.drawn > l.limit }

func (l *ledger) taskIsOver() bool {
	return l.task.expr != nil && (l.task.booked > maxValueSteps || l.hasHadItsShare(l.task.expr))
}

func (l *ledger) hasHadItsShare(expr hclsyntax.Expression) bool {
	return l.spentOn[expr] > max(l.reserve-l.drawn, assuredSteps)
}
