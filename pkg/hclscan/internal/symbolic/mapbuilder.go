package symbolic

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// MapBuilder gathers entries. A later entry wins over an earlier one.
type MapBuilder struct {
	cx       *Context
	contents Contents
	replaced bool
	// hasSymbolicKey is set once a key is not literal.
	hasSymbolicKey bool
	// repeated holds where a key was added twice.
	repeated []logic.Formula
}

// NewMapBuilder starts an empty map.
func NewMapBuilder(cx *Context) MapBuilder { return MapBuilder{cx: cx} }

// Expect makes room for a number of entries, before any is added.
func (b *MapBuilder) Expect(entries int) { b.contents.Items = make([]Item, 0, entries) }

// indexFrom is the size at which an index beats a search.
const indexFrom = 12

// Find gives the position of the last entry whose key is exactly this text.
func (c *Contents) Find(key string) (int, bool) {
	if c.Index != nil {
		i, ok := c.Index[key]
		return i, ok
	}
	for i := len(c.Items) - 1; i >= 0; i-- {
		if c.Items[i].Key == key {
			return i, true
		}
	}
	return 0, false
}

func (c *Contents) reindex() {
	c.Index = nil
	if len(c.Items) >= indexFrom {
		c.Index = make(map[string]int, cap(c.Items))
		for i, it := range c.Items {
			c.Index[it.Key] = i
		}
	}
}

// Add adds an entry.
func (b *MapBuilder) Add(it Item) {
	cx, c := b.cx, &b.contents
	if it.When == logic.Never {
		return
	}
	cx.Spend(1 + len(it.Key)/budget.BytesPerStep)
	it.Loose, b.hasSymbolicKey = false, b.hasSymbolicKey || !shapematch.IsLiteral(it.Key)
	if i, ok := c.Find(it.Key); ok {
		old, newer := c.Items[i], it
		c.Items[i].When, b.replaced = logic.Never, true
		if !it.Many {
			b.repeated = append(b.repeated, cx.Logic.And(old.When, it.When))
		}
		if only := cx.Logic.Without(old.When, it.When); only != logic.Never {
			it.When, it.Via, it.KeyTrail = cx.Logic.Or(old.When, it.When), nil, blend(it.KeyTrail, old.KeyTrail)
			// The merged entry goes last, where it hides any entry in between whose key turns out equal.
			// So those are candidates for its value too.
			rivals := []Item{old}
			if b.hasSymbolicKey {
				cx.Spend(len(c.Items) - i)
				rivals = append(rivals, c.Items[i+1:]...)
			}
			it.Lazy = cx.Delay(func() Value {
				both := NewChooser(cx)
				both.Add(newer.When, cx.ValueOf(newer))
				cx.addMatches(&both, rivals, old.Key, only)
				return both.Value()
			})
		}
	}
	c.Items = append(c.Items, it)
	if c.Index != nil {
		c.Index[it.Key] = len(c.Items) - 1
	} else {
		c.reindex()
	}
}

// MayHaveReplaced reports whether two of the entries added may have one key.
func (b *MapBuilder) MayHaveReplaced() bool {
	return b.replaced || (b.hasSymbolicKey && b.cx.keysMayCoincide(b.contents.Items))
}

// AddRepeated is Add for an item that may stand for many. If those all have the same literal key, only one
// survives, so it is added as the single element that other names.
func (b *MapBuilder) AddRepeated(it Item, other Renaming) {
	if it.Many && shapematch.IsLiteral(it.Key) {
		it = Renaming{b.cx, other.tag + it.Key}.item(it)
		it.Many = false
	}
	b.Add(it)
}

// AddUnknownRest gives the map every key. Entries added later win.
func (b *MapBuilder) AddUnknownRest(reason string) {
	rest := b.cx.Symbols.NewSymbol(reason)
	rest.HasAnyAttribute, rest.NotNull, rest.NotEmpty = true, true, true
	b.Add(b.cx.Symbols.Representative(rest.Value()))
}

// Value is the map or object of the entries added.
func (b *MapBuilder) Value(f Flavor) Value {
	c := b.contents
	if b.replaced {
		c.Items = slices.DeleteFunc(c.Items, func(it Item) bool { return it.When == logic.Never })
		c.reindex()
	}
	if len(c.Items) > MaxElements {
		return b.cx.TooManyElements()
	}
	n := &Node{Kind: KindMap, Flavor: f, Contents: &c}
	n.hasSymbolicKey = slices.ContainsFunc(c.Items, func(it Item) bool { return !shapematch.IsLiteral(it.Key) })
	n.Exact = !n.hasSymbolicKey && !slices.ContainsFunc(c.Items, Item.Uncertain)
	return Value{Node: n}
}

// maxKeyComparisons bounds the pairs of a map's keys that are tested for equality.
const maxKeyComparisons = 1 << 14

// unshadowed lists a collection's items. Keys with tokens may turn out equal, so each item exists only
// where no later one replaces it.
func (cx *Context) unshadowed(v Value) []Item {
	if !v.hasSymbolicKey || v.HasDistinctKeys {
		return v.Items
	}
	items := slices.Clone(v.Items)
	var symbolic []Item
	comparisons := 0
	for i := len(items) - 1; i >= 0; i-- {
		it, later := v.Items[i], symbolic
		if !shapematch.IsLiteral(it.Key) {
			later, symbolic = v.Items[i+1:], append(symbolic, it)
		}
		if it.Many {
			continue
		}
		if comparisons += len(later); comparisons > maxKeyComparisons {
			items[i].When = cx.Logic.And(it.When, cx.Symbols.UnknownTest("unshadowed", v, cx.Int(i)))
			continue
		}
		for _, rival := range later {
			_, here := cx.matchKey(rival, it.Key, items[i].When)
			items[i].When = cx.Logic.Without(items[i].When, here)
		}
	}
	return items
}

func (cx *Context) keysMayCoincide(items []Item) bool {
	if len(items) > 4*MaxCountedItems {
		return true
	}
	for i, a := range items {
		for _, b := range items[:i] {
			if cx.Logic.And(a.When, b.When) != logic.Never && !cx.Symbols.Differ(a.Key, b.Key) {
				return true
			}
		}
	}
	return false
}

// UniquelyKeyed makes an object of items, and fails if two have one key.
func (f *FailureSet) UniquelyKeyed(items []Item, other Renaming) Value {
	cx := f.Context
	b := NewMapBuilder(cx)
	for _, it := range items {
		b.AddRepeated(it, other)
	}
	for _, when := range b.repeated {
		if when != logic.Never {
			f.Add(when, cx.Fail("a for expression gives the same key twice"))
		}
	}
	result := b.Value(FlavorStructural)
	if result.Kind != KindMap {
		return result
	}
	if cx.InTry && (f.Several || (result.hasSymbolicKey && cx.keysMayCoincide(result.Items))) {
		f.MayFail("keys", result)
	}
	result.HasDistinctKeys = true
	return result
}

// Grouped gathers the values of equal keys into lists.
func (cx *Context) Grouped(items []Item) Value {
	var entries []Item
	groups := map[string][]Item{}
	for _, it := range items {
		if _, seen := groups[it.Key]; !seen {
			entries = append(entries, it)
		}
		groups[it.Key] = append(groups[it.Key], it.Keyless())
	}
	b := NewMapBuilder(cx)
	for _, entry := range entries {
		literal := shapematch.IsLiteral(entry.Key)
		for _, it := range groups[entry.Key] {
			if literal {
				it.When = cx.Presence(it)
			}
			entry.When, entry.Many = cx.Logic.Or(entry.When, it.When), !literal && (entry.Many || it.Many)
		}
		entry.Lazy = Ready(cx.WithFailures(cx.List(FlavorStructural, groups[entry.Key])))
		b.Add(entry)
	}
	result := b.Value(FlavorStructural)
	if result.Kind == KindMap && result.hasSymbolicKey && cx.keysMayCoincide(result.Items) {
		return cx.MayFail(cx.Symbols.UnknownResult("group", result))
	}
	return result
}
