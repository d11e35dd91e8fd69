package budget

import "github.com/hashicorp/hcl/v2/hclsyntax"

// ledger counts an evaluation's steps. Those that go into an expression come out
// of a reserve, and an expression may take as much of it as it leaves for the
// others. So costly expressions neither starve the rest nor add up without end.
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
func (b *ledger) spend(steps int) bool {
	const batch = 64
	b.steps += steps
	b.task.pending += steps
	return b.task.pending > batch
}

func (b *ledger) book() {
	b.draw(b.task.pending)
	b.task.booked, b.task.pending = b.task.booked+b.task.pending, 0
}

// draw takes steps from the reserve on behalf of the task's expression.
func (b *ledger) draw(steps int) {
	if b.task.expr != nil {
		b.spentOn[b.task.expr] += steps
		b.drawn = min(b.drawn+steps, b.reserve)
	}
}

// begin starts a task inside the current one, which it returns for end to resume.
func (b *ledger) begin(expr hclsyntax.Expression) (outer task) {
	if b.reserve == 0 {
		expr = nil
	}
	outer, b.task = b.task, task{expr: expr}
	return outer
}

// end leaves the pending steps to the outer task, so that many cheap tasks do not go unpaid.
func (b *ledger) end(outer task) {
	outer.pending += b.task.pending
	b.task = outer
}

func (b *ledger) rootIsOver() bool { return b.steps-b.drawn > b.limit }

func (b *ledger) taskIsOver() bool {
	return b.task.expr != nil && (b.task.booked > maxValueSteps || b.hasHadItsShare(b.task.expr))
}

func (b *ledger) hasHadItsShare(expr hclsyntax.Expression) bool {
	return b.spentOn[expr] > max(b.reserve-b.drawn, assuredSteps)
}
