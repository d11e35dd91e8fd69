package hclscan

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// supply is the winning value of a root variable.
type supply struct {
	expr hclsyntax.Expression
	// from names a source that is no file.
	from   string
	secret bool
}

type varFile struct {
	name   string
	values map[string]hclsyntax.Expression
	err    error
}

func (w *Workspace) varFile(path string) *varFile {
	return w.varFiles.get(path, func() *varFile {
		name, text, err := w.read(path)
		file := &varFile{name: name, values: map[string]hclsyntax.Expression{}, err: err}
		if err == nil {
			file.err = file.parse(text)
		}
		return file
	})
}

func (f *varFile) parse(text []byte) error {
	if strings.HasSuffix(f.name, ".json") {
		object, err := source.ParseJSON(f.name, text)
		if err != nil {
			return err
		}
		for _, entry := range object.Items {
			f.values[nameOf(entry.KeyExpr)] = entry.ValueExpr
		}
		return nil
	}
	body, err := source.ParseHCL(f.name, text)
	if err != nil {
		return err
	}
	if len(body.Blocks) > 0 {
		return &source.Error{File: f.name, Line: body.Blocks[0].TypeRange.Start.Line, Message: "a variable file holds no blocks: write NAME = VALUE"}
	}
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		expr := body.Attributes[name].Expr
		if at, found := nonLiteral(expr); found {
			return &source.Error{File: f.name, Line: at.Start.Line, Message: "the value of " + name + " is not a literal: put quotes around a string"}
		}
		f.values[name] = expr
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

// loadVariables applies each source in Terraform's order, lowest first.
func (r *Root) loadVariables() {
	w := r.workspace
	r.supplied = map[string]supply{}
	declared := r.tree.module.variables
	fromFile := func(path string) {
		file := w.varFile(path)
		if file.err != nil {
			r.problems = append(r.problems, problemOf(file.name, file.err))
		}
		r.files = append(r.files, file.name)
		for name, expr := range file.values {
			r.supplied[name] = supply{expr: expr}
		}
	}
	for name := range declared {
		if text, ok := w.env["TF_VAR_"+name]; ok {
			r.supplied[name] = supply{expr: textOf(text), from: "TF_VAR_" + name, secret: true}
		}
	}
	for _, name := range w.list(r.dir).autoVars {
		fromFile(filepath.Join(r.dir, name))
	}
	for _, path := range r.varFiles {
		fromFile(path)
	}
	for _, a := range w.settings.Assignments {
		if a.File != "" {
			fromFile(w.absolute(a.File))
		} else {
			r.supplied[a.Name] = supply{expr: textOf(a.Value), from: "--var " + a.Name}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.supplied)) {
		if s, v := r.supplied[name], declared[name]; v != nil && s.from != "" && v.typ != nil && !v.typ.isPrimitive() {
			r.parseSupplied(v, s)
		}
	}
}

func textOf(text string) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(outside(text))}
}

// parseSupplied reads text as an expression, as Terraform does for a type that is not primitive.
func (r *Root) parseSupplied(v *variable, s supply) {
	text, _ := literalString(s.expr)
	expr, err := source.ParseExpression("", []byte(text))
	invalid := err != nil
	if !invalid {
		_, invalid = nonLiteral(expr)
	}
	if invalid {
		r.problems = append(r.problems, finding.Problem{
			File: v.header.Filename, Line: v.header.Start.Line,
			Message: s.from + " is not a valid value for this variable's type: write it as in a .tfvars file",
		})
		return
	}
	s.expr = expr
	r.supplied[v.name] = s
}

// input is the value of a variable in a called module.
func (e *Evaluation) input(m *instance, v *variable) Value {
	expr := m.call.block.argument(v.name)
	switch {
	case expr != nil:
		given := e.eval(expr, m.arguments).then(trail{hop: hopInput, expr: expr, module: m, name: v.name})
		return e.declared(given, v, m)
	case v.fallback != nil:
		value := e.declared(e.eval(v.fallback, &m.scope), v, m)
		if e.options.FindReaders && e.options.Free != nil && !m.call.external && e.options.Free(e.Alternatives(value)[0]) != Kept {
			return e.Either(value, e.Unknown("var."+v.name+" may be given another value"))
		}
		return value
	}
	return e.Unknown(m.call.block.address + " is not given its required input " + v.name)
}

// declared applies a variable's declaration to a value.
func (e *Evaluation) declared(value Value, v *variable, m *instance) Value {
	if v.notNull && v.fallback != nil {
		value = e.orDefault(value, func() Value { return e.eval(v.fallback, &m.scope) })
	}
	if v.typ != nil {
		value = e.convert(value, v.typ, &m.scope)
	}
	if v.sensitive {
		value = value.Secret()
	}
	return value
}

func (e *Evaluation) rootVariable(m *instance, v *variable) Value {
	value, given := e.givenValue(m, v)
	freedom := Freed
	if given {
		value, freedom = e.declared(value, v, m), Kept
		if e.readGivenValue = true; e.options.Free != nil {
			freedom = e.options.Free(e.Alternatives(value)[0])
		}
		if freedom == Kept {
			return value
		}
		e.givenValues[v.name] = value
	}
	s := e.newSymbol("var." + v.name + " has no value")
	s.label, s.variables, s.typ, s.notNull = "var."+v.name, []string{v.name}, v.typ, v.notNull
	e.variableSymbols[v.name] = s
	if freedom == KeptOrFreed {
		return e.either(e.atom("", s), value, s.value())
	}
	return s.value()
}

func (e *Evaluation) givenValue(m *instance, v *variable) (Value, bool) {
	from := func(source string) trail {
		return trail{hop: hopSupplied, expr: &hclsyntax.LiteralValueExpr{SrcRange: v.header}, module: m, name: source}
	}
	if planned, ok := e.options.Variables[v.name]; ok {
		value, _ := e.decodeJSON(e.String(outside(string(planned))))
		return value.Secret().then(from("the plan")), true
	}
	s, supplied := e.root.supplied[v.name]
	switch {
	case supplied && s.from != "":
		hop := from(s.from)
		hop.secret = s.secret
		return e.eval(s.expr, &m.scope).then(hop), true
	case supplied:
		return e.eval(s.expr, &m.scope), true
	case v.fallback != nil:
		return e.eval(v.fallback, &m.scope).then(trail{defaulted: v}), true
	}
	return Value{}, false
}

// ReadGivenValue reports whether anything evaluated so far read a root variable
// that has a value. If not, freeing the variables would change nothing.
func (e *Evaluation) ReadGivenValue() bool { return e.readGivenValue }

// Switches names the freed root variables whose real values rule out c. If none
// does so alone, it names all that have a say.
func (e *Evaluation) Switches(c Condition) []string {
	var alone, all []string
	for _, atom := range e.logic.Atoms(c.formula) {
		for _, name := range e.atomVariables[atom] {
			value, given := e.givenValues[name]
			if !given || slices.Contains(all, "var."+name) {
				continue
			}
			all = append(all, "var."+name)
			s := e.variableSymbols[name]
			actual := e.equal(s.value(), value)
			if value.contents != nil && len(value.items) == 0 {
				actual = e.isEmpty(s)
			}
			if e.logic.And(c.formula, actual) == never {
				alone = append(alone, "var."+name)
			}
		}
	}
	if len(alone) == 0 {
		alone = all
	}
	slices.Sort(alone)
	return alone
}
