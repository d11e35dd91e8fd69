package symbolic

import (
	"strconv"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// Lookup finds key in a map, a resource or an unknown. It returns the value,
// and the condition under which there is one.
func (cx *Context) Lookup(v Value, key string) (Value, logic.Formula) {
	switch {
	case v.Kind == KindUnknown:
		return cx.Symbols.member(v.Symbol, key).Value().Through(v.Trail), cx.Symbols.hasMember(v.Symbol, key)
	case v.Opaque != nil && v.Opaque.Lacks(key):
		return Value{}, logic.Never
	case v.Opaque != nil:
		// The provider's schema is not at hand, so any other attribute exists.
		return v.Opaque.Attribute(key).Through(v.Trail), logic.Always
	}
	i, ok := v.Find(key)
	onlyCandidate := (!v.hasSymbolicKey && shapematch.IsLiteral(key)) || (ok && v.HasDistinctKeys && v.Items[i].When == logic.Always)
	if onlyCandidate {
		if !ok {
			return Value{}, logic.Never
		}
		return cx.ValueOf(v.Items[i]).Through(v.Trail), v.Items[i].When
	}
	c := NewChooser(cx)
	missing := cx.addMatches(&c, v.Items, key, logic.Always)
	switch {
	case c.Full:
		return c.Value().Through(v.Trail), cx.Symbols.UnknownTest("has", v, cx.String(key))
	case missing == logic.Always:
		return Value{}, logic.Never
	}
	return c.Value().Through(v.Trail), cx.Logic.Not(missing)
}

// addMatches adds to c the value of each item that may have key, where no later item has it. It looks only
// where undecided holds, and returns the part of that condition in which no item has the key.
func (cx *Context) addMatches(c *Chooser, items []Item, key string, undecided logic.Formula) logic.Formula {
	for i := len(items) - 1; i >= 0 && undecided != logic.Never && !c.Full; i-- {
		if it, here := cx.matchKey(items[i], key, undecided); here != logic.Never {
			c.Add(here, cx.ValueOf(it))
			undecided = cx.Logic.Without(undecided, here)
		}
	}
	return undecided
}

// matchKey returns an item as the entry at key, and the part of the condition undecided in which it has
// that key.
func (cx *Context) matchKey(it Item, key string, undecided logic.Formula) (Item, logic.Formula) {
	cx.Spend(1)
	switch {
	case it.When == logic.Never || it.Key == key:
		return it, cx.Logic.And(undecided, it.When)
	case !it.Many:
		if undecided = cx.Logic.And(undecided, it.When); undecided == logic.Never {
			return it, logic.Never
		}
		return it, cx.Logic.And(undecided, cx.Symbols.SameText(it.Key, key))
	case it.rest == nil && cx.Symbols.Differ(it.Key, key):
		return it, logic.Never
	case it.rest == nil:
		has := cx.Symbols.Atom("has"+it.Key+"\x00"+key, cx.Symbols.SymbolsIn(it.Key+key)...)
		it = cx.elementAt(cx.String(it.Key), cx.String(key)).item(it)
		return it, cx.Logic.And(undecided, cx.Logic.And(it.When, has))
	}
	if undecided = cx.Logic.And(undecided, it.When); undecided == logic.Never {
		return it, logic.Never
	}
	value, has := cx.Lookup(Value{Node: it.rest}, key)
	if r := it.rest.Opaque; r != nil && !r.Describes(key) {
		has = cx.Symbols.UnknownTest("has", Value{Node: it.rest}, cx.String(key))
	}
	it.Lazy = Ready(value)
	return it, cx.Logic.And(undecided, has)
}

// Attribute is v.name, for a value that is no choice.
func (cx *Context) Attribute(v Value, name string) Value {
	switch v.Kind {
	case KindMap, KindUnknown:
		value, has := cx.Lookup(v, name)
		if has == logic.Always || (v.Kind == KindUnknown && !cx.InTry) {
			return value
		}
		return cx.Either(has, value, cx.FailAbsent("an attribute or key is not there", v, name))
	case KindNull:
		return cx.FailAbsent("an attribute or element of null is read", v, name)
	}
	return cx.FailAbsent("an attribute is read from a value that has none", v, name)
}

// Index is v[key], for values that are no choices.
func (cx *Context) Index(v, key Value) Value {
	switch {
	case !key.IsScalar() && key.Kind != KindUnknown:
		return cx.Fail("an index is null or no string or number").WithMarks(key.Trail)
	case v.Kind != KindList:
		selected := cx.Attribute(v, ScalarText(key))
		if key.Trail != nil && key.Trail.Secret {
			for _, o := range cx.Branches(selected) {
				if a := o.Value.Absence; a != nil && a.Expr == nil {
					a.Secret = true
				}
			}
		}
		return selected
	case v.Flavor == FlavorSet:
		return cx.Fail("a set has no index")
	}
	return cx.Map(cx.ToNumber(key), func(key Value) Value {
		if key.Kind == KindUnknown {
			return cx.AnyElement(v, key)
		}
		position, ok := key.WholeNumber()
		if !ok || position < 0 {
			return cx.Fail("an index is no whole number from 0 up")
		}
		return cx.Element(v, position)
	})
}

// Selected returns an item as the element at a position. If it stands for many, it is renamed, so that
// what is learned about this element is not taken to hold for the others.
func (cx *Context) Selected(it Item, list, position Value) Item {
	if it.Many {
		// If only some elements are there, any may come first.
		it.Loose = it.Loose || cx.Logic.Varies(it.When)
		it.When, it.Lazy = cx.forAnyElement(it.When), cx.elementAt(list, position).Lazy(it.Lazy)
	}
	return it
}

func (cx *Context) outOfRange(list Value) Value {
	return cx.FailAbsent("an index is past the end of a list", list, "")
}

// Element is the element of a list at a known position.
func (cx *Context) Element(list Value, position int) Value {
	if position >= len(list.Items) && list.Exact {
		return cx.outOfRange(list)
	}
	if list.Exact {
		return cx.ValueOf(list.Items[position]).Through(list.Trail)
	}
	if position > 4*MaxCountedItems {
		return cx.AnyElement(list, cx.Int(position))
	}
	// after[n] holds where exactly n items came before. Past a Many or a Loose
	// item the count is lost, and any later item may be the one.
	after := make([]logic.Formula, position+1)
	for n := range position {
		after[n+1] = logic.Never
	}
	lost := logic.Never
	c := NewChooser(cx)
	for i, it := range list.Items {
		if c.Full {
			break
		}
		cx.Spend(1 + position)
		it = cx.Selected(it, list, cx.Int(position))
		here := cx.Logic.And(after[position], it.When)
		if it.Loose || it.Many {
			if it.Loose {
				here = logic.Never
			}
			for n := range after {
				lost = cx.Logic.Or(lost, cx.Logic.Without(cx.Logic.And(after[n], it.When), here))
				after[n] = cx.Logic.Without(after[n], it.When)
			}
		} else {
			for n := position; n > 0; n-- {
				after[n] = cx.Logic.Or(cx.Logic.Without(after[n], it.When), cx.Logic.And(after[n-1], it.When))
			}
			after[0] = cx.Logic.Without(after[0], it.When)
		}
		if maybe := cx.Logic.And(lost, it.When); maybe != logic.Never {
			maybe = cx.Logic.And(maybe, cx.isAt(list, cx.Int(position), i))
			here, lost = cx.Logic.Or(here, maybe), cx.Logic.Without(lost, maybe)
		}
		if here != logic.Never {
			c.Add(here, cx.ValueOf(it).Through(list.Trail))
		}
	}
	for _, when := range after {
		lost = cx.Logic.Or(lost, when)
	}
	c.Add(lost, cx.outOfRange(list))
	return c.Value()
}

// isAt holds where an item is the one at a position, when counting cannot tell. All items compare one
// unknown with their number, so they exclude each other. An independent guess for each would double the
// size of the formula every time.
func (cx *Context) isAt(list, position Value, item int) logic.Formula {
	return cx.Symbols.equalsLiteral(cx.Symbols.UnknownResult("item at", list, position).Symbol, strconv.Itoa(item))
}

// AnyElement is the element of list at an unknown position.
func (cx *Context) AnyElement(list, position Value) Value {
	c := NewChooser(cx)
	undecided := logic.Always
	for i, it := range list.Items {
		if c.Full {
			break
		}
		it = cx.Selected(it, list, position)
		var picked logic.Formula
		if list.Exact {
			picked = cx.Equal(position, cx.Int(i))
		} else {
			picked = cx.isAt(list, position, i)
		}
		if here := cx.Logic.And(undecided, cx.Logic.And(it.When, picked)); here != logic.Never {
			c.Add(here, cx.ValueOf(it).Through(list.Trail))
			undecided = cx.Logic.Without(undecided, here)
		}
	}
	c.Add(undecided, cx.outOfRange(list))
	return c.Value()
}
