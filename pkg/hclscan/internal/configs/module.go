package configs

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Module is one directory, decoded but not evaluated. It is shared by every
// root that calls it, and does not change once loaded.
type Module struct {
	Dir       string
	files     []string
	Variables map[string]*Variable
	Locals    map[string]*hclsyntax.Attribute
	// Named holds every other block by its address, such as data.t.n, module.n,
	// output.n or provider.n.alias.
	Named                     map[string]*Block
	Resources, Calls, Outputs []*Block
	Problems                  []finding.Problem
	// Others are the blocks that bear on no key, but may read one.
	Others []*hclsyntax.Body
	// HasMoves is set if a moved or import block ties a resource to another object.
	HasMoves bool
	Moves    []Move
	// references and literals remember what is written in an expression, since every root that calls the module asks.
	references memo.Map[hclsyntax.Expression, []mention]
	literals   memo.Map[hclsyntax.Expression, Literals]
	// providerVersions holds the constraints in required_providers, by local name.
	providerVersions map[string]string
	// Backend is the body of the terraform block that holds a backend or cloud block, or nil.
	Backend *hclsyntax.Body
}

// Block is a top-level block after overrides.
type Block struct {
	Kind, Type, Name string
	Address          string
	Body             *hclsyntax.Body
	Header           hcl.Range
}

// Variable is a variable block.
type Variable struct {
	Name string
	// Type is nil if none is declared.
	Type               *Type
	Default            hclsyntax.Expression
	Sensitive, NotNull bool
	Header             hcl.Range
}

// Module decodes a directory, at most once.
func (ld *Loader) Module(dir string) *Module {
	return ld.modules.Compute(dir, func() *Module {
		l := ld.List(dir)
		m := &Module{Dir: dir, files: make([]string, len(l.Files))}
		if l.Err != nil {
			m.Problems = append(m.Problems, ProblemOf(ld.Display(dir), l.Err))
		}
		bodies, errs := make([]*hclsyntax.Body, len(l.Files)), make([]error, len(l.Files))
		parallel.Each(len(l.Files), func(i int) {
			var text []byte
			if m.files[i], text, errs[i] = ld.Read(filepath.Join(dir, l.Files[i])); errs[i] == nil {
				bodies[i], errs[i] = ParseConfig(m.files[i], text)
			}
		})
		var plain, overrides []*hclsyntax.Body
		for i, body := range bodies {
			switch {
			case errs[i] != nil:
				m.Problems = append(m.Problems, ProblemOf(m.files[i], errs[i]))
			case isOverride(l.Files[i]):
				overrides = append(overrides, body)
			default:
				plain = append(plain, body)
			}
		}
		m.decode(plain, overrides)
		return m
	})
}

// DescribedPrefix starts the file name of a Description.
const DescribedPrefix = "catalog:"

func (ld *Loader) described(d Description) *Module {
	name := DescribedPrefix + d.Name
	return ld.modules.Compute(name, func() *Module {
		m := &Module{}
		var bodies []*hclsyntax.Body
		if body, err := source.ParseHCL(name, d.Source); err != nil {
			m.Problems = append(m.Problems, ProblemOf(name, err))
		} else {
			bodies = append(bodies, body)
		}
		m.decode(bodies, nil)
		return m
	})
}

// ParseConfig parses a Terraform file in native syntax or JSON.
func ParseConfig(name string, text []byte) (*hclsyntax.Body, error) {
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
	return 0, kind == "locals" || kind == "moved" || kind == "removed" || kind == "import" || kind == "terraform"
}

func (m *Module) decode(plain, overrides []*hclsyntax.Body) {
	m.Variables, m.Locals, m.Named = map[string]*Variable{}, map[string]*hclsyntax.Attribute{}, map[string]*Block{}
	m.providerVersions = map[string]string{}
	for i, body := range slices.Concat(plain, overrides) {
		for _, b := range body.Blocks {
			m.add(b, i >= len(plain))
		}
	}
	for _, b := range m.Named {
		if b.Kind == "variable" {
			m.Variables[b.Name] = decodeVariable(b)
		}
	}
	m.findLocalCycle()
}

func (m *Module) add(written *hclsyntax.Block, overriding bool) {
	labels, read := labelCount(written.Type)
	if !read {
		return
	}
	if len(written.Labels) != labels {
		m.problem(written.TypeRange, fmt.Sprintf("a %s block needs %d labels, not %d", written.Type, labels, len(written.Labels)))
		return
	}
	if written.Type == "terraform" {
		m.addRequirements(written.Body)
		if holds(written.Body, "backend") || holds(written.Body, "cloud") {
			m.Backend = written.Body
		}
		return
	}
	if written.Type == "removed" {
		m.addMove(written)
		return
	}
	if written.Type == "moved" {
		m.addMove(written)
	}
	if written.Type == "moved" || written.Type == "import" || written.Type == "check" {
		m.HasMoves, m.Others = m.HasMoves || written.Type != "check", append(m.Others, written.Body)
		for _, inner := range written.Body.Blocks {
			if inner.Type == "data" {
				m.add(inner, overriding)
			}
		}
		return
	}
	if written.Type == "locals" {
		for name, attribute := range written.Body.Attributes {
			if m.Locals[name] == nil || overriding {
				m.Locals[name] = attribute
			}
		}
		return
	}
	b := &Block{Kind: written.Type, Name: written.Labels[labels-1], Body: unescaped(written), Header: written.DefRange()}
	b.Address = strings.Join(written.Labels, ".")
	if labels == 2 {
		b.Type = written.Labels[0]
	}
	if b.Kind != "resource" {
		b.Address = b.Kind + "." + b.Address
	}
	if alias := b.Body.Attributes["alias"]; alias != nil && b.Kind == "provider" {
		b.Address += "." + NameOf(alias.Expr)
	}
	earlier := m.Named[b.Address]
	switch {
	case earlier == nil:
		m.Named[b.Address] = b
	case overriding:
		earlier.Body = overridden(earlier.Body, b.Body)
		return
	case labels != 2:
		// Terraform rejects a second declaration. A second resource is still
		// checked, though nothing can refer to it.
		return
	}
	switch b.Kind {
	case "resource", "data":
		m.Resources = append(m.Resources, b)
	case "module":
		m.Calls = append(m.Calls, b)
	case "output":
		m.Outputs = append(m.Outputs, b)
	case "ephemeral", "action":
		m.Others = append(m.Others, b.Body)
	}
}

// holds reports whether body has such a nested block, which from JSON is an attribute.
func holds(body *hclsyntax.Body, kind string) bool {
	return body.Attributes[kind] != nil || slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == kind })
}

func (m *Module) problem(at hcl.Range, message string) {
	m.Problems = append(m.Problems, finding.Problem{File: at.Filename, Line: at.Start.Line, Message: message})
}

func decodeVariable(b *Block) *Variable {
	v := &Variable{Name: b.Name, Header: b.Header, Default: b.Argument("default")}
	if expr := b.Argument("type"); expr != nil {
		v.Type = ParseType(expr)
	}
	// What is not plainly false may be true, and then must not be printed.
	v.Sensitive = MayBeTrue(b.Argument("sensitive")) || MayBeTrue(b.Argument("ephemeral"))
	v.NotNull = b.Argument("nullable") != nil && !MayBeTrue(b.Argument("nullable"))
	return v
}

// Argument is the expression of an attribute, or nil.
func (b *Block) Argument(name string) hclsyntax.Expression {
	if attribute := b.Body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// Enabled is the expression of OpenTofu's switch in the lifecycle block, or nil.
func (b *Block) Enabled() hclsyntax.Expression {
	if lifecycle := lifecycleOf(b.Body); lifecycle != nil && lifecycle.Body.Attributes["enabled"] != nil {
		return lifecycle.Body.Attributes["enabled"].Expr
	}
	return nil
}

// HasComputedSource reports whether a module call's source is more than a plain string.
func (b *Block) HasComputedSource() bool {
	_, isLiteral := LiteralString(b.Argument("source"))
	return !isLiteral && b.Argument("source") != nil
}
