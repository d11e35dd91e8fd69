package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/kmscheck/kmscheck/internal/source"
)

// overrides returns the values that tflint's --var and --var-file gave. The SDK
// shows a value but not its source, so these are the values that differ from
// what the engine loads by itself. Passing on the others too would put them
// above the environments in .kmscheck.hcl, and make a default look chosen.
func overrides(host tflint.Runner, root rootModule, env []string) (map[string]cty.Value, error) {
	module, err := host.GetModuleContent(&hclext.BodySchema{Blocks: []hclext.BlockSchema{{
		Type: "variable", LabelNames: []string{"name"},
		Body: &hclext.BodySchema{Attributes: []hclext.AttributeSchema{{Name: "default"}, {Name: "type"}}},
	}}}, &tflint.GetModuleContentOption{ExpandMode: tflint.ExpandModeNone})
	if err != nil {
		return nil, err
	}
	loaded := assignments(root.varFiles)
	values := map[string]cty.Value{}
	for _, block := range module.Blocks {
		name := block.Labels[0]
		expr, used := reference(root.files, name)
		if !used {
			continue
		}
		var value cty.Value
		if err := host.EvaluateExpr(expr, &value, nil); err != nil {
			return nil, fmt.Errorf("tflint has no usable value for var.%s: %w", name, err)
		}
		// The engine hides a sensitive value by its declaration.
		if value, _ = value.UnmarkDeep(); !value.IsWhollyKnown() {
			continue
		}
		own := loaded[name]
		if own == nil {
			own = fromEnvironment(env, name, value.Type())
		}
		if fallback := block.Body.Attributes["default"]; own == nil && fallback != nil {
			own = fallback.Expr
		}
		if own == nil || !yields(own, block.Body.Attributes["type"], value) {
			values[name] = value
		}
	}
	return values, nil
}

// reference finds text that reads the variable, because tflint evaluates only
// what it can cut from one of the module's files.
func reference(files map[string]*hcl.File, name string) (hcl.Expression, bool) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		text := "var." + name
		if strings.HasSuffix(file, ".json") {
			text = `"${` + text + `}"`
		}
		if start := bytes.Index(files[file].Bytes, []byte(text)); start >= 0 {
			return &hclsyntax.ScopeTraversalExpr{SrcRange: hcl.Range{
				Filename: file,
				Start:    hcl.Pos{Line: 1, Column: 1, Byte: start},
				End:      hcl.Pos{Line: 1, Column: 1 + len(text), Byte: start + len(text)},
			}}, true
		}
	}
	return nil, false
}

// assignments gives each variable its last value in files.
func assignments(files []varFile) map[string]hcl.Expression {
	parser := hclparse.NewParser()
	values := map[string]hcl.Expression{}
	for _, f := range files {
		parse := parser.ParseHCL
		if strings.HasSuffix(f.name, ".json") {
			parse = parser.ParseJSON
		}
		// The engine reports a file that does not parse.
		file, diags := parse(f.text, f.name)
		if diags.HasErrors() {
			continue
		}
		attributes, _ := file.Body.JustAttributes()
		for variable, attribute := range attributes {
			values[variable] = attribute.Expr
		}
	}
	return values
}

func fromEnvironment(env []string, name string, want cty.Type) hcl.Expression {
	for _, pair := range slices.Backward(env) {
		text, ok := strings.CutPrefix(pair, "TF_VAR_"+name+"=")
		if !ok {
			continue
		}
		if !want.IsPrimitiveType() {
			if expr, err := source.ParseExpression("", []byte(text)); err == nil {
				return expr
			}
		}
		return hcl.StaticExpr(cty.StringVal(text), hcl.Range{})
	}
	return nil
}

// yields reports whether expr gives want, in a variable of the declared type.
func yields(expr hcl.Expression, declared *hclext.Attribute, want cty.Value) bool {
	got, diags := expr.Value(nil)
	if diags.HasErrors() {
		return false
	}
	if declared != nil {
		if typ, defaults, diags := typeexpr.TypeConstraintWithDefaults(declared.Expr); !diags.HasErrors() {
			if defaults != nil && !got.IsNull() {
				got = defaults.Apply(got)
			}
			if filled, err := convert.Convert(got, typ); err == nil {
				got = filled
			}
		}
	}
	got, err := convert.Convert(got, want.Type())
	return err == nil && got.RawEquals(want)
}
