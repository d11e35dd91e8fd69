package symbolic

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Iteration is one pass of a loop.
type Iteration struct {
	Item
	Key, Value *Lazy
}

// Iterations lists the passes of a loop over every alternative of a collection.
func (f *FailureSet) Iterations(collection Value) []Iteration {
	cx := f.Context
	var iterations []Iteration
	for _, o := range f.Succeeding(logic.Always, collection) {
		v := o.Value
		if v.Kind == KindNull || v.TypeKind().IsPrimitive() {
			f.Add(o.When, cx.Fail("a loop runs over null or a value that is no collection").WithMarks(v.Trail))
			continue
		}
		if f.UnlessNull(o); v.TypeKind() == configs.TypeAny {
			f.MayFail("loop", v)
		}
		positionIsKnown := true
		for position, it := range cx.ItemsOf(o.When, v) {
			iteration := Iteration{Item: it, Value: Later(func() Value { return cx.ValueOf(it) })}
			positionIsKnown = positionIsKnown && !it.Many && !it.Loose
			f.Several = f.Several || it.Many
			switch kind := v.TypeKind(); {
			case kind == configs.TypeSet:
				iteration.Key = iteration.Value
			case kind.IsMapping():
				iteration.Key = Ready(cx.NormalizedString(it.Key).WithTrail(it.KeyTrail))
			case v.Kind == KindUnknown:
				key := cx.Symbols.SymbolAt(it.Key)
				if kind != configs.TypeAny {
					key = cx.Symbols.View(key, &configs.Type{Kind: configs.TypeNumber})
				}
				iteration.Key = Ready(key.Value().WithTrail(it.KeyTrail))
			case positionIsKnown:
				iteration.Key = Later(func() Value { return cx.Int(position) })
			default:
				iteration.Key = Ready(SomeIndex(cx.Symbols.UnknownResult("index", v, cx.Int(position)).Symbol, it.Many))
			}
			positionIsKnown = positionIsKnown && it.When == o.When
			iterations = append(iterations, iteration)
		}
	}
	return iterations
}

// SomeIndex declares a new symbol to be an unknown position in a list. With many, it stands for each
// position.
func SomeIndex(s *Symbol, many bool) Value {
	s.Natural, s.NotNull, s.Summary = true, true, s.Summary || many
	return s.Value()
}
