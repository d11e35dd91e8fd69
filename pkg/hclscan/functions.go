package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// function is one of Terraform's functions.
type function struct {
	least, most int
	run         func(c *call) Value
}

const unbounded = 1 << 30

// call is one evaluation of a function.
type call struct {
	*Evaluation
	expr  *hclsyntax.FunctionCallExpr
	scope *scope
	args  []Value
}

// functions lists what is implemented. Any other function yields an unknown.
func functions() map[string]function {
	return map[string]function{
		"abs":             {1, 1, viaCty(stdlib.AbsoluteFunc)},
		"abspath":         {1, 1, onText((*call).absolutePath)},
		"alltrue":         {1, 1, (*call).allTrue},
		"anytrue":         {1, 1, (*call).anyTrue},
		"can":             {1, 1, (*call).can},
		"ceil":            {1, 1, viaCty(stdlib.CeilFunc)},
		"chomp":           {1, 1, onText(trimming("\r\n", false))},
		"coalesce":        {1, unbounded, (*call).coalesce},
		"coalescelist":    {1, unbounded, (*call).coalesceList},
		"compact":         {1, 1, (*call).compact},
		"concat":          {1, unbounded, (*call).concat},
		"contains":        {2, 2, (*call).contains},
		"distinct":        {1, 1, (*call).distinct},
		"element":         {2, 2, perAlternative((*call).wrappedElement)},
		"endswith":        {2, 2, onText((*call).endsWith)},
		"file":            {1, 1, onText((*call).file)},
		"flatten":         {1, 1, (*call).flatten},
		"floor":           {1, 1, viaCty(stdlib.FloorFunc)},
		"format":          {1, unbounded, perAlternative((*call).format)},
		"index":           {2, 2, (*call).indexOf},
		"join":            {2, unbounded, (*call).joinLists},
		"jsondecode":      {1, 1, perAlternative((*call).jsonDecode)},
		"jsonencode":      {1, 1, perAlternative((*call).jsonEncode)},
		"keys":            {1, 1, (*call).keys},
		"length":          {1, 1, perAlternative((*call).lengthOf)},
		"lookup":          {2, 3, (*call).lookupKey},
		"lower":           {1, 1, onText((*call).lower)},
		"max":             {1, unbounded, viaCty(stdlib.MaxFunc)},
		"merge":           {0, unbounded, (*call).merge},
		"min":             {1, unbounded, viaCty(stdlib.MinFunc)},
		"nonsensitive":    {1, 1, func(c *call) Value { return c.args[0] }},
		"one":             {1, 1, perAlternative((*call).one)},
		"range":           {1, 3, viaCty(stdlib.RangeFunc)},
		"regex":           {2, 2, onText((*call).regex)},
		"regexall":        {2, 2, onText((*call).regexAll)},
		"replace":         {3, 3, onText((*call).replace)},
		"reverse":         {1, 1, (*call).reverse},
		"sensitive":       {1, 1, func(c *call) Value { return c.args[0].Secret() }},
		"setintersection": {1, unbounded, func(c *call) Value { return c.filterSet(true) }},
		"setproduct":      {2, unbounded, perAlternative((*call).setProduct)},
		"setsubtract":     {2, 2, func(c *call) Value { return c.filterSet(false) }},
		"setunion":        {1, unbounded, (*call).setUnion},
		"slice":           {3, 3, perAlternative((*call).slice)},
		"sort":            {1, 1, (*call).sort},
		"split":           {2, 2, onText((*call).split)},
		"startswith":      {2, 2, onText((*call).startsWith)},
		"strcontains":     {2, 2, onText((*call).containsText)},
		"substr":          {3, 3, perAlternative((*call).substring)},
		"sum":             {1, 1, perAlternative((*call).sum)},
		"title":           {1, 1, viaCty(stdlib.TitleFunc)},
		"tobool":          {1, 1, converting(typeBool)},
		"tolist":          {1, 1, converting(typeList)},
		"tomap":           {1, 1, converting(typeMap)},
		"tonumber":        {1, 1, converting(typeNumber)},
		"toset":           {1, 1, converting(typeSet)},
		"tostring":        {1, 1, converting(typeString)},
		"trim":            {2, 2, onText((*call).trim)},
		"trimprefix":      {2, 2, onText((*call).trimPrefix)},
		"trimspace":       {1, 1, onText(trimming(whiteSpace, true))},
		"trimsuffix":      {2, 2, onText((*call).trimSuffix)},
		"try":             {1, unbounded, (*call).try},
		"upper":           {1, 1, viaCty(stdlib.UpperFunc)},
		"urlencode":       {1, 1, onText((*call).urlEncode)},
		"values":          {1, 1, (*call).values},
		"zipmap":          {2, 2, perAlternative((*call).zipMap)},
	}
}

func (e *Evaluation) callFunction(x *hclsyntax.FunctionCallExpr, s *scope) Value {
	c := call{Evaluation: e, expr: x, scope: s}
	name := c.name()
	f, implemented := e.root.workspace.functions[name]
	run := func() Value {
		if count := len(c.args); count < f.least || count > f.most {
			return e.fail(name + "() gets the wrong number of arguments")
		}
		return f.run(&c)
	}
	c.args = make([]Value, len(x.Args))
	// These two evaluate their own arguments.
	if (name == "try" || name == "can") && !x.ExpandFinal {
		return run()
	}
	for i, arg := range x.Args {
		c.args[i] = e.eval(arg, s)
	}
	if !implemented || name == "try" || name == "can" {
		return c.unimplemented()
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

func (c *call) unimplemented() Value {
	result := c.Uncomputed(c.where() + c.expr.Name + "() is not evaluated")
	result.symbol.mayVary = true
	for _, arg := range c.args {
		result = result.with(blend(result.trail, arg.trail))
	}
	return c.mayFail(result.then(c.hop(hopCut)))
}

func (c *call) hop(kind hopKind) trail { return c.scope.hop(kind, c.expr) }

// unknown is the result when the arguments do not decide it.
func (c *call) unknown(args ...Value) Value {
	name := c.name()
	result := c.opaque(name, args...)
	switch name {
	case "abspath", "chomp", "file", "format", "join", "replace", "substr", "title", "trim", "trimprefix", "trimspace", "trimsuffix", "upper":
		result = result.ofType(typeString)
	case "abs", "ceil", "floor", "index", "max", "min", "sum":
		result = result.ofType(typeNumber)
	case "coalesce", "coalescelist", "range", "regex", "regexall", "setintersection", "setproduct", "setunion", "slice", "zipmap":
		result.symbol.notNull = true
	}
	return c.mayFail(result.then(c.hop(hopCut)))
}

func (c *call) name() string { return strings.TrimPrefix(c.expr.Name, "core::") }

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

func converting(kind typeKind) func(*call) Value {
	t := &typeSpec{kind: kind, element: &typeSpec{}}
	return func(c *call) Value {
		return c.each(c.args[0], func(v Value) Value {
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
}
