package budget

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Attempt charges the steps of work to expr. If they are too many, it abandons
// the work and says why. Work whose expr is nil is never abandoned alone.
func (m *Meter) Attempt(expr hclsyntax.Expression, work func()) (whyAbandoned string) {
	isHopeless := m.costlyReasons[expr] != "" && m.ledger.hasHadItsShare(expr)
	if !isHopeless && m.runTask(expr, work) {
		return ""
	}
	return m.costlyReasons[expr]
}

// TooCostly lists the expressions whose work was abandoned.
func (m *Meter) TooCostly() []finding.Unchecked { return m.tooCostly }

func (m *Meter) runTask(expr hclsyntax.Expression, work func()) (finished bool) {
	outer, at, depth := m.ledger.begin(expr), m.At, m.depth
	defer func() {
		if !finished && m.abandoning {
			_ = recover()
			m.noteCostly(expr)
			m.abandoning, m.At, m.depth = false, at, depth
		}
		m.ledger.end(outer)
	}()
	work()
	return true
}

func (m *Meter) noteCostly(expr hclsyntax.Expression) {
	if m.costlyReasons[expr] != "" {
		return
	}
	p := m.problem(fmt.Sprintf("the value passes the limit of %d evaluation steps: simplify it, or give its variables values", maxValueSteps))
	if m.ledger.task.booked <= maxValueSteps {
		p.Message = fmt.Sprintf("the value passes its share of the root's limit of %d evaluation steps: simplify it, or split the root", reserveSteps)
	}
	m.costlyReasons[expr] = fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
	m.tooCostly = append(m.tooCostly, finding.Unchecked{File: p.File, Line: p.Line, Reason: m.costlyReasons[expr]})
}
