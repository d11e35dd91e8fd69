package hclscan

import "github.com/hashicorp/hcl/v2/hclsyntax"

// attempt evaluates an argument of try or can, and says where it fails. A
// failure that arose elsewhere stops Terraform all the same, so it stays.
func (c *call) attempt(expr hclsyntax.Expression) (options []option, fails formula, marks *trail) {
	strict := c.strict
	c.strict = true
	v := c.eval(expr, c.scope)
	c.strict = strict
	fails = never
	for _, o := range c.branches(v) {
		if o.value.kind == kindFailure && o.value.catchable {
			fails, marks = c.logic.Or(fails, o.when), defaultMark(marks, o.value.trail)
		} else {
			options = append(options, o)
		}
	}
	return options, fails, marks
}

func (c *call) try() Value {
	result := chooser{e: c.Evaluation}
	open := always
	var skipped *trail
	for _, expr := range c.expr.Args {
		options, fails, marks := c.attempt(expr)
		for _, o := range options {
			result.add(c.logic.And(open, o.when), o.value.marked(skipped))
		}
		skipped = defaultMark(skipped, marks)
		if open = c.logic.And(open, fails); open == never {
			return result.value()
		}
	}
	result.add(open, c.fail("every argument of try() fails"))
	return result.value()
}

func (c *call) can() Value {
	options, fails, marks := c.attempt(c.expr.Args[0])
	if len(options) == 1 && fails == never && options[0].value.kind == kindFailure {
		return options[0].value
	}
	return c.holds(c.logic.Not(fails)).marked(marks)
}
