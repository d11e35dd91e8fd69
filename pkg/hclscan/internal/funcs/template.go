package funcs

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// maxTemplateDepth bounds the templates that render each other.
const maxTemplateDepth = 16

func templateFile(c *call) symbolic.Value {
	return c.Map(c.textArgument(0), func(path symbolic.Value) symbolic.Value {
		return c.Map(c.fromFile(path, ctyfuncs.UTF8), func(template symbolic.Value) symbolic.Value {
			name := ""
			if template.Kind == symbolic.KindString && (path.Trail == nil || !path.Trail.Secret) {
				name = c.root.Loader.Display(c.root.Inside(symbolic.ScalarText(path)))
			}
			return c.render(name, template)
		})
	})
}

func templateString(c *call) symbolic.Value {
	return c.Map(c.textArgument(0), func(template symbolic.Value) symbolic.Value { return c.render("", template) })
}

// render evaluates a template with the variables in the second argument. The
// name of its file, if it has one, goes into messages.
func (c *call) render(name string, template symbolic.Value) symbolic.Value {
	switch {
	case template.Kind == symbolic.KindUnknown:
		return c.unknown(template, c.args[1])
	case !shapematch.IsLiteral(template.Text):
		return c.uncomputed("gets a template that is not wholly known")
	case c.scope.TemplateDepth() >= maxTemplateDepth:
		return c.uncomputed(fmt.Sprintf("passes the limit of %d nested templates", maxTemplateDepth))
	}
	c.Spend(len(template.Text) / 16)
	expr, err := source.ParseTemplate(name, []byte(template.Text))
	if err != nil {
		// The parser's message may quote the text.
		return c.uncomputed("gets a template that cannot be parsed")
	}
	return c.Map(c.args[1], func(variables symbolic.Value) symbolic.Value {
		if variables.Kind == symbolic.KindNull || !variables.TypeKind().ConvertsTo(configs.TypeMap) {
			return c.invalid("needs a map of variables")
		}
		used := map[string]symbolic.Value{}
		f := c.NewFailureSet()
		f.Expect(symbolic.Option{When: logic.Always, Value: variables}, configs.TypeMap)
		for _, reference := range expr.Variables() {
			if name := reference.RootName(); used[name].Node == nil {
				value, given := c.Lookup(variables, name)
				if given == logic.Never {
					return c.invalid("lacks a variable that its template uses")
				}
				f.Add(c.Logic.Not(given), c.invalid("lacks a variable that its template uses"))
				used[name] = value
			}
		}
		return f.OrValue(c.scope.Render(expr, used).WithMarks(template.Trail))
	})
}
