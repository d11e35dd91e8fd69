package funcs

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// isBlank holds where a value that is no choice is null or the empty string.
func (c *Caller) isBlank(v symbolic.Value) logic.Formula {
	if v.Kind == symbolic.KindString || v.Kind == symbolic.KindUnknown {
		return c.Logic.Or(c.Symbols.IsNull(v), c.Symbols.SameText(symbolic.ScalarText(v), ""))
	}
	return c.Symbols.IsNull(v)
}

func coalesce(c *call) symbolic.Value {
	f := c.NewFailureSet()
	args := make([]symbolic.Item, len(c.args))
	for i, arg := range c.args {
		args[i].Lazy = symbolic.Ready(arg)
	}
	for i, it := range f.OfOneType(args) {
		c.args[i] = c.Unsettle(c.ValueOf(it))
	}
	return f.OrValue(c.firstThat("gets only null or empty values", func(v symbolic.Value) logic.Formula { return c.Logic.Not(c.isBlank(v)) }))
}

func coalesceList(c *call) symbolic.Value {
	f := c.NewFailureSet()
	if c.InTry {
		for _, arg := range c.args {
			inOrder(&f, c.OrDefault(arg, func() symbolic.Value { return c.ListOf() }))
		}
	}
	return f.OrValue(c.firstThat("gets only empty lists", func(v symbolic.Value) logic.Formula {
		some := logic.Never
		if v.Kind == symbolic.KindList || v.Kind == symbolic.KindUnknown {
			for _, it := range c.ItemsOf(logic.Always, v) {
				some = c.Logic.Or(some, c.Presence(it))
			}
		}
		return some
	}))
}

// firstThat is the first argument that passes a test.
func (c *call) firstThat(otherwise string, passes func(symbolic.Value) logic.Formula) symbolic.Value {
	f := c.NewFailureSet()
	result := symbolic.NewChooser(c.Context)
	undecided := logic.Always
	var skipped *symbolic.Trail
	for _, arg := range c.args {
		for _, o := range f.Succeeding(logic.Always, arg) {
			if o.When = c.Logic.And(undecided, o.When); o.When == logic.Never {
				continue
			}
			here := c.Logic.And(o.When, passes(o.Value))
			result.Add(here, o.Value)
			undecided, skipped = c.Logic.Without(undecided, here), symbolic.DefaultMark(skipped, o.Value.Trail)
		}
	}
	if undecided != logic.Never {
		result.Add(undecided, c.invalid(otherwise).WithMarks(skipped))
	}
	return f.OrValue(result.Value())
}

func allTrue(c *call) symbolic.Value { return c.quantify(false) }
func anyTrue(c *call) symbolic.Value { return c.quantify(true) }

// quantify looks for an element that is true, or for one that is not.
func (c *call) quantify(sought bool) symbolic.Value {
	f := c.NewFailureSet()
	found := logic.Never
	for _, it := range f.Elements(c.args[0]) {
		for _, o := range f.Succeeding(it.When, c.ToBool(c.ValueOf(it))) {
			hit := c.Equal(o.Value, c.Bool(true))
			if !sought {
				hit = c.Logic.Not(hit)
			}
			found = c.Logic.Or(found, c.Presence(symbolic.Item{When: c.Logic.And(o.When, hit), Many: it.Many}))
		}
	}
	if !sought {
		found = c.Logic.Not(found)
	}
	return f.OrValue(c.BoolWhere(found))
}

// among holds where v equals one of items.
func (c *Caller) among(items []symbolic.Item, v symbolic.Value, same func(a, b symbolic.Value) logic.Formula) logic.Formula {
	found := logic.Never
	for _, it := range items {
		if found == logic.Always {
			break
		}
		here := logic.Never
		for _, o := range c.Branches(c.Force(it.Lazy)) {
			here = c.Logic.Or(here, c.Logic.And(o.When, same(o.Value, v)))
		}
		it.When = c.Logic.And(it.When, here)
		found = c.Logic.Or(found, c.Presence(it))
	}
	return found
}

func contains(c *call) symbolic.Value {
	f := c.NewFailureSet()
	items := f.Elements(c.args[0])
	found := c.Map(c.args[1], func(v symbolic.Value) symbolic.Value { return c.BoolWhere(c.among(items, v, c.Identical)) })
	if c.InTry {
		// Whether null may be sought depends on Terraform's version.
		f.Add(c.Logic.And(c.Equal(c.args[1], c.Null()), c.Symbols.Atom("contains rejects null")), c.invalid("gets null"))
	}
	return f.OrValue(found)
}

func indexOf(c *call) symbolic.Value {
	return c.MapCombinations(c.args, func(args []symbolic.Value) symbolic.Value {
		list := args[0]
		if list.Kind != symbolic.KindUnknown && (list.Kind != symbolic.KindList || list.Flavor == symbolic.FlavorSet) {
			return c.invalid("needs a list")
		}
		if !list.Listable() {
			return c.unknown(args...)
		}
		result := symbolic.NewChooser(c.Context)
		undecided := logic.Always
		for i := 0; i < len(list.Items) && undecided != logic.Never && !result.Full; i++ {
			here := c.Logic.And(undecided, c.among(list.Items[i:i+1], args[1], c.Identical))
			result.Add(here, c.Int(i))
			undecided = c.Logic.Without(undecided, here)
		}
		if undecided != logic.Never {
			result.Add(undecided, c.invalid("does not find the value"))
		}
		return result.Value()
	})
}
