package hclscan

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Decision is one variable's value that makes a condition hold, whatever the other variables are.
type Decision struct {
	// Made holds where the variable has that value.
	Made Condition
	// NothingElseGiven holds where the other variables that are null or empty stay so.
	NothingElseGiven Condition
}

// Decisions lists the values that decide c, where within holds and no bool has been made null.
func (s *Solver) Decisions(c, within Condition) []Decision {
	table, sensible := s.e.logic, within.formula
	for _, in := range s.allInputs() {
		if in.kind() == configs.TypeBool {
			sensible = table.And(sensible, table.Or(in.isUnchanged(), table.Or(in.is(cty.True), in.is(cty.False))))
		}
	}
	var decisions []Decision
	for _, in := range s.inputsOf(c.formula) {
		values := []logic.Formula{in.isUnchanged()}
		for _, choice := range in.choices() {
			if value := in.isSetTo(choice); value != values[0] {
				values = append(values, value)
			}
		}
		for _, value := range values {
			if made := table.And(sensible, value); made != logic.Never && table.Implies(made, c.formula) {
				decisions = append(decisions, Decision{s.e.condition(made), s.e.condition(table.And(sensible, s.blanksUnchanged(in)))})
			}
		}
	}
	return decisions
}

func (s *Solver) blanksUnchanged(except *input) logic.Formula {
	f := logic.Always
	for _, in := range s.inputs {
		if in != except && in.isBlank() {
			f = s.e.logic.And(f, in.isUnchanged())
		}
	}
	return f
}
