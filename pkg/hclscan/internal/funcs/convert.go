package funcs

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// convertToType is convert, whose second argument is a type as a variable declares it.
func convertToType(c *call) symbolic.Value {
	return c.Convert(c.scope.Eval(c.expr.Args[0]), configs.ParseType(c.expr.Args[1]), c.scope)
}

func converting(kind configs.TypeKind) func(*call) symbolic.Value {
	return func(c *call) symbolic.Value { return c.convertTo(kind, c.args[0]) }
}

func (c *call) convertTo(kind configs.TypeKind, v symbolic.Value) symbolic.Value {
	t := &configs.Type{Kind: kind, Element: &configs.Type{}}
	return c.Map(v, func(v symbolic.Value) symbolic.Value {
		if from := v.TypeKind(); from == configs.TypeTuple || from == configs.TypeObject {
			// No one type may fit the elements of this unknown.
			return c.Map(c.MayFail(v), func(v symbolic.Value) symbolic.Value { return c.Convert(v, t, c.scope) })
		}
		if v.Listable() && !t.IsPrimitive() && len(v.Items) <= symbolic.MaxCountedItems {
			// Small literals may mix types, and that shows only once computed.
			for _, it := range v.Items {
				c.Force(it.Lazy)
			}
		}
		return c.Convert(v, t, c.scope)
	})
}
