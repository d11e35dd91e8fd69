package comparison

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

func readArchive(t *testing.T, name string) *txtar.Archive {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func parse(t *testing.T, text string) *hclwrite.File {
	file, diags := hclwrite.ParseConfig([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%v in:\n%s", diags, text)
	}
	return file
}

// declarations are the inputs and outputs of one folder in one release.
type declarations struct{ inputs, outputs []string }

var declaration = regexp.MustCompile(`(?m)^(variable|output) "?([\w-]+)`)

// declaredIn is empty for a folder that a release does not have.
func declaredIn(t *testing.T, dir string) declarations {
	files, _ := filepath.Glob(filepath.Join(dir, "*.tf"))
	var d declarations
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(text), -1) {
			if match[1] == "variable" {
				d.inputs = append(d.inputs, match[2])
			} else {
				d.outputs = append(d.outputs, match[2])
			}
		}
	}
	return d
}

var outputRead = regexp.MustCompile(`module\.it\.(\w+)`)

// allows is false for a block that Terraform would reject, since it reads an output that is not there.
func (d declarations) allows(block *hclwrite.Block) bool {
	for line := range strings.Lines(string(block.BuildTokens(nil).Bytes())) {
		for _, match := range outputRead.FindAllStringSubmatch(line, -1) {
			if !slices.Contains(d.outputs, match[1]) && !strings.Contains(line, "try(") {
				return false
			}
		}
	}
	return true
}

// callFor writes a call of one release, with only the inputs and outputs that the release has.
func callFor(t *testing.T, r *catalog.Repository, m catalog.Module, source, tag string, declared declarations) string {
	calls := readArchive(t, "calls.txtar").Files
	i := slices.IndexFunc(calls, func(f txtar.File) bool { return slices.Contains(strings.Fields(f.Name), m.Description) })
	if i < 0 {
		t.Fatalf("testdata/calls.txtar has no call for %s", m.Description)
	}
	release := strings.TrimPrefix(tag, "v")
	major, _, _ := strings.Cut(release, ".")
	file := parse(t, strings.NewReplacer("SERVICE", r.Modules[0].Words["SERVICE"], "MAJOR", major).Replace(string(calls[i].Data)))
	call := file.Body().FirstMatchingBlock("module", []string{"it"}).Body()
	for name := range call.Attributes() {
		if !slices.Contains(declared.inputs, name) {
			call.RemoveAttribute(name)
		}
	}
	for _, block := range file.Body().Blocks() {
		if !declared.allows(block) {
			file.Body().RemoveBlock(block)
		}
	}
	call.SetAttributeValue("source", cty.StringVal(source))
	call.SetAttributeValue("version", cty.StringVal(release))
	return string(file.Bytes())
}

// This needs no clones, so that a new description cannot be left out of the comparison.
func TestEachDescriptionHasACall(t *testing.T) {
	for _, r := range repositories(t) {
		for _, m := range r.Modules {
			callFor(t, r, m, r.Name, r.Newest, declarations{})
		}
	}
}

// scenario varies the ordinary call: it redefines locals, and may add blocks.
type scenario struct {
	name           string
	ordinary, text string
}

func scenarios(t *testing.T) []scenario {
	archive := readArchive(t, "scenarios.txtar")
	var all []scenario
	for _, file := range archive.Files {
		all = append(all, scenario{file.Name, string(archive.Comment), string(file.Data)})
	}
	return all
}

var (
	variedLocal = regexp.MustCompile(`(?m)^(?:locals \{)? +(\w+) += `)
	policyBlock = regexp.MustCompile(`resource "ibm_iam_authorization_policy"`)
)

// bearsOn leaves out a scenario that would only repeat the ordinary call, and so agree for nothing.
func (s scenario) bearsOn(call string) bool {
	if strings.Contains(s.text, "local.storage") {
		return strings.Contains(call, " storage ")
	}
	if policyBlock.MatchString(s.text) {
		return strings.Contains(call, "source_service ")
	}
	varied := variedLocal.FindAllStringSubmatch(s.text, -1)
	return varied == nil || slices.ContainsFunc(varied, func(match []string) bool {
		return regexp.MustCompile(`\blocal\.` + match[1] + `\b`).MatchString(call)
	})
}

// root is a whole configuration, with a second call if the scenario's name ends in "twice".
// Of two locals with one name, the later stays.
func (s scenario) root(t *testing.T, call string) string {
	file := parse(t, s.ordinary+call+s.text)
	if strings.HasSuffix(s.name, "twice") {
		twin := parse(t, call).Body().FirstMatchingBlock("module", []string{"it"})
		twin.SetLabels([]string{"twin"})
		file.Body().AppendBlock(twin)
	}
	defined := map[string]*hclwrite.Body{}
	for _, block := range file.Body().Blocks() {
		if block.Type() != "locals" {
			continue
		}
		for name := range block.Body().Attributes() {
			if earlier := defined[name]; earlier != nil {
				earlier.RemoveAttribute(name)
			}
			defined[name] = block.Body()
		}
	}
	return string(file.Bytes())
}
