package flow

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// syntaxIndex is everything that is written in a directory, arranged for following
// references both ways. Unlike a module, it keeps every block, overridden or of any type.
type syntaxIndex struct {
	nodes   map[Span]hclsyntax.Expression
	parents map[hclsyntax.Expression]hclsyntax.Expression
	// arguments gives the argument that each expression is part of.
	arguments map[hclsyntax.Expression]*argumentSyntax
	// references and definitions are keyed by referenceKey and argumentSyntax.address.
	references  map[string][]*hclsyntax.ScopeTraversalExpr
	definitions map[string][]hclsyntax.Expression
	// undecoded are the references in JSON that belong to no known block.
	undecoded []hcl.Traversal
	// unparsed names a file that could not be parsed, if there is one.
	unparsed string
}

// argumentSyntax is an argument and the blocks around it, outermost first.
type argumentSyntax struct {
	*hclsyntax.Attribute
	blocks []*hclsyntax.Block
}

// owner is the address of the top-level block, such as module.vpc or resource.t.n.
func (a *argumentSyntax) owner() string {
	return strings.Join(append([]string{a.blocks[0].Type}, a.blocks[0].Labels...), ".")
}

// address names an argument of a top-level block, such as output.id.value. It is empty for a nested one.
func (a *argumentSyntax) address() string {
	if len(a.blocks) == 1 || (len(a.blocks) == 2 && a.blocks[1].Type == "_") {
		return a.owner() + "." + a.Name
	}
	return ""
}

// referenceKey is the start of a traversal: local.x, var.x or module.x, and otherwise its first name.
func referenceKey(t hcl.Traversal) string {
	name := t.RootName()
	if second := configs.StepName(t, 1); second != "" && (name == "local" || name == "var" || name == "module") {
		return name + "." + second
	}
	return name
}

func (flows *Index) syntaxOf(dir string) *syntaxIndex {
	return flows.syntax.Compute(dir, func() *syntaxIndex {
		index := &syntaxIndex{
			nodes: map[Span]hclsyntax.Expression{}, parents: map[hclsyntax.Expression]hclsyntax.Expression{},
			arguments:  map[hclsyntax.Expression]*argumentSyntax{},
			references: map[string][]*hclsyntax.ScopeTraversalExpr{}, definitions: map[string][]hclsyntax.Expression{},
		}
		files := flows.List(dir).Files
		for _, file := range slices.Concat(files, flows.hiddenByTofu(dir, files)) {
			if name, err := index.addFile(flows, filepath.Join(dir, file)); err != nil {
				index.unparsed = name
			}
		}
		return index
	})
}

// hiddenByTofu lists the .tf files that OpenTofu skips for a .tofu file of the same name. Terraform reads them.
func (flows *Index) hiddenByTofu(dir string, files []string) []string {
	var hidden []string
	for _, file := range files {
		if before, after, ok := strings.Cut(file, ".tofu"); ok {
			if isDir, err := flows.IsDir(filepath.Join(dir, before+".tf"+after)); err == nil && !isDir {
				hidden = append(hidden, before+".tf"+after)
			}
		}
	}
	return hidden
}

func (index *syntaxIndex) addFile(flows *Index, path string) (name string, err error) {
	name, text, err := flows.Read(path)
	if err != nil {
		return name, err
	}
	body, err := configs.ParseConfig(name, text)
	if err != nil {
		return name, err
	}
	indexer := &fileIndexer{index: index, file: flows.Real(path), counts: map[string]int{}}
	indexer.addBlocks(body, nil)
	if !strings.HasSuffix(name, ".json") {
		return name, nil
	}
	all, err := jsonReferences(name, text)
	counts := map[string]int{}
	for _, t := range all {
		counts[referenceKey(t)]++
	}
	index.undecoded = append(index.undecoded, slices.DeleteFunc(all, func(t hcl.Traversal) bool {
		return counts[referenceKey(t)] <= indexer.counts[referenceKey(t)]
	})...)
	return name, err
}

// jsonReferences lists the references in all the strings of a JSON file that is within the parser's limits.
func jsonReferences(name string, text []byte) ([]hcl.Traversal, error) {
	expr, diagnostics := hcljson.ParseExpression(bytes.TrimPrefix(text, []byte("\ufeff")), name)
	if diagnostics.HasErrors() {
		return nil, &source.Error{File: name, Message: "is not valid JSON"}
	}
	return expr.Variables(), nil
}

// fileIndexer adds one file to an index. It is an hclsyntax.Walker.
type fileIndexer struct {
	index *syntaxIndex
	// file is the real path.
	file     string
	argument *argumentSyntax
	stack    []hclsyntax.Expression
	// counts says how often the file has each referenceKey.
	counts map[string]int
}

func (f *fileIndexer) addBlocks(body *hclsyntax.Body, around []*hclsyntax.Block) {
	for _, b := range body.Blocks {
		blocks := append(slices.Clip(around), b)
		for _, attribute := range b.Body.Attributes {
			f.argument = &argumentSyntax{attribute, blocks}
			if address := f.argument.address(); address != "" {
				f.index.definitions[address] = append(f.index.definitions[address], attribute.Expr)
			}
			_ = hclsyntax.Walk(attribute.Expr, f) // The walker reports nothing.
		}
		f.addBlocks(b.Body, blocks)
	}
}

func (f *fileIndexer) Enter(node hclsyntax.Node) hcl.Diagnostics {
	expr, ok := node.(hclsyntax.Expression)
	if !ok {
		return nil
	}
	if len(f.stack) > 0 {
		f.index.parents[expr] = f.stack[len(f.stack)-1]
	}
	f.stack, f.index.arguments[expr] = append(f.stack, expr), f.argument
	if span := (Span{f.file, expr.Range().Start.Byte, expr.Range().End.Byte}); f.index.nodes[span] == nil {
		f.index.nodes[span] = expr
	}
	if x, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok {
		key := referenceKey(x.Traversal)
		f.index.references[key] = append(f.index.references[key], x)
		f.counts[key]++
	}
	return nil
}

func (f *fileIndexer) Exit(node hclsyntax.Node) hcl.Diagnostics {
	if _, ok := node.(hclsyntax.Expression); ok {
		f.stack = f.stack[:len(f.stack)-1]
	}
	return nil
}

// isWithin reports whether expr is outer or a part of it.
func (index *syntaxIndex) isWithin(expr, outer hclsyntax.Expression) bool {
	for expr != nil && expr != outer {
		expr = index.parents[expr]
	}
	return expr != nil
}
