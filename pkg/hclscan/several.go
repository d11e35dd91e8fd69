package hclscan

import (
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// A many item describes one arbitrary element of a collection. Whatever speaks
// of the whole collection, or of a second element, renames the symbols and atoms
// that vary by element, so that it does not take every element for that one.

func (s *symbol) varies() bool { return s.summary || s.mayVary }

// presence holds where an item stands for at least one element.
func (e *Evaluation) presence(it item) formula {
	if it.many {
		return e.some(it.when)
	}
	return it.when
}

// some holds where f does for any element.
func (e *Evaluation) some(f formula) formula {
	if !e.logic.Varies(f) {
		return f
	}
	return e.logic.Or(f, renaming{e, "some" + strconv.Itoa(int(f))}.formula(f))
}

// renaming turns what is said of one element into the same about another, which its tag names.
type renaming struct {
	e   *Evaluation
	tag string
}

// anotherElement names an element that nothing else speaks of.
func (e *Evaluation) anotherElement() renaming { return renaming{e, e.newSymbol("").token} }

// elementAt names the element that the same operands always select.
func (e *Evaluation) elementAt(operands ...Value) renaming {
	return renaming{e, e.opaque("element at", operands...).symbol.token}
}

func (r renaming) formula(f formula) formula {
	e := r.e
	return e.logic.Rename(f, func(old logic.Atom) formula {
		e.spend(1 + len(r.tag)/bytesPerStep)
		key := r.tag + "@" + strconv.Itoa(int(old))
		if _, ok := e.atoms[key]; !ok {
			var atom logic.Atom
			atom, e.atoms[key] = e.logic.NewAtom(true)
			e.atomVariables[atom] = e.atomVariables[old]
			if reason := e.uncomputedAtoms[old]; reason != "" {
				e.uncomputedAtoms[atom] = reason
			}
		}
		return e.atoms[key]
	})
}

func (r renaming) symbol(s *symbol) *symbol {
	switch {
	case s == nil || s.shape != nil || !s.varies():
		return s
	case s.viewOf != nil:
		return r.e.view(r.symbol(s.viewOf), s.typ)
	}
	other := r.e.derive(r.tag+"@"+s.token, s)
	other.typ, other.traits, other.lengthOf = s.typ, s.traits, r.symbol(s.lengthOf)
	return other
}

func (r renaming) text(text string) string {
	if IsLiteral(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = cutToken(text)
		out.WriteString(literal)
		if token != "" {
			out.WriteString(r.symbol(r.e.symbolAt(token)).token)
		}
	}
	r.e.spend(out.Len() / 8)
	return out.String()
}

// value leaves resources and their stand-ins as they are: one stands for all its instances.
func (r renaming) value(v Value) Value {
	switch {
	case v.kind == kindUnknown:
		return r.symbol(v.symbol).valueLike(v)
	case v.kind == kindString:
		if text := r.text(v.text); text != v.text {
			return r.e.String(text).with(v.trail)
		}
	case v.kind == kindChoice:
		c := chooser{e: r.e}
		for _, o := range v.options {
			c.add(r.formula(o.when), r.value(o.value))
		}
		if len(c.options) > 1 {
			return c.value().with(v.trail)
		}
		return c.value().chosen(v.trail)
	case v.contents != nil:
		r.e.spend(len(v.items))
		n := *v.node
		n.contents = &contents{items: make([]item, len(v.items))}
		for i, it := range v.items {
			n.items[i] = r.item(it)
		}
		if n.kind == kindMap {
			n.reindex()
		}
		return Value{&n, v.trail}
	}
	return v
}

// valueLike is s in the place of the unknown v.
func (s *symbol) valueLike(v Value) Value {
	if s == v.symbol {
		return v
	}
	return s.value().with(v.trail)
}

func (r renaming) cell(c *cell) *cell {
	return &cell{compute: func() Value { return r.value(r.e.force(c)) }}
}

func (r renaming) item(it item) item {
	it.when, it.key, it.cell = r.formula(it.when), r.text(it.key), r.cell(it.cell)
	if it.rest != nil {
		it.rest = r.value(Value{node: it.rest}).node
	}
	return it
}

// inside makes items as doubtful as the item that holds them.
func (e *Evaluation) inside(outer item, items []item) []item {
	inner := make([]item, len(items))
	var other renaming
	if outer.many {
		other = e.anotherElement()
	}
	for i, it := range items {
		if outer.many && it.many {
			it = other.item(it)
		}
		it.many, it.loose = it.many || outer.many, it.loose || outer.loose
		inner[i] = it
	}
	return e.carried(outer.when, inner, nil)
}
