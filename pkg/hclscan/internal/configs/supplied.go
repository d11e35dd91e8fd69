package configs

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Supply is the winning value of a root variable.
type Supply struct {
	Expr hclsyntax.Expression
	// From names a source that is no file.
	From   string
	Secret bool
}

// loadVariables applies each source in Terraform's order, lowest first.
func (r *Root) loadVariables() {
	ld := r.Loader
	r.Supplied = map[string]Supply{}
	declared := r.Tree.Module.Variables
	fromFile := func(path string) {
		file := ld.VarFile(path)
		if file.Err != nil {
			r.problems = append(r.problems, ProblemOf(file.Name, file.Err))
		}
		r.files = append(r.files, file.Name)
		for name, expr := range file.Values {
			r.Supplied[name] = Supply{Expr: expr}
		}
	}
	for name := range declared {
		if text, ok := ld.env["TF_VAR_"+name]; ok {
			r.Supplied[name] = Supply{Expr: textOf(text), From: "TF_VAR_" + name, Secret: true}
		}
	}
	for _, name := range ld.List(r.dir).AutoVars {
		fromFile(filepath.Join(r.dir, name))
	}
	for _, path := range r.varFiles {
		fromFile(path)
	}
	for _, a := range ld.settings.Assignments {
		if a.File != "" {
			fromFile(ld.Absolute(a.File))
		} else {
			r.Supplied[a.Name] = Supply{Expr: textOf(a.Value), From: "--var " + a.Name}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Supplied)) {
		if s, v := r.Supplied[name], declared[name]; v != nil && s.From != "" && v.Type != nil && !v.Type.IsPrimitive() {
			r.parseSupplied(v, s)
		}
	}
}

func textOf(text string) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(SanitizeUTF8(text))}
}

// parseSupplied reads text as an expression, as Terraform does for a type that is not primitive.
func (r *Root) parseSupplied(v *Variable, s Supply) {
	text, _ := LiteralString(s.Expr)
	expr, err := source.ParseExpression("", []byte(text))
	invalid := err != nil
	if !invalid {
		_, invalid = nonLiteral(expr)
	}
	if invalid {
		r.problems = append(r.problems, finding.Problem{
			File: v.Header.Filename, Line: v.Header.Start.Line,
			Message: s.From + " is not a valid value for this variable's type: write it as in a .tfvars file",
		})
		return
	}
	s.Expr = expr
	r.Supplied[v.Name] = s
}
