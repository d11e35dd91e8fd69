package symbolic

import (
	"strconv"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// An item with Many set describes one arbitrary element of a collection of unknown size.
// In [for k in var.keys : k if k != ""], one item stands for every k. That this k is empty
// says nothing of the others. So code that needs a second element, or a fact about the whole
// collection, first makes a copy with new symbols and atoms: see Renaming.

func (s *Symbol) varies() bool { return s.Summary || s.mayVary }

// Presence holds where an item stands for at least one element.
func (cx *Context) Presence(it Item) logic.Formula {
	if it.Many {
		return cx.forAnyElement(it.When)
	}
	return it.When
}

// forAnyElement turns a condition about one element into the condition that at least one element meets it.
func (cx *Context) forAnyElement(f logic.Formula) logic.Formula {
	if !cx.Logic.Varies(f) {
		return f
	}
	return cx.Logic.Or(f, Renaming{cx, "some" + strconv.Itoa(int(f))}.Formula(f))
}

// Renaming copies values and conditions about one element of a collection, with new unknowns, so that they
// describe another element. The same tag gives the same copies.
type Renaming struct {
	cx  *Context
	tag string
}

// AnotherElement is a renaming to an element that is unrelated to all others.
func (cx *Context) AnotherElement() Renaming { return Renaming{cx, cx.Symbols.NewSymbol("").Token} }

// elementAt is a renaming to the element that operands select, such as a list and an index. The same
// operands give the same element.
func (cx *Context) elementAt(operands ...Value) Renaming {
	return Renaming{cx, cx.Symbols.UnknownResult("element at", operands...).Symbol.Token}
}

// Formula is the condition f, about the other element.
func (r Renaming) Formula(f logic.Formula) logic.Formula {
	cx := r.cx
	return cx.Logic.Rename(f, func(old logic.Atom) logic.Formula {
		cx.Spend(1 + len(r.tag)/budget.BytesPerStep)
		key := r.tag + "@" + strconv.Itoa(int(old))
		if _, ok := cx.Symbols.atoms[key]; !ok {
			var atom logic.Atom
			atom, cx.Symbols.atoms[key] = cx.Logic.NewAtom(true)
			cx.Symbols.atomVariables[atom] = cx.Symbols.atomVariables[old]
			if reason := cx.Symbols.uncomputedAtoms[old]; reason != "" {
				cx.Symbols.uncomputedAtoms[atom] = reason
			}
		}
		return cx.Symbols.atoms[key]
	})
}

func (r Renaming) symbol(s *Symbol) *Symbol {
	switch {
	case s == nil || s.Shape != nil || !s.varies():
		return s
	case s.viewOf != nil:
		return r.cx.Symbols.View(r.symbol(s.viewOf), s.Type)
	}
	other := r.cx.Symbols.Derive(r.tag+"@"+s.Token, s)
	other.Type, other.traits, other.LengthOf = s.Type, s.traits, r.symbol(s.LengthOf)
	return other
}

func (r Renaming) text(text string) string {
	if shapematch.IsLiteral(text) {
		return text
	}
	renamed := shapematch.ReplaceTokens(text, func(token string) string { return r.symbol(r.cx.Symbols.SymbolAt(token)).Token })
	r.cx.Spend(len(renamed) / 8)
	return renamed
}

// value leaves resources and their stand-ins as they are: one stands for all its instances.
func (r Renaming) value(v Value) Value {
	switch {
	case v.Kind == KindUnknown:
		return r.symbol(v.Symbol).ValueLike(v)
	case v.Kind == KindString:
		if text := r.text(v.Text); text != v.Text {
			return r.cx.String(text).WithTrail(v.Trail)
		}
	case v.Kind == KindChoice:
		c := NewChooser(r.cx)
		for _, o := range v.Options {
			c.Add(r.Formula(o.When), r.value(o.Value))
		}
		if len(c.Options) > 1 {
			return c.Value().WithTrail(v.Trail)
		}
		return c.Value().chosen(v.Trail)
	case v.Contents != nil:
		r.cx.Spend(len(v.Items))
		n := *v.Node
		n.Contents = &Contents{Items: make([]Item, len(v.Items))}
		for i, it := range v.Items {
			n.Items[i] = r.item(it)
		}
		if n.Kind == KindMap {
			n.reindex()
		}
		return Value{&n, v.Trail}
	}
	return v
}

// ValueLike is s in the place of the unknown v.
func (s *Symbol) ValueLike(v Value) Value {
	if s == v.Symbol {
		return v
	}
	return s.Value().WithTrail(v.Trail)
}

// Lazy is the same value, of the other element.
func (r Renaming) Lazy(lazy *Lazy) *Lazy {
	return Later(func() Value { return r.value(r.cx.Force(lazy)) })
}

func (r Renaming) item(it Item) Item {
	it.When, it.Key, it.Lazy = r.Formula(it.When), r.text(it.Key), r.Lazy(it.Lazy)
	if it.rest != nil {
		it.rest = r.value(Value{Node: it.rest}).Node
	}
	return it
}

// NestedIn lifts the items of an inner collection to the level of the item that holds it, as flatten does.
// They take on its condition, and are Many or Loose if it is.
func (cx *Context) NestedIn(outer Item, items []Item) []Item {
	inner := make([]Item, len(items))
	var other Renaming
	if outer.Many {
		other = cx.AnotherElement()
	}
	for i, it := range items {
		if outer.Many && it.Many {
			it = other.item(it)
		}
		it.Many, it.Loose = it.Many || outer.Many, it.Loose || outer.Loose
		inner[i] = it
	}
	return cx.ItemsUnder(outer.When, inner, nil)
}
