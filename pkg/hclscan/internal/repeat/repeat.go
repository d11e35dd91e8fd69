// Package repeat lists the instances that a value of count or for_each asks for.
// If the value is unknown, one instance stands for all.
package repeat

import (
	"fmt"
	"strconv"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// maxInstances bounds the instances of one block.
const maxInstances = 10_000

// Instance is one instance of a block. Its Item says where it exists, and has no value yet.
type Instance struct {
	symbolic.Item
	// Name is "count" or "each", by which the block's arguments read Object.
	Name   string
	Object symbolic.Value
	// Suffix ends the instance's address. Label is the same for people, without secrets and tokens.
	Suffix, Label string
}

// Lister is Count or ForEach. Within holds where the block's module exists.
type Lister func(cx *symbolic.Context, value symbolic.Value, within logic.Formula) []Instance

func tooMany(cx *symbolic.Context) symbolic.Value {
	return cx.GiveUp(fmt.Sprintf("this passes the limit of %d instances of one block", maxInstances))
}

// Count lists the instances for a value of count.
func Count(cx *symbolic.Context, count symbolic.Value, within logic.Formula) []Instance {
	f := cx.NewFailureSet()
	var instances []Instance
	addUnknownCount := func(when logic.Formula, n symbolic.Value) {
		index := symbolic.SomeIndex(cx.Symbols.Derive("index"+n.Symbol.Token, n.Symbol), true)
		when = cx.Logic.Without(when, cx.Symbols.IsZero(n.Symbol))
		instances = append(instances, atIndex(cx, symbolic.Item{When: when, Many: true}, index))
	}
	// atLeast[i] holds where there is an instance i.
	var atLeast []logic.Formula
	for _, o := range f.Succeeding(logic.Always, cx.ToNumber(count)) {
		n, whole := o.Value.WholeNumber()
		switch {
		case o.Value.Kind == symbolic.KindUnknown:
			addUnknownCount(o.When, o.Value)
		case o.Value.Kind == symbolic.KindNumber && o.Value.Number.Sign() > 0 && o.Value.Number.IsInt() && (!whole || n > maxInstances):
			addUnknownCount(o.When, tooMany(cx))
		case !whole || n < 0:
			f.Add(o.When, cx.Fail("count is no whole number from 0 up").WithMarks(o.Value.Trail))
		default:
			cx.Spend(n)
			for i := range n {
				if i == len(atLeast) {
					atLeast = append(atLeast, logic.Never)
				}
				atLeast[i] = cx.Logic.Or(atLeast[i], o.When)
			}
		}
	}
	if unknown, failed := f.InPlaceOfFailure(within); failed {
		addUnknownCount(logic.Always, unknown)
	}
	for i, when := range atLeast {
		instances = append(instances, atIndex(cx, symbolic.Item{When: when}, cx.Int(i)))
	}
	return instances
}

func atIndex(cx *symbolic.Context, it symbolic.Item, index symbolic.Value) Instance {
	made := Instance{Item: it, Suffix: "[" + symbolic.ScalarText(index) + "]", Label: "[*]"}
	if !it.Many {
		made.Label = made.Suffix
	}
	made.Name, made.Object = "count", object(cx, symbolic.Item{Key: "index", Lazy: symbolic.Ready(index)})
	return made
}

// Iterator makes each, or the iterator of a dynamic block.
func Iterator(cx *symbolic.Context, key, value *symbolic.Lazy) symbolic.Value {
	return object(cx, symbolic.Item{Key: "key", Lazy: key}, symbolic.Item{Key: "value", Lazy: value})
}

func object(cx *symbolic.Context, attributes ...symbolic.Item) symbolic.Value {
	cx.Spend(len(attributes))
	return symbolic.Value{Node: &symbolic.Node{Kind: symbolic.KindMap, Exact: true, Contents: &symbolic.Contents{Items: attributes}}}
}

// Over lists the passes of for_each, on a top-level or a dynamic block.
func Over(cx *symbolic.Context, collection symbolic.Value, within logic.Formula) []symbolic.Iteration {
	f := cx.NewFailureSet()
	iterations := f.Iterations(collection)
	if len(iterations) > maxInstances {
		return f.Iterations(tooMany(cx))
	}
	if unknown, failed := f.InPlaceOfFailure(within); failed {
		return f.Iterations(unknown)
	}
	return iterations
}

// ForEach lists the instances for a value of for_each.
func ForEach(cx *symbolic.Context, collection symbolic.Value, within logic.Formula) []Instance {
	// Terraform takes a set's elements as the keys. Old versions took a list's, too.
	collection = cx.Map(collection, func(v symbolic.Value) symbolic.Value {
		if v.Kind == symbolic.KindList && v.Flavor != symbolic.FlavorSet {
			return cx.ToCollection(v, &configs.Type{Kind: configs.TypeSet, Element: &configs.Type{}}, nil)
		}
		return v
	})
	f := cx.NewFailureSet()
	// The same key in several alternatives is one instance.
	entries := symbolic.NewMapBuilder(cx)
	for _, iteration := range Over(cx, collection, within) {
		for _, it := range f.Keys(iteration.When, cx.Force(iteration.Key)) {
			it.Many, it.Lazy = iteration.Many && !shapematch.IsLiteral(it.Key), iteration.Value
			entries.Add(it)
		}
	}
	var instances []Instance
	for _, it := range cx.Ordered(entries.Value(symbolic.FlavorStructural)) {
		key := cx.NormalizedString(it.Key).WithTrail(it.KeyTrail)
		made := Instance{Name: "each", Object: Iterator(cx, symbolic.Ready(key), it.Lazy), Suffix: "[" + strconv.Quote(it.Key) + "]", Label: "[*]"}
		made.Item = symbolic.Item{When: it.When, Many: it.Many, Key: it.Key, KeyTrail: it.KeyTrail}
		if !it.Many && (it.KeyTrail == nil || !it.KeyTrail.Secret) {
			made.Label = `["` + cx.Symbols.Show(it.Key) + `"]`
		}
		instances = append(instances, made)
	}
	return instances
}
