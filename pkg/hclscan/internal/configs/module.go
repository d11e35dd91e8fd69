package configs

import (
	"path/filepath"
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
