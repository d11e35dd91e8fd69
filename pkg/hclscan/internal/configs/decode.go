package configs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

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

// holds reports whether body has a nested block of a type. In a JSON file, that looks like an attribute.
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
