package flow

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// TestFile is what a .tftest.hcl or .tofutest.hcl file, or its JSON form, refers to.
type TestFile struct {
	references []hcl.Traversal
	// unparsed is the file's name if it could not be parsed.
	unparsed string
}

func isTestFile(name string) bool {
	extension := filepath.Ext(name)
	inner := filepath.Ext(strings.TrimSuffix(name, extension))
	return (extension == ".hcl" || extension == ".json") && (inner == ".tftest" || inner == ".tofutest")
}

// TestFiles finds the test files at and below top, by the directories that they
// may run: their own, the nearest configuration above it, and those that they name.
func (flows *Index) TestFiles(ctx context.Context, top string) map[string][]TestFile {
	tests := map[string][]TestFile{}
	var search func(dir, above string)
	search = func(dir, above string) {
		l, subjects := flows.List(dir), []string{}
		if above != "" {
			subjects = append(subjects, above)
		}
		if len(l.Files) > 0 {
			subjects, above = append(subjects, dir), dir
		}
		entries, _ := flows.ReadDir(dir) // The search for roots reports a directory that cannot be read.
		for _, entry := range entries {
			if !isTestFile(entry.Name()) {
				continue
			}
			file, text := flows.testFile(filepath.Join(dir, entry.Name()))
			for _, subject := range subjects {
				for _, run := range append(flows.quotedDirs(subject, text), subject) {
					tests[run] = append(tests[run], file)
				}
			}
		}
		for _, name := range l.Folders {
			if ctx.Err() == nil {
				search(filepath.Join(dir, name), above)
			}
		}
	}
	search(flows.Real(top), "")
	return tests
}

func (flows *Index) testFile(path string) (file TestFile, text []byte) {
	name, text, err := flows.Read(path)
	switch {
	case err != nil:
	case strings.HasSuffix(name, ".json"):
		if _, err = source.ParseJSON(name, text); err == nil {
			file.references, err = jsonReferences(name, text)
		}
	default:
		var body *hclsyntax.Body
		if body, err = source.ParseHCL(name, text); err == nil {
			file.references = referencesIn(body)
		}
	}
	if err != nil {
		file.unparsed = name
	}
	return file, text
}

func referencesIn(body *hclsyntax.Body) []hcl.Traversal {
	var references []hcl.Traversal
	for _, attribute := range body.Attributes {
		references = append(references, attribute.Expr.Variables()...)
	}
	for _, b := range body.Blocks {
		references = append(references, referencesIn(b.Body)...)
	}
	return references
}

var quotedRelativePath = regexp.MustCompile(`"(\.\.?(?:[/\\][^"\n]*)?)"`)

// quotedDirs lists the directories with Terraform files that a text names by a path relative to dir.
func (flows *Index) quotedDirs(dir string, text []byte) []string {
	var dirs []string
	for _, match := range quotedRelativePath.FindAllSubmatch(text, -1) {
		if named := flows.LocalDir(dir, string(match[1])); len(flows.List(named).Files) > 0 {
			dirs = append(dirs, named)
		}
	}
	return dirs
}

// MayCall reports whether a file that cannot be parsed, named as in reports, may
// call the module in dir: it quotes a path to it, or cannot even be read.
func (flows *Index) MayCall(file, dir string) bool {
	path := flows.Absolute(filepath.FromSlash(file))
	if isDir, _ := flows.IsDir(path); !isDir && !configs.IsTerraformFile(file) {
		return false
	}
	text, err := flows.Contents(path)
	return slices.Contains(flows.quotedDirs(filepath.Dir(path), text), dir) || err != nil
}

// IsAutoLoaded reports whether a variable file belongs to the configuration beside it, because Terraform loads it unasked.
func (flows *Index) IsAutoLoaded(path string) bool {
	return configs.IsAutoVarFile(filepath.Base(path)) && len(flows.List(filepath.Dir(path)).Files) > 0
}

// VariableAt names the variable whose value holds a span of a variable file. It is empty for any other file.
func (flows *Index) VariableAt(at Span) string {
	if !configs.IsTerraformFile(at.File) {
		for name, expr := range flows.VarFile(at.File).Values {
			if expr.Range().ContainsOffset(at.Start) {
				return name
			}
		}
	}
	return ""
}
