package funcs

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// call is one evaluation of a function.
type call struct {
	*Caller
	function function
	expr     *hclsyntax.FunctionCallExpr
	scope    Scope
	args     []symbolic.Value
}

// Call evaluates a call and its arguments.
func (caller *Caller) Call(x *hclsyntax.FunctionCallExpr, s Scope) symbolic.Value {
	c := call{Caller: caller, expr: x, scope: s}
	name := c.name()
	f, implemented := c.library.table[name]
	c.function = f
	run := func() symbolic.Value {
		if count := len(c.args); count < f.least || count > f.most {
			return c.Fail(name + "() gets the wrong number of arguments")
		}
		return f.run(&c)
	}
	c.args = make([]symbolic.Value, len(x.Args))
	if f.has(evaluatesArguments) && !x.ExpandFinal {
		return run()
	}
	for i, arg := range x.Args {
		c.args[i] = s.Eval(arg)
	}
	if !implemented || f.has(evaluatesArguments) {
		return c.uncomputed("is not evaluated")
	}
	if !x.ExpandFinal {
		return run()
	}
	fixed := c.args[: len(c.args)-1 : len(c.args)-1]
	return c.Map(c.args[len(fixed)], func(list symbolic.Value) symbolic.Value {
		if list.Kind != symbolic.KindList && list.Kind != symbolic.KindUnknown {
			return c.Fail("only a list can be expanded into arguments")
		}
		c.args = fixed
		if !list.Listable() {
			return c.expandUncertainList(name, list)
		}
		for _, it := range c.ItemsOf(logic.Always, list) {
			c.args = append(c.args, c.ValueOf(it))
		}
		return run()
	})
}

// uncomputed is the result of a call that is beyond the evaluator.
func (c *call) uncomputed(why string) symbolic.Value {
	reason := c.Where() + c.expr.Name + "() " + why
	if len(c.args) == 0 {
		// Such a function, uuid for one, may differ from call to call.
		return c.MayFail(c.Symbols.Uncomputed(reason).WithHop(c.hop(symbolic.HopCut)))
	}
	result := c.Symbols.UnknownResult(reason, c.args...)
	result.Symbol.Reason, result.Symbol.Uncomputed = reason, reason
	return c.MayFail(result.WithHop(c.hop(symbolic.HopCut)))
}

func (c *call) hop(kind symbolic.HopKind) symbolic.Trail { return c.scope.Hop(kind, c.expr) }

// unknown is the result when the arguments do not decide it.
func (c *call) unknown(args ...symbolic.Value) symbolic.Value {
	result := c.Symbols.UnknownResult(c.name(), args...)
	switch {
	case c.function.has(givesText):
		result = result.OfType(configs.TypeString)
	case c.function.has(givesNumber):
		result = result.OfType(configs.TypeNumber)
	case c.function.has(neverNull):
		result.Symbol.NotNull = true
	}
	return c.MayFail(result.WithHop(c.hop(symbolic.HopCut)))
}

func (c *call) name() string { return strings.TrimPrefix(c.expr.Name, "core::") }

func unchanged(c *call) symbolic.Value { return c.args[0] }

// textArgument is an argument as a string or an unknown.
func (c *call) textArgument(position int) symbolic.Value {
	return c.Map(c.ToString(c.args[position]), func(v symbolic.Value) symbolic.Value {
		if v.Kind == symbolic.KindNull {
			return c.invalid("gets null")
		}
		return v
	})
}

// invalid is the failure of a call that Terraform would reject. The problem follows the function's name.
func (c *call) invalid(problem string) symbolic.Value {
	failure := c.Fail(c.expr.Name + "() " + problem)
	for _, arg := range c.args {
		failure = failure.WithMarks(arg.Trail)
	}
	return failure
}

// perAlternative calls run once for each combination of the arguments' alternatives, so that run never
// sees a choice or a failure.
func perAlternative(run func(c *call, args []symbolic.Value) symbolic.Value) func(*call) symbolic.Value {
	return func(c *call) symbolic.Value {
		return c.MapCombinations(c.args, func(args []symbolic.Value) symbolic.Value { return run(c, args) })
	}
}

// onText is perAlternative with each argument converted to a string. Null fails, so run sees only strings
// and unknowns.
func onText(run func(c *call, args []symbolic.Value) symbolic.Value) func(*call) symbolic.Value {
	return func(c *call) symbolic.Value {
		texts := make([]symbolic.Value, len(c.args))
		for i, arg := range c.args {
			texts[i] = c.ToString(arg)
		}
		return c.MapCombinations(texts, func(args []symbolic.Value) symbolic.Value {
			f := c.NewFailureSet()
			for _, arg := range args {
				if arg.Kind == symbolic.KindNull {
					return c.invalid("gets null").WithMarks(arg.Trail)
				}
				f.UnlessNull(symbolic.Option{When: logic.Always, Value: arg})
			}
			return f.OrValue(run(c, args))
		})
	}
}

// lookingInto is onText for a function that may cut or test an identifier in the argument at position. If
// that argument is unknown, Caller.Spell may put a text in its place.
func lookingInto(position int, run func(c *call, args []symbolic.Value) symbolic.Value) func(*call) symbolic.Value {
	return onText(func(c *call, args []symbolic.Value) symbolic.Value {
		// Identifiers are split at colons. Any other separator means that the text is a list.
		isList := c.name() == "split" && !strings.Contains(args[0].Text, ":")
		if c.Spell == nil || isList || args[position].Kind != symbolic.KindUnknown {
			return run(c, args)
		}
		return c.Map(c.Spell(args[position]), func(text symbolic.Value) symbolic.Value {
			spelled := slices.Clone(args)
			spelled[position] = text
			return run(c, spelled)
		})
	})
}
