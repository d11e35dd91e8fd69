package configs

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/source"
)

// parseJSONConfig gives a .tf.json file the shape of a native one. Without the
// provider's schema a nested block looks like an attribute, so it stays one,
// unless it holds a dynamic block.
func parseJSONConfig(name string, text []byte) (*hclsyntax.Body, error) {
	object, err := source.ParseJSONBody(name, text)
	if err != nil {
		return nil, err
	}
	var r jsonConfig
	body := &hclsyntax.Body{SrcRange: object.SrcRange}
	for _, entry := range object.Items {
		kind := NameOf(entry.KeyExpr)
		if labels, read := labelCount(kind); read {
			body.Blocks = append(body.Blocks, r.blocks(hclsyntax.Block{Type: kind, TypeRange: entry.KeyExpr.Range()}, labels, entry.ValueExpr, true)...)
		}
	}
	return body, r.err
}

// jsonConfig keeps the first error of a conversion.
type jsonConfig struct{ err error }

func (r *jsonConfig) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// blocks reads the levels of labels that are left, and then the bodies.
func (r *jsonConfig) blocks(header hclsyntax.Block, labels int, expr hclsyntax.Expression, top bool) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	switch x := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for _, element := range x.Exprs {
			blocks = append(blocks, r.blocks(header, labels, element, top)...)
		}
	case *hclsyntax.ObjectConsExpr:
		if labels == 0 {
			kind := ""
			if top {
				kind = header.Type
			}
			header.Body, header.OpenBraceRange = r.body(kind, x), x.OpenRange
			return []*hclsyntax.Block{&header}
		}
		for _, entry := range x.Items {
			if label := NameOf(entry.KeyExpr); label != "//" {
				inner := header
				inner.Labels = append(slices.Clip(header.Labels), label)
				inner.TypeRange, inner.LabelRanges = entry.KeyExpr.Range(), []hcl.Range{entry.KeyExpr.Range()}
				blocks = append(blocks, r.blocks(inner, labels-1, entry.ValueExpr, top)...)
			}
		}
	default:
		if literal, ok := x.(*hclsyntax.LiteralValueExpr); !ok || !literal.Val.IsNull() {
			at := expr.Range()
			r.fail(&source.Error{File: at.Filename, Line: at.Start.Line, Message: "a " + header.Type + " block must be a JSON object"})
		}
	}
	return blocks
}

// body converts a block's object. kind is empty for a nested block.
func (r *jsonConfig) body(kind string, object *hclsyntax.ObjectConsExpr) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.SrcRange}
	hasBlocks := kind == "" || kind == "resource" || kind == "data" || kind == "ephemeral" || kind == "action" || kind == "provider"
	for _, entry := range object.Items {
		name, expr := NameOf(entry.KeyExpr), entry.ValueExpr
		header := hclsyntax.Block{Type: name, TypeRange: entry.KeyExpr.Range()}
		var err error
		switch {
		case name == "//":
			continue
		case hasBlocks && name == "dynamic":
			body.Blocks = append(body.Blocks, r.blocks(header, 1, expr, false)...)
			continue
		case kind == "check" && name == "data":
			body.Blocks = append(body.Blocks, r.blocks(header, 2, expr, true)...)
			continue
		case name == escapeBlock && kind == "module":
			// Its entries are inputs, which are never blocks.
			for _, b := range r.blocks(hclsyntax.Block{Type: "locals", TypeRange: header.TypeRange}, 0, expr, true) {
				b.Type, body.Blocks = name, append(body.Blocks, b)
			}
			continue
		case isLanguageBlock(kind, name) || (hasBlocks && holdsDynamic(expr)):
			body.Blocks = append(body.Blocks, r.blocks(header, 0, expr, false)...)
			continue
		case kind == "variable" && name == "type":
			if text, ok := LiteralString(expr); ok {
				at := expr.Range()
				if expr, err = source.ParseExpression("", []byte(text)); err != nil {
					err = &source.Error{File: at.Filename, Line: at.Start.Line, Message: "the type is not a valid type expression"}
				}
			}
		case kind == "variable" || name == "description":
			// These are literal: "${" in them is text.
		default:
			if hasBlocks {
				dropComments(expr)
			}
			expr, err = source.Templates(expr)
		}
		if err != nil {
			r.fail(err)
			continue
		}
		if earlier := body.Attributes[name]; earlier != nil && hasBlocks {
			// A name that is repeated stands for several blocks.
			expr = &hclsyntax.TupleConsExpr{Exprs: []hclsyntax.Expression{earlier.Expr, expr}, SrcRange: hcl.RangeBetween(earlier.Expr.Range(), expr.Range())}
		}
		body.Attributes[name] = &hclsyntax.Attribute{
			Name: name, Expr: expr, NameRange: entry.KeyExpr.Range(), SrcRange: hcl.RangeBetween(entry.KeyExpr.Range(), entry.ValueExpr.Range()),
		}
	}
	return body
}

// isLanguageBlock reports whether a name in a kind of block is a nested block
// whatever the provider's schema says.
func isLanguageBlock(kind, name string) bool {
	switch kind {
	case "":
		return name == "content"
	case "resource", "data", "ephemeral", "module", "provider":
		return name == "lifecycle" || name == escapeBlock
	case "variable":
		return name == "validation"
	case "output":
		return name == "precondition"
	}
	return false
}

// dropComments removes the "//" entries from what may be nested blocks.
func dropComments(expr hclsyntax.Expression) {
	switch x := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for _, element := range x.Exprs {
			dropComments(element)
		}
	case *hclsyntax.ObjectConsExpr:
		x.Items = slices.DeleteFunc(x.Items, func(entry hclsyntax.ObjectConsItem) bool { return NameOf(entry.KeyExpr) == "//" })
		for _, entry := range x.Items {
			dropComments(entry.ValueExpr)
		}
	}
}

func holdsDynamic(expr hclsyntax.Expression) bool {
	switch x := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return slices.ContainsFunc(x.Exprs, holdsDynamic)
	case *hclsyntax.ObjectConsExpr:
		return slices.ContainsFunc(x.Items, func(entry hclsyntax.ObjectConsItem) bool {
			_, isText := entry.ValueExpr.(*hclsyntax.LiteralValueExpr)
			name := NameOf(entry.KeyExpr)
			return (name == "dynamic" && !isText) || (name != "//" && holdsDynamic(entry.ValueExpr))
		})
	}
	return false
}
