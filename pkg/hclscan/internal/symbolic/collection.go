package symbolic

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// List makes a list, a tuple or a set of items.
func (cx *Context) List(f Flavor, items []Item) Value {
	cx.Spend(len(items))
	if len(items) > MaxElements {
		return cx.TooManyElements()
	}
	exact := !slices.ContainsFunc(items, Item.Uncertain)
	return Value{Node: &Node{Kind: KindList, Flavor: f, Exact: exact, Contents: &Contents{Items: items}}}
}

// Uncertain reports whether the item's presence, number or position is in doubt.
func (it Item) Uncertain() bool { return it.When != logic.Always || it.Many || it.Loose }

// ListOf makes a list of values.
func (cx *Context) ListOf(values ...Value) Value {
	items := make([]Item, len(values))
	for i, v := range values {
		items[i].Lazy = Ready(v)
	}
	return cx.List(FlavorUniform, items)
}

// Several makes a list of unknown length, each of whose elements is like v.
func (cx *Context) Several(v Value) Value {
	return cx.List(FlavorUniform, []Item{{When: cx.Symbols.Atom(""), Many: true, Lazy: Ready(v)}})
}

// Object makes an object that has these attributes among others. Those that
// are not listed are unknown, for the given reason.
func (cx *Context) Object(attributes map[string]Value, reason string) Value {
	b := NewMapBuilder(cx)
	b.AddUnknownRest(reason)
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		b.Add(Item{Key: name, Lazy: Ready(attributes[name])})
	}
	object := b.Value(FlavorStructural)
	object.Provided = true
	return object
}

// WithFailures makes a new collection fail wherever one of its elements does, so that try and can see it.
// Outside them it returns v as it is.
func (cx *Context) WithFailures(v Value) Value {
	if !cx.InTry || v.Contents == nil {
		return v
	}
	f := cx.NewFailureSet()
	for _, it := range v.Items {
		if it.Lazy.Compute == nil {
			f.Several = f.Several || it.Many
			f.Succeeding(it.When, it.Lazy.Value)
		}
	}
	return f.OrValue(v)
}

// Ordered lists a collection's items as Terraform iterates over them.
func (cx *Context) Ordered(v Value) []Item {
	if v.Kind == KindList {
		return v.Items
	}
	if v.sorted == nil {
		v.sorted = cx.sortByKey(slices.Clone(v.Items))
	}
	return v.sorted
}

// sortByKey sorts items in place. If tokens in the keys leave the order in doubt, it marks them all Loose.
func (cx *Context) sortByKey(items []Item) []Item {
	cx.Spend(len(items))
	slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(a.Key, b.Key) })
	for i := 1; i < len(items); i++ {
		// Entries that exclude each other have no order to get wrong.
		if !orderIsKnown(items[i-1].Key, items[i].Key) && (len(items) > 2 || cx.Logic.And(items[0].When, items[1].When) != logic.Never) {
			loosen(items)
			break
		}
	}
	return items
}

func loosen(items []Item) {
	for i := range items {
		items[i].Loose = true
	}
}

// ItemsOf lists the items of a collection, a resource or an unknown, as they
// stand under when and with the collection's history.
func (cx *Context) ItemsOf(when logic.Formula, v Value) []Item {
	var items []Item
	switch {
	case v.Kind == KindUnknown:
		items = []Item{cx.Symbols.Representative(v.WithTrail(nil))}
	case v.Opaque != nil:
		it := cx.Symbols.Representative(v.Opaque.Everything())
		it.rest = v.Node
		items = []Item{it}
	case v.hasSymbolicKey && !v.HasDistinctKeys:
		items = cx.sortByKey(cx.unshadowed(v))
	default:
		items = cx.Ordered(v)
	}
	return cx.ItemsUnder(when, items, v.Trail)
}

// ItemsUnder copies items so that they exist only under when, and adds their collection's history.
func (cx *Context) ItemsUnder(when logic.Formula, items []Item, history *Trail) []Item {
	cx.Spend(len(items))
	kept := make([]Item, 0, len(items))
	for _, it := range items {
		if it.When = cx.Logic.And(when, it.When); it.When != logic.Never {
			it.Via = Carry(it.Via, history)
			if it.Key != "" {
				it.KeyTrail = Carry(it.KeyTrail, history)
			}
			kept = append(kept, it)
		}
	}
	return kept
}

// Keyless is the item as an element of a list.
func (it Item) Keyless() Item {
	it.Key, it.KeyTrail, it.rest = "", nil, nil
	return it
}

// Length counts a collection's items.
func (cx *Context) Length(v Value) Value {
	if v.Exact {
		return cx.Int(len(v.Items))
	}
	some := cx.Symbols.UnknownResult("length", v).Symbol
	some.Natural, some.NotNull, some.NotEmpty = true, true, true
	if v.Opaque != nil {
		return some.Value()
	}
	// exactly[n] holds where n of the doubtful items seen so far are there.
	exactly, certain, uncountable := []logic.Formula{logic.Always}, 0, logic.Never
	for _, it := range cx.unshadowed(v) {
		switch {
		case it.Many || (it.When != logic.Always && len(exactly) > MaxCountedItems):
			uncountable = cx.Logic.Or(uncountable, cx.Presence(it))
		case it.When == logic.Always:
			certain++
		default:
			exactly = append(exactly, logic.Never)
			for n := len(exactly) - 1; n > 0; n-- {
				exactly[n] = cx.Logic.Or(cx.Logic.Without(exactly[n], it.When), cx.Logic.And(exactly[n-1], it.When))
			}
			exactly[0] = cx.Logic.Without(exactly[0], it.When)
		}
	}
	c := NewChooser(cx)
	c.Add(uncountable, some.Value())
	for n, when := range exactly {
		c.Add(cx.Logic.Without(when, uncountable), cx.Int(certain+n))
	}
	return c.Value()
}

// MaxCountedItems bounds the doubtful items that are counted one by one.
const MaxCountedItems = 12
