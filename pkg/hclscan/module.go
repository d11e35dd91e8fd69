package hclscan

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// module is one directory, decoded but not evaluated. It is shared by every
// root that calls it, and does not change once loaded.
type module struct {
	dir       string
	files     []string
	variables map[string]*variable
	locals    map[string]*hclsyntax.Attribute
	// named holds every other block by its address, such as data.t.n, module.n,
	// output.n or provider.n.alias.
	named                     map[string]*block
	resources, calls, outputs []*block
	problems                  []finding.Problem
	// others are the blocks that bear on no key, but may read one.
	others []*hclsyntax.Body
	// hasMoves is set if a moved or import block ties a resource to another object.
	hasMoves bool
	// hasBackend is set by a backend or cloud block.
	hasBackend bool
}

// block is a top-level block after overrides.
type block struct {
	kind, typ, name string
	address         string
	body            *hclsyntax.Body
	header          hcl.Range
}

type variable struct {
	name string
	// typ is nil if none is declared.
	typ                *typeSpec
	fallback           hclsyntax.Expression
	sensitive, notNull bool
	header             hcl.Range
}

func (w *Workspace) module(dir string) *module {
	return w.modules.get(dir, func() *module {
		l := w.list(dir)
		m := &module{dir: dir, files: make([]string, len(l.files))}
		if l.err != nil {
			m.problems = append(m.problems, problemOf(w.display(dir), l.err))
		}
		bodies, errs := make([]*hclsyntax.Body, len(l.files)), make([]error, len(l.files))
		parallel.Each(len(l.files), func(i int) {
			var text []byte
			if m.files[i], text, errs[i] = w.read(filepath.Join(dir, l.files[i])); errs[i] == nil {
				bodies[i], errs[i] = parseConfig(m.files[i], text)
			}
		})
		var plain, overrides []*hclsyntax.Body
		for i, body := range bodies {
			switch {
			case errs[i] != nil:
				m.problems = append(m.problems, problemOf(m.files[i], errs[i]))
			case isOverride(l.files[i]):
				overrides = append(overrides, body)
			default:
				plain = append(plain, body)
			}
		}
		m.decode(plain, overrides)
		return m
	})
}

// describedPrefix starts the file name of a Description.
const describedPrefix = "catalog:"

func (w *Workspace) described(d Description) *module {
	name := describedPrefix + d.Name
	return w.modules.get(name, func() *module {
		m := &module{}
		var bodies []*hclsyntax.Body
		if body, err := source.ParseHCL(name, d.Source); err != nil {
			m.problems = append(m.problems, problemOf(name, err))
		} else {
			bodies = append(bodies, body)
		}
		m.decode(bodies, nil)
		return m
	})
}

func parseConfig(name string, text []byte) (*hclsyntax.Body, error) {
	if strings.HasSuffix(name, ".json") {
		return parseJSONConfig(name, text)
	}
	return source.ParseHCL(name, text)
}

func isOverride(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return name == "override" || strings.HasSuffix(name, "_override")
}

// labelCount is the number of labels on the top-level blocks that are read.
func labelCount(kind string) (int, bool) {
	switch kind {
	case "resource", "data", "ephemeral", "action":
		return 2, true
	case "variable", "output", "module", "provider", "check":
		return 1, true
	}
	return 0, kind == "locals" || kind == "moved" || kind == "import" || kind == "terraform"
}

func (m *module) decode(plain, overrides []*hclsyntax.Body) {
	m.variables, m.locals, m.named = map[string]*variable{}, map[string]*hclsyntax.Attribute{}, map[string]*block{}
	for i, body := range slices.Concat(plain, overrides) {
		for _, b := range body.Blocks {
			m.add(b, i >= len(plain))
		}
	}
	for _, b := range m.named {
		if b.kind == "variable" {
			m.variables[b.name] = decodeVariable(b)
		}
	}
	m.findLocalCycle()
}

func (m *module) add(written *hclsyntax.Block, overriding bool) {
	labels, read := labelCount(written.Type)
	if !read {
		return
	}
	if len(written.Labels) != labels {
		m.problem(written.TypeRange, fmt.Sprintf("a %s block needs %d labels, not %d", written.Type, labels, len(written.Labels)))
		return
	}
	if written.Type == "terraform" {
		m.hasBackend = m.hasBackend || holds(written.Body, "backend") || holds(written.Body, "cloud")
		return
	}
	if written.Type == "moved" || written.Type == "import" || written.Type == "check" {
		m.hasMoves, m.others = m.hasMoves || written.Type != "check", append(m.others, written.Body)
		for _, inner := range written.Body.Blocks {
			if inner.Type == "data" {
				m.add(inner, overriding)
			}
		}
		return
	}
	if written.Type == "locals" {
		for name, attribute := range written.Body.Attributes {
			if m.locals[name] == nil || overriding {
				m.locals[name] = attribute
			}
		}
		return
	}
	b := &block{kind: written.Type, name: written.Labels[labels-1], body: unescaped(written), header: written.DefRange()}
	b.address = strings.Join(written.Labels, ".")
	if labels == 2 {
		b.typ = written.Labels[0]
	}
	if b.kind != "resource" {
		b.address = b.kind + "." + b.address
	}
	if alias := b.body.Attributes["alias"]; alias != nil && b.kind == "provider" {
		b.address += "." + nameOf(alias.Expr)
	}
	earlier := m.named[b.address]
	switch {
	case earlier == nil:
		m.named[b.address] = b
	case overriding:
		earlier.body = overridden(earlier.body, b.body)
		return
	case labels != 2:
		// Terraform rejects a second declaration. A second resource is still
		// checked, though nothing can refer to it.
		return
	}
	switch b.kind {
	case "resource", "data":
		m.resources = append(m.resources, b)
	case "module":
		m.calls = append(m.calls, b)
	case "output":
		m.outputs = append(m.outputs, b)
	case "ephemeral", "action":
		m.others = append(m.others, b.body)
	}
}

// holds reports whether body has such a nested block, which from JSON is an attribute.
func holds(body *hclsyntax.Body, kind string) bool {
	return body.Attributes[kind] != nil || slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == kind })
}

func (m *module) problem(at hcl.Range, message string) {
	m.problems = append(m.problems, finding.Problem{File: at.Filename, Line: at.Start.Line, Message: message})
}

// blockType is the type of the blocks that a block, dynamic or not, stands for.
func blockType(b *hclsyntax.Block) string {
	if b.Type == "dynamic" && len(b.Labels) == 1 {
		return b.Labels[0]
	}
	return b.Type
}

func decodeVariable(b *block) *variable {
	v := &variable{name: b.name, header: b.header, fallback: b.argument("default")}
	if expr := b.argument("type"); expr != nil {
		v.typ = parseType(expr)
	}
	// What is not plainly false may be true, and then must not be printed.
	v.sensitive = mayBeTrue(b.argument("sensitive")) || mayBeTrue(b.argument("ephemeral"))
	v.notNull = b.argument("nullable") != nil && !mayBeTrue(b.argument("nullable"))
	return v
}

func mayBeTrue(expr hclsyntax.Expression) bool {
	return expr != nil && nameOf(expr) != "false"
}

// argument is the expression of an attribute, or nil.
func (b *block) argument(name string) hclsyntax.Expression {
	if attribute := b.body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// enabled is the expression of OpenTofu's switch in the lifecycle block, or nil.
func (b *block) enabled() hclsyntax.Expression {
	if lifecycle := lifecycleOf(b.body); lifecycle != nil && lifecycle.Body.Attributes["enabled"] != nil {
		return lifecycle.Body.Attributes["enabled"].Expr
	}
	return nil
}

func lifecycleOf(body *hclsyntax.Body) *hclsyntax.Block {
	for _, b := range body.Blocks {
		if b.Type == "lifecycle" {
			return b
		}
	}
	return nil
}

// literalString reads a string that has no interpolation.
func literalString(expr hclsyntax.Expression) (string, bool) {
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if x.Val.Type() == cty.String && x.Val.IsKnown() && !x.Val.IsNull() {
			return x.Val.AsString(), true
		}
	case *hclsyntax.TemplateExpr:
		if len(x.Parts) == 1 {
			return literalString(x.Parts[0])
		}
	}
	return "", false
}
