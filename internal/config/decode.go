package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	configVersion = 1
	maxPath       = 1024
)

// decoder turns the syntax of a config file into a Config. It reads literals
// only and evaluates nothing, so a file cannot make it compute.
type decoder struct {
	// path is absolute; name is how messages spell it.
	path, name string
	// boundary, if set, is the directory that variable files must lie in.
	boundary  string
	ruleNames []string

	config Config
	// seen holds the line of each block, by what may not be repeated.
	seen map[[3]string]int
}

func (d *decoder) decode(src []byte) (Config, error) {
	body, err := source.ParseHCL(d.name, src)
	if err != nil {
		return Config{}, err
	}
	dir := filepath.Dir(d.path)
	d.config = Config{File: d.path, bases: slices.Compact([]string{dir, paths.Resolved(dir)})}
	d.seen = map[[3]string]int{}

	// The version comes first: a newer one explains every unknown key.
	if err := d.version(body.Attributes["version"]); err != nil {
		return Config{}, err
	}
	if err := d.onlyKeys(body, []string{"version", "exclude", "discover_environments"}, []string{"rule", "environment", "link"}); err != nil {
		return Config{}, err
	}
	if err := d.exclude(body.Attributes["exclude"]); err != nil {
		return Config{}, err
	}
	if attr := body.Attributes["discover_environments"]; attr != nil {
		discover, ok := literal(attr.Expr, cty.Bool)
		if !ok {
			return Config{}, d.errorf(attr.SrcRange, "discover_environments must be true or false, without quotes")
		}
		d.config.NoDiscovery = discover.False()
	}
	for _, block := range body.Blocks {
		if len(block.Labels) != 1 || block.Labels[0] == "" {
			return Config{}, d.errorf(block.TypeRange, `this block needs one name: write %s "NAME" { … }`, block.Type)
		}
		decodeBlock := map[string]func(*hclsyntax.Block) error{"rule": d.rule, "environment": d.environment, "link": d.link}[block.Type]
		if err := decodeBlock(block); err != nil {
			return Config{}, err
		}
	}
	return d.config, nil
}

func (d *decoder) version(attr *hclsyntax.Attribute) error {
	if attr == nil {
		return nil
	}
	value, ok := literal(attr.Expr, cty.Number)
	if !ok {
		return d.errorf(attr.SrcRange, "version must be a number: write version = %d", configVersion)
	}
	if version, _ := value.AsBigFloat().Float64(); version != configVersion {
		return d.errorf(attr.SrcRange, "this kmscheck reads config version %d, not %g: upgrade kmscheck", configVersion, version)
	}
	return nil
}

func (d *decoder) exclude(attr *hclsyntax.Attribute) error {
	return d.eachPath(attr, func(written string) error {
		pattern, err := excludePattern(written)
		d.config.excludes = append(d.config.excludes, pattern)
		return err
	})
}

func (d *decoder) rule(block *hclsyntax.Block) error {
	name := block.Labels[0]
	if err := CheckRuleNames(block.Labels, d.ruleNames); err != nil {
		return d.errorf(block.TypeRange, "%v", err)
	}
	if err := cmp.Or(d.once(block, ""), d.onlyKeys(block.Body, []string{"severity", "enabled"}, nil)); err != nil {
		return err
	}
	if attr := block.Body.Attributes["enabled"]; attr != nil {
		enabled, ok := literal(attr.Expr, cty.Bool)
		if !ok {
			return d.errorf(attr.SrcRange, "enabled must be true or false, without quotes")
		}
		if enabled.False() {
			d.config.Disabled = append(d.config.Disabled, name)
		} else {
			d.config.Enabled = append(d.config.Enabled, name)
		}
	}
	if attr := block.Body.Attributes["severity"]; attr != nil {
		written, ok := literalString(attr.Expr)
		if !ok {
			return d.errorf(attr.SrcRange, `severity must be "error", "warning" or "notice", in quotes`)
		}
		severity, err := finding.ParseSeverity(written)
		if err != nil {
			return d.errorf(attr.SrcRange, "unknown severity %.100q: use error, warning or notice, or set enabled = false", written)
		}
		if d.config.Severities == nil {
			d.config.Severities = map[string]finding.Severity{}
		}
		d.config.Severities[name] = severity
	}
	return nil
}

// once refuses a second block of the same type and name within scope.
func (d *decoder) once(block *hclsyntax.Block, scope string) error {
	key := [3]string{block.Type, block.Labels[0], scope}
	if line, repeated := d.seen[key]; repeated {
		return d.errorf(block.TypeRange, "%s %.100q is already set on line %d: merge the two blocks", block.Type, block.Labels[0], line)
	}
	d.seen[key] = block.TypeRange.Start.Line
	return nil
}

// onlyKeys refuses whatever else body holds.
func (d *decoder) onlyKeys(body *hclsyntax.Body, arguments, blocks []string) error {
	unknown := func(name string, at hcl.Range) error {
		return d.errorf(at, "unknown key %.100q: %s", name, suggest.Choice(name, slices.Concat(arguments, blocks)))
	}
	inOrder := slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte)
	})
	for _, attr := range inOrder {
		switch {
		case slices.Contains(blocks, attr.Name):
			return d.errorf(attr.NameRange, `%s is a block: write %[1]s "NAME" { … }`, attr.Name)
		case !slices.Contains(arguments, attr.Name):
			return unknown(attr.Name, attr.NameRange)
		}
	}
	for _, block := range body.Blocks {
		switch {
		case slices.Contains(arguments, block.Type):
			return d.errorf(block.TypeRange, "%s is an argument: write %[1]s = …", block.Type)
		case !slices.Contains(blocks, block.Type):
			return unknown(block.Type, block.TypeRange)
		}
	}
	return nil
}

// eachPath calls use for each element of an optional list of paths.
func (d *decoder) eachPath(attr *hclsyntax.Attribute, use func(string) error) error {
	if attr == nil {
		return nil
	}
	list, ok := attr.Expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		return d.errorf(attr.SrcRange, `%s must be a list of literal strings: write %[1]s = ["…"]`, attr.Name)
	}
	for _, element := range list.Exprs {
		if err := d.onePath(attr.Name, element, use); err != nil {
			return err
		}
	}
	return nil
}

// onePath calls use with a literal path. A backslash is a separator on every
// system, so that a file written on Windows means the same in CI.
func (d *decoder) onePath(key string, expr hclsyntax.Expression, use func(string) error) error {
	written, ok := literalString(expr)
	switch {
	case !ok:
		return d.errorf(expr.Range(), "%s takes only literal strings: write the path in quotes, without references, functions or ${…}", key)
	case written == "" || len(written) > maxPath:
		return d.errorf(expr.Range(), "%s takes paths of 1 to %d bytes", key, maxPath)
	}
	if err := use(strings.ReplaceAll(written, `\`, "/")); err != nil {
		return d.errorf(expr.Range(), "%s %q: %v", key, written, err)
	}
	return nil
}

func (d *decoder) errorf(at hcl.Range, format string, args ...any) error {
	return &source.Error{File: d.name, Line: at.Start.Line, Message: fmt.Sprintf(format, args...)}
}

func literal(expr hclsyntax.Expression, want cty.Type) (cty.Value, bool) {
	lit, ok := expr.(*hclsyntax.LiteralValueExpr)
	if !ok || !lit.Val.Type().Equals(want) {
		return cty.NilVal, false
	}
	return lit.Val, true
}

func literalString(expr hclsyntax.Expression) (string, bool) {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok {
		return "", false
	}
	var text strings.Builder
	for _, part := range template.Parts {
		value, ok := literal(part, cty.String)
		if !ok {
			return "", false
		}
		text.WriteString(value.AsString())
	}
	return text.String(), true
}
