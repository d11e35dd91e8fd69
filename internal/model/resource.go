package model

import (
	"cmp"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// FactAt is what the argument at a dotted path may be, in all the blocks on the way.
func FactAt(from hclscan.Field, path string) Fact {
	steps := strings.Split(path, ".")
	var fact Fact
	for _, block := range BlocksAt(from, steps[:len(steps)-1]) {
		fact = append(fact, block.Get(steps[len(steps)-1]).Alternatives()...)
	}
	return fact
}

// BlocksAt lists the blocks, or maps, at a path.
func BlocksAt(from hclscan.Field, path []string) []hclscan.Field {
	fields := []hclscan.Field{from}
	for _, name := range path {
		var inner []hclscan.Field
		for _, field := range fields {
			inner = append(inner, field.Blocks(name)...)
		}
		fields = inner
	}
	return fields
}

// TypeName is how the catalog names the type of a resource.
func TypeName(r *hclscan.Resource) string { return catalog.TypeName(r.Type(), r.IsData()) }

// Address is the block that findings about a resource name.
func Address(r *hclscan.Resource) string {
	call, _ := r.DescribedCall()
	return cmp.Or(call, r.Block())
}
