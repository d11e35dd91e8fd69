package hclscan

import "fmt"

// chooser gathers alternatives under conditions that exclude each other.
type chooser struct {
	e       *Evaluation
	options []option
	full    bool
}

func (c *chooser) add(when formula, v Value) {
	if when == never || c.full {
		return
	}
	if v.kind == kindChoice {
		for _, o := range v.options {
			if both := c.e.logic.And(when, o.when); both != never {
				c.add(both, o.value.chosen(v.trail))
			}
		}
		return
	}
	c.e.spend(1 + len(c.options)/16)
	for i := range c.options {
		if o := &c.options[i]; interchangeable(o.value, v) {
			o.when = c.e.logic.Or(o.when, when)
			o.value = o.value.marked(v.trail)
			return
		}
	}
	c.options = append(c.options, option{when, v})
	c.full = len(c.options) > maxAlternatives
}

// identifierLength is the length from which a string may be an identifier.
// Equal identifiers stay apart, since each has its own place to be mended.
const identifierLength = 32

func interchangeable(a, b Value) bool {
	if a.kind != b.kind {
		return false
	}
	switch a.kind {
	case kindNull:
		return a.flavor == b.flavor
	case kindBool:
		return a.truth == b.truth
	case kindNumber:
		return a.number.Cmp(b.number) == 0 && a.number.Signbit() == b.number.Signbit()
	case kindString:
		return a.text == b.text && (len(a.text) < identifierLength || a.trail == b.trail)
	case kindUnknown:
		return a.symbol == b.symbol
	case kindFailure:
		return a.catchable == b.catchable && a.trail.wasCut() == b.trail.wasCut()
	case kindList, kindMap:
		if a.contents == nil || b.contents == nil || a.flavor != b.flavor {
			return a == b
		}
		return (a.contents == b.contents && a.trail == b.trail) || len(a.items)+len(b.items) == 0
	}
	return false
}

func (c *chooser) value() Value {
	switch {
	case c.full:
		return c.e.Uncomputed(fmt.Sprintf("%sthe value passes the limit of %d alternatives", c.e.where(), maxAlternatives))
	case len(c.options) == 0:
		return c.e.fail("no value is possible here")
	case len(c.options) == 1:
		return c.options[0].value
	}
	return Value{node: &node{kind: kindChoice, options: c.options}}
}

// either is a where when holds, and otherwise b.
func (e *Evaluation) either(when formula, a, b Value) Value {
	switch when {
	case always:
		return a
	case never:
		return b
	}
	c := chooser{e: e}
	c.add(when, a)
	c.add(e.logic.Not(when), b)
	return c.value()
}

// holds is the boolean value of a formula.
func (e *Evaluation) holds(f formula) Value { return e.either(f, e.bool(true), e.bool(false)) }

// branches lists the alternatives of any value, each with its whole history.
func (e *Evaluation) branches(v Value) []option {
	if v.kind != kindChoice {
		return []option{{always, v}}
	}
	e.spend(len(v.options))
	options := make([]option, len(v.options))
	for i, o := range v.options {
		options[i] = option{o.when, o.value.chosen(v.trail)}
	}
	return options
}

// each applies f to every alternative of v. Failures pass through.
func (e *Evaluation) each(v Value, f func(Value) Value) Value {
	switch v.kind {
	case kindFailure:
		return v
	case kindChoice:
		c := chooser{e: e}
		for _, o := range v.options {
			if !c.full {
				c.add(o.when, e.each(o.value.chosen(v.trail), f))
			}
		}
		return c.value()
	}
	return f(v)
}

// Map applies f to each alternative of v, and gathers the results under the
// same conditions.
func (e *Evaluation) Map(v Value, f func(Value) Value) Value { return e.each(v, f) }

// eachOf applies f to every combination of alternatives that can occur
// together. f must not keep the slice.
func (e *Evaluation) eachOf(values []Value, f func([]Value) Value) Value {
	picked, copied := values, false
	c := chooser{e: e}
	combinations := 0
	var pick func(from int, when formula)
	pick = func(from int, when formula) {
		for i := from; i < len(values); i++ {
			switch values[i].kind {
			case kindFailure:
				c.add(when, values[i])
				return
			case kindChoice:
				if !copied {
					picked, copied = append([]Value(nil), values...), true
				}
				for _, o := range e.branches(values[i]) {
					if both := e.logic.And(when, o.when); both == never || c.full {
						continue
					} else if o.value.kind == kindFailure {
						c.add(both, o.value)
					} else {
						picked[i] = o.value
						pick(i+1, both)
					}
				}
				return
			}
		}
		if combinations++; combinations > 16*maxAlternatives {
			c.full = true
			return
		}
		c.add(when, f(picked))
	}
	pick(0, always)
	return c.value()
}
