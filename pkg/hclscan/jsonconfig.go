package hclscan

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
	object, err := source.ParseJSON(name, text)
	if err != nil {
		return nil, err
	}
	var r jsonConfig
	body := &hclsyntax.Body{SrcRange: object.SrcRange}
	for _, entry := range object.Items {
		kind := nameOf(entry.KeyExpr)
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
			if label := nameOf(entry.KeyExpr); label != "//" {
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
	hasBlocks := kind == "" || kind == "resource" || kind == "data"
	for _, entry := range object.Items {
		name, expr := nameOf(entry.KeyExpr), entry.ValueExpr
		header := hclsyntax.Block{Type: name, TypeRange: entry.KeyExpr.Range()}
		var err error
		switch {
		case name == "//":
			continue
		case hasBlocks && name == "dynamic":
			body.Blocks = append(body.Blocks, r.blocks(header, 1, expr, false)...)
			continue
		case hasBlocks && (holdsDynamic(expr) || (kind == "" && name == "content") || (kind != "" && name == "lifecycle")):
			body.Blocks = append(body.Blocks, r.blocks(header, 0, expr, false)...)
			continue
		case kind == "variable" && name == "type":
			if text, ok := literalString(expr); ok {
				at := expr.Range()
				if expr, err = source.ParseExpression("", []byte(text)); err != nil {
					err = &source.Error{File: at.Filename, Line: at.Start.Line, Message: "the type is not a valid type expression"}
				}
			}
		case kind == "variable" || name == "description":
			// These are literal: "${" in them is text.
		default:
			expr, err = source.Templates(expr)
		}
		if err != nil {
			r.fail(err)
			continue
		}
		body.Attributes[name] = &hclsyntax.Attribute{
			Name: name, Expr: expr, NameRange: entry.KeyExpr.Range(), SrcRange: hcl.RangeBetween(entry.KeyExpr.Range(), entry.ValueExpr.Range()),
		}
	}
	return body
}

func holdsDynamic(expr hclsyntax.Expression) bool {
	switch x := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return slices.ContainsFunc(x.Exprs, holdsDynamic)
	case *hclsyntax.ObjectConsExpr:
		return slices.ContainsFunc(x.Items, func(entry hclsyntax.ObjectConsItem) bool {
			_, isText := entry.ValueExpr.(*hclsyntax.LiteralValueExpr)
			return (nameOf(entry.KeyExpr) == "dynamic" && !isText) || holdsDynamic(entry.ValueExpr)
		})
	}
	return false
}
