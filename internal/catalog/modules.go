package catalog

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

//go:embed modules
var moduleFiles embed.FS

// Repository is what modules/NAME.hcl says of terraform-ibm-modules/terraform-ibm-NAME.
type Repository struct {
	Name string
	// RenamedTo is all that the file of a former name holds.
	RenamedTo string `hcl:"renamed_to,optional"`
	// Commit is the one that was read.
	Commit  string   `hcl:"commit,optional"`
	Modules []Module `hcl:"module,block"`
}

// Module ties folders of a repository to their description: Terraform that
// keeps only what bears on keys.
type Module struct {
	// Description names a file in modules/descriptions.
	Description string `hcl:"description,label"`
	// Folders has "." for the top of the repository.
	Folders []string `hcl:"folders"`
	// Words fills the capitalised placeholders of a description that several modules share.
	Words map[string]string `hcl:"words,optional"`
	// Always prefers the description even to the installed source.
	Always bool `hcl:"always,optional"`
	// ParsesCRN is set if the module only takes a CRN apart, and so makes nothing of a bare ID.
	ParsesCRN bool `hcl:"parses_crn,optional"`
}

// repositoryIndex reads each repository's file when a call first names it.
type repositoryIndex map[string]func() *Repository

func indexRepositories() (repositoryIndex, error) {
	files, err := fs.Glob(moduleFiles, "modules/*.hcl")
	index := repositoryIndex{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".hcl")
		index[name] = sync.OnceValue(func() *Repository { return mustDecodeRepository(name, file) })
	}
	return index, err
}

// mustDecodeRepository panics on a fault: the file is embedded, and a test decodes them all.
func mustDecodeRepository(name, file string) *Repository {
	r := &Repository{Name: name}
	parsed, diags := hclsyntax.ParseConfig(mustReadModuleFile(file), file, hcl.InitialPos)
	if diags = diags.Extend(gohcl.DecodeBody(parsed.Body, nil, r)); diags.HasErrors() {
		panic(fmt.Sprintf("the catalog is faulty: %v", diags))
	}
	return r
}

func mustReadModuleFile(file string) []byte {
	text, err := moduleFiles.ReadFile(file)
	if err != nil {
		panic(fmt.Sprintf("the catalog is faulty: %v", err))
	}
	return text
}

// Repositories lists the described repositories and their former names, by name.
func (c *Catalog) Repositories() []*Repository {
	var all []*Repository
	for _, name := range slices.Sorted(maps.Keys(c.repositories)) {
		all = append(all, c.repositories[name]())
	}
	return all
}

// Describe finds the description for a module's source address.
func (c *Catalog) Describe(source string) (hclscan.Description, bool) {
	r, m, ok := c.module(source)
	if !ok {
		return hclscan.Description{}, false
	}
	return hclscan.Description{Name: r.Address(m.Folders[0]), Source: m.text(), Always: m.Always}, true
}

// ParsesCRN reports whether a source address names a module with [Module.ParsesCRN].
func (c *Catalog) ParsesCRN(source string) bool {
	_, m, _ := c.module(source)
	return m.ParsesCRN
}

func (c *Catalog) module(source string) (*Repository, Module, bool) {
	address, official := parseModuleAddress(source)
	read := c.repositories[address.repository]
	if !official || read == nil {
		return nil, Module{}, false
	}
	r := c.repositories[cmp.Or(read().RenamedTo, address.repository)]()
	for _, m := range r.Modules {
		if slices.Contains(m.Folders, address.folder) {
			return r, m, true
		}
	}
	return nil, Module{}, false
}

// Address is the short name of one of the repository's folders, as in "cos//modules/buckets".
func (r *Repository) Address(folder string) string {
	if folder == "." {
		return r.Name
	}
	return r.Name + "//" + folder
}

func (m Module) text() []byte {
	text := string(mustReadModuleFile("modules/descriptions/" + m.Description + ".tf"))
	for word, replacement := range m.Words {
		text = strings.ReplaceAll(text, word, replacement)
	}
	return []byte(text)
}
