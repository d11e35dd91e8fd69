package catalog

import (
	"sync"

	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// table holds one kind of block, in the order of its file and by resource type.
// A run needs few of the blocks, so each is decoded when it is first asked for.
type table[T any] struct {
	all    []func() *T
	byType map[string][]func() *T
}

func tableOnce[T any](file func() *hclsyntax.Body, kind string) func() table[T] {
	return sync.OnceValue(func() table[T] {
		t := table[T]{byType: map[string][]func() *T{}}
		for _, block := range file().Blocks {
			if block.Type != kind {
				continue
			}
			entry := sync.OnceValue(func() *T { return mustDecode[T](block.Body) })
			t.all = append(t.all, entry)
			var types []string
			mustBeSound(gohcl.DecodeExpression(block.Body.Attributes["types"].Expr, nil, &types))
			for _, typeName := range types {
				t.byType[typeName] = append(t.byType[typeName], entry)
			}
		}
		return t
	})
}

func (t table[T]) entries() []*T { return decodeAll(t.all) }

func (t table[T]) entriesOf(typeName string) []*T { return decodeAll(t.byType[typeName]) }

func decodeAll[T any](entries []func() *T) []*T {
	var decoded []*T
	for _, entry := range entries {
		decoded = append(decoded, entry())
	}
	return decoded
}
