package configs

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/source"
)

// VarFile is a parsed variable file.
type VarFile struct {
	Name   string
	Values map[string]hclsyntax.Expression
	Err    error
}

// VarFile parses a variable file, at most once.
func (ld *Loader) VarFile(path string) *VarFile {
	return ld.varFiles.Compute(path, func() *VarFile {
		name, text, err := ld.Read(path)
		file := &VarFile{Name: name, Values: map[string]hclsyntax.Expression{}, Err: err}
		if err == nil {
			file.Err = file.parse(text)
		}
		return file
	})
}

func (f *VarFile) parse(text []byte) error {
	if strings.HasSuffix(f.Name, ".json") {
		object, err := source.ParseJSON(f.Name, text)
		if err != nil {
			return err
		}
		for _, entry := range object.Items {
			f.Values[NameOf(entry.KeyExpr)] = entry.ValueExpr
		}
		return nil
	}
	body, err := source.ParseHCL(f.Name, text)
	if err != nil {
		return err
	}
	if len(body.Blocks) > 0 {
		return &source.Error{File: f.Name, Line: body.Blocks[0].TypeRange.Start.Line, Message: "a variable file holds no blocks: write NAME = VALUE"}
	}
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		expr := body.Attributes[name].Expr
		if at, found := nonLiteral(expr); found {
			return &source.Error{File: f.Name, Line: at.Start.Line, Message: "the value of " + name + " is not a literal: put quotes around a string"}
		}
		f.Values[name] = expr
	}
	return nil
}

// nonLiteral finds a reference or a function call. Terraform allows neither in
// a variable's value, where it is likely to be a secret that lacks its quotes.
func nonLiteral(expr hclsyntax.Expression) (at hcl.Range, found bool) {
	if references := expr.Variables(); len(references) > 0 {
		return references[0].SourceRange(), true
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && !found {
			at, found = call.NameRange, true
		}
		return nil
	})
	return at, found
}
