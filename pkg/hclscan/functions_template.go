package hclscan

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
)

// maxTemplateDepth bounds the templates that render each other.
const maxTemplateDepth = 16

func (c *call) templateFile() Value {
	return c.each(c.textArgument(0), func(path Value) Value {
		return c.each(c.fromFile(path, ctyfuncs.UTF8), func(template Value) Value {
			name := ""
			if template.kind == kindString && (path.trail == nil || !path.trail.secret) {
				name = c.root.workspace.display(c.root.inside(scalarText(path)))
			}
			return c.render(name, template)
		})
	})
}

func (c *call) templateString() Value {
	return c.each(c.textArgument(0), func(template Value) Value { return c.render("", template) })
}

// render evaluates a template with the variables in the second argument. The
// name of its file, if it has one, goes into messages.
func (c *call) render(name string, template Value) Value {
	switch {
	case template.kind == kindUnknown:
		return c.unknown(template, c.args[1])
	case !IsLiteral(template.text):
		return c.uncomputed("gets a template that is not wholly known")
	case c.scope.templates >= maxTemplateDepth:
		return c.uncomputed(fmt.Sprintf("passes the limit of %d nested templates", maxTemplateDepth))
	}
	c.spend(len(template.text) / 16)
	expr, err := source.ParseTemplate(name, []byte(template.text))
	if err != nil {
		// The parser's message may quote the text.
		return c.uncomputed("gets a template that cannot be parsed")
	}
	return c.each(c.args[1], func(variables Value) Value {
		if variables.kind == kindNull || !variables.typeKind().convertsTo(typeMap) {
			return c.invalid("needs a map of variables")
		}
		inside := &scope{module: c.scope.module, many: c.scope.many, templates: c.scope.templates + 1}
		f := c.newFaults()
		f.expect(option{always, variables}, typeMap)
		for _, reference := range expr.Variables() {
			if name := reference.RootName(); inside.find(name) == nil {
				value, given := c.lookup(variables, name)
				if given == never {
					return c.invalid("lacks a variable that its template uses")
				}
				f.add(c.logic.Not(given), c.invalid("lacks a variable that its template uses"))
				inside = inside.bind(name, ready(value))
			}
		}
		return f.or(c.eval(expr, inside).marked(template.trail))
	})
}
