package symbolic

import (
	"fmt"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Chooser gathers alternatives under conditions that exclude each other.
type Chooser struct {
	cx      *Context
	Options []Option
	// Full is set once there are too many alternatives. The value is then unknown, so callers may stop early.
	Full bool
}

// Add adds v as the alternative that holds where when does.
func (c *Chooser) Add(when logic.Formula, v Value) {
	if when == logic.Never || c.Full {
		return
	}
	if v.Kind == KindChoice {
		for _, o := range v.Options {
			if both := c.cx.Logic.And(when, o.When); both != logic.Never {
				c.Add(both, o.Value.chosen(v.Trail))
			}
		}
		return
	}
	c.cx.Spend(1 + len(c.Options)/16)
	for i := range c.Options {
		if o := &c.Options[i]; interchangeable(o.Value, v) {
			o.When = c.cx.Logic.Or(o.When, when)
			o.Value = o.Value.WithMarks(v.Trail)
			return
		}
	}
	c.Options = append(c.Options, Option{when, v})
	c.Full = len(c.Options) > maxAlternatives
}

// identifierLength is the length from which a string may be a GUID or a CRN. Equal strings that long
// remain separate alternatives, since each has its own place to be fixed.
const identifierLength = 32

// interchangeable reports whether two alternatives can be merged without losing anything that is reported.
func interchangeable(a, b Value) bool {
	if a.Kind != b.Kind {
		return false
	}
	switch a.Kind {
	case KindNull:
		return a.Flavor == b.Flavor
	case KindBool:
		return a.Truth == b.Truth
	case KindNumber:
		return a.Number.Cmp(b.Number) == 0 && a.Number.Signbit() == b.Number.Signbit()
	case KindString:
		return a.Text == b.Text && (len(a.Text) < identifierLength || a.Trail == b.Trail)
	case KindUnknown:
		return a.Symbol == b.Symbol
	case KindFailure:
		return a.Catchable == b.Catchable && a.Trail.wasCut() == b.Trail.wasCut() && a.Absence.isCertain() == b.Absence.isCertain()
	case KindList, KindMap:
		if a.Contents == nil || b.Contents == nil || a.Flavor != b.Flavor {
			return a == b
		}
		return (a.Contents == b.Contents && a.Trail == b.Trail) || len(a.Items)+len(b.Items) == 0
	}
	return false
}

// Value is the choice among the alternatives added, or the only one.
func (c *Chooser) Value() Value {
	switch {
	case c.Full:
		return c.cx.Symbols.Uncomputed(fmt.Sprintf("%sthe value passes the limit of %d alternatives", c.cx.Where(), maxAlternatives))
	case len(c.Options) == 0:
		return c.cx.Fail("no value is possible here")
	case len(c.Options) == 1:
		return c.Options[0].Value
	}
	return Value{Node: &Node{Kind: KindChoice, Options: c.Options}}
}

// Either is a where when holds, and otherwise b.
func (cx *Context) Either(when logic.Formula, a, b Value) Value {
	switch when {
	case logic.Always:
		return a
	case logic.Never:
		return b
	}
	c := NewChooser(cx)
	c.Add(when, a)
	c.Add(cx.Logic.Not(when), b)
	return c.Value()
}

// BoolWhere is the boolean value of a formula.
func (cx *Context) BoolWhere(f logic.Formula) Value {
	return cx.Either(f, cx.Bool(true), cx.Bool(false))
}

// Branches lists the alternatives of any value, each with its whole history.
func (cx *Context) Branches(v Value) []Option {
	if v.Kind != KindChoice {
		return []Option{{logic.Always, v}}
	}
	cx.Spend(len(v.Options))
	options := make([]Option, len(v.Options))
	for i, o := range v.Options {
		options[i] = Option{o.When, o.Value.chosen(v.Trail)}
	}
	return options
}

// Map applies f to every alternative of v. Failures pass through.
func (cx *Context) Map(v Value, f func(Value) Value) Value {
	switch v.Kind {
	case KindFailure:
		return v
	case KindChoice:
		c := NewChooser(cx)
		for _, o := range v.Options {
			if !c.Full {
				c.Add(o.When, cx.Map(o.Value.chosen(v.Trail), f))
			}
		}
		return c.Value()
	}
	return f(v)
}

// MapCombinations applies f to every combination of alternatives that can occur
// together. f must not keep the slice.
func (cx *Context) MapCombinations(values []Value, f func([]Value) Value) Value {
	picked, copied := values, false
	c := NewChooser(cx)
	combinations := 0
	var pick func(from int, when logic.Formula)
	pick = func(from int, when logic.Formula) {
		for i := from; i < len(values); i++ {
			switch values[i].Kind {
			case KindFailure:
				c.Add(when, values[i])
				return
			case KindChoice:
				if !copied {
					picked, copied = append([]Value(nil), values...), true
				}
				for _, o := range cx.Branches(values[i]) {
					if both := cx.Logic.And(when, o.When); both == logic.Never || c.Full {
						continue
					} else if o.Value.Kind == KindFailure {
						c.Add(both, o.Value)
					} else {
						picked[i] = o.Value
						pick(i+1, both)
					}
				}
				return
			}
		}
		if combinations++; combinations > 16*maxAlternatives {
			c.Full = true
			return
		}
		c.Add(when, f(picked))
	}
	pick(0, logic.Always)
	return c.Value()
}

// NewChooser starts with no alternatives.
func NewChooser(cx *Context) Chooser { return Chooser{cx: cx} }
