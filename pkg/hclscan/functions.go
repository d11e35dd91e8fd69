package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// call is one evaluation of a function.
type call struct {
	*Evaluation
	function function
	expr     *hclsyntax.FunctionCallExpr
	scope    *scope
	args     []Value
}

func (e *Evaluation) callFunction(x *hclsyntax.FunctionCallExpr, s *scope) Value {
	c := call{Evaluation: e, expr: x, scope: s}
	name := c.name()
	f, implemented := e.root.workspace.functions[name]
	c.function = f
	run := func() Value {
		if count := len(c.args); count < f.least || count > f.most {
			return e.fail(name + "() gets the wrong number of arguments")
		}
		return f.run(&c)
	}
	c.args = make([]Value, len(x.Args))
	if f.has(evaluatesArguments) && !x.ExpandFinal {
		return run()
	}
	for i, arg := range x.Args {
		c.args[i] = e.eval(arg, s)
	}
	if !implemented || f.has(evaluatesArguments) {
		return c.uncomputed("is not evaluated")
	}
	if !x.ExpandFinal {
		return run()
	}
	fixed := c.args[: len(c.args)-1 : len(c.args)-1]
	return e.each(c.args[len(fixed)], func(list Value) Value {
		if list.kind != kindList && list.kind != kindUnknown {
			return e.fail("only a list can be expanded into arguments")
		}
		c.args = fixed
		if !list.listable() {
			return c.expandDoubtful(name, list)
		}
		for _, it := range e.itemsOf(always, list) {
			c.args = append(c.args, e.valueOf(it))
		}
		return run()
	})
}

// uncomputed is the result of a call that is beyond the evaluator.
func (c *call) uncomputed(why string) Value {
	reason := c.where() + c.expr.Name + "() " + why
	if len(c.args) == 0 {
		// Such a function, uuid for one, may differ from call to call.
		return c.mayFail(c.Uncomputed(reason).then(c.hop(hopCut)))
	}
	result := c.opaque(reason, c.args...)
	result.symbol.reason, result.symbol.uncomputed = reason, reason
	return c.mayFail(result.then(c.hop(hopCut)))
}

func (c *call) hop(kind hopKind) trail { return c.scope.hop(kind, c.expr) }

// unknown is the result when the arguments do not decide it.
func (c *call) unknown(args ...Value) Value {
	result := c.opaque(c.name(), args...)
	switch {
	case c.function.has(givesText):
		result = result.ofType(typeString)
	case c.function.has(givesNumber):
		result = result.ofType(typeNumber)
	case c.function.has(neverNull):
		result.symbol.notNull = true
	}
	return c.mayFail(result.then(c.hop(hopCut)))
}

func (c *call) name() string { return strings.TrimPrefix(c.expr.Name, "core::") }

func (c *call) unchanged() Value { return c.args[0] }

// textArgument is an argument as a string or an unknown.
func (c *call) textArgument(position int) Value {
	return c.each(c.toString(c.args[position]), func(v Value) Value {
		if v.kind == kindNull {
			return c.invalid("gets null")
		}
		return v
	})
}

func (c *call) invalid(problem string) Value {
	failure := c.fail(c.expr.Name + "() " + problem)
	for _, arg := range c.args {
		failure = failure.marked(arg.trail)
	}
	return failure
}

// perAlternative makes a function of one that takes no choices or failures.
func perAlternative(run func(c *call, args []Value) Value) func(*call) Value {
	return func(c *call) Value {
		return c.eachOf(c.args, func(args []Value) Value { return run(c, args) })
	}
}

// onText makes a function of one that takes only strings and unknowns.
func onText(run func(c *call, args []Value) Value) func(*call) Value {
	return func(c *call) Value {
		texts := make([]Value, len(c.args))
		for i, arg := range c.args {
			texts[i] = c.toString(arg)
		}
		return c.eachOf(texts, func(args []Value) Value {
			f := c.newFaults()
			for _, arg := range args {
				if arg.kind == kindNull {
					return c.invalid("gets null").marked(arg.trail)
				}
				f.unlessNull(option{always, arg})
			}
			return f.or(run(c, args))
		})
	}
}

// convertToType is convert, whose second argument is a type as a variable declares it.
func (c *call) convertToType() Value {
	return c.convert(c.eval(c.expr.Args[0], c.scope), parseType(c.expr.Args[1]), c.scope)
}

func converting(kind typeKind) func(*call) Value {
	return func(c *call) Value { return c.convertTo(kind, c.args[0]) }
}

func (c *call) convertTo(kind typeKind, v Value) Value {
	t := &typeSpec{kind: kind, element: &typeSpec{}}
	return c.each(v, func(v Value) Value {
		if from := v.typeKind(); from == typeTuple || from == typeObject {
			// No one type may fit the elements of this unknown.
			return c.each(c.mayFail(v), func(v Value) Value { return c.convert(v, t, c.scope) })
		}
		if v.listable() && !t.isPrimitive() && len(v.items) <= maxCountedItems {
			// Small literals may mix types, and that shows only once computed.
			for _, it := range v.items {
				c.force(it.cell)
			}
		}
		return c.convert(v, t, c.scope)
	})
}
