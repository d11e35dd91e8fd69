package funcs

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// attempt evaluates an argument of try or can, and says where it fails. A
// failure that arose elsewhere stops Terraform all the same, so it stays.
func (c *call) attempt(expr hclsyntax.Expression) (options []symbolic.Option, fails logic.Formula, marks *symbolic.Trail) {
	wasInTry := c.InTry
	c.InTry = true
	v := c.scope.Eval(expr)
	c.InTry = wasInTry
	fails = logic.Never
	for _, o := range c.Branches(v) {
		if o.Value.Kind == symbolic.KindFailure && o.Value.Catchable {
			fails, marks = c.Logic.Or(fails, o.When), symbolic.DefaultMark(marks, o.Value.Trail)
		} else {
			options = append(options, o)
		}
	}
	return options, fails, marks
}

func try(c *call) symbolic.Value {
	result := symbolic.NewChooser(c.Context)
	undecided := logic.Always
	var skipped *symbolic.Trail
	for _, expr := range c.expr.Args {
		options, fails, marks := c.attempt(expr)
		for _, o := range options {
			result.Add(c.Logic.And(undecided, o.When), o.Value.WithMarks(skipped))
		}
		skipped = symbolic.DefaultMark(skipped, marks)
		if undecided = c.Logic.And(undecided, fails); undecided == logic.Never {
			return result.Value()
		}
	}
	result.Add(undecided, c.Fail("every argument of try() fails"))
	return result.Value()
}

func can(c *call) symbolic.Value {
	options, fails, marks := c.attempt(c.expr.Args[0])
	if len(options) == 1 && fails == logic.Never && options[0].Value.Kind == symbolic.KindFailure {
		return options[0].Value
	}
	return c.BoolWhere(c.Logic.Not(fails)).WithMarks(marks)
}
