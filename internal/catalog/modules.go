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

	"github.com/hashicorp/go-version"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

//go:embed modules
var moduleFiles embed.FS

// sharedPolicy is the source by which descriptions call the part that they share.
const sharedPolicy = "kmscheck::policy"

// Repository is what modules/NAME.hcl says of terraform-ibm-modules/terraform-ibm-NAME.
type Repository struct {
	Name string
	// RenamedTo is all that the file of a former name holds.
	RenamedTo string `hcl:"renamed_to,optional"`
	// Newest is the last release that was read, if its number is known.
	Newest string `hcl:"newest,optional"`
	// Changes gives the release that brought each change of behaviour. A
	// description asks whether a call has one as local.since.NAME.
	Changes map[string]string `hcl:"changes,optional"`
	Modules []Module          `hcl:"module,block"`
}

// Module ties folders of a repository to their description: Terraform that
// keeps only what bears on keys.
type Module struct {
	// Description names a file in modules/descriptions.
	Description string `hcl:"description,label"`
	// Folders has "." for the top of the repository.
	Folders []string `hcl:"folders"`
	// Words fills the capitalised placeholders of a description that several modules
	// share. VERSION is always filled, for calls within the repository.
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
	r := mustDecode[Repository](mustParse(moduleFiles, file))
	r.Name = name
	return r
}

// Repositories lists the described repositories and their former names, by name.
func (c *Catalog) Repositories() []*Repository {
	var all []*Repository
	for _, name := range slices.Sorted(maps.Keys(c.repositories)) {
		all = append(all, c.repositories[name]())
	}
	return all
}

// Describe finds the description for a call's source and version constraint.
func (c *Catalog) Describe(source, constraint string) (hclscan.Description, bool) {
	d := c.descriptions.Compute(moduleCall{source, constraint}, func() hclscan.Description { return c.describe(source, constraint) })
	return d, d.Name != ""
}

type moduleCall struct{ source, constraint string }

func (c *Catalog) describe(source, constraint string) hclscan.Description {
	if source == sharedPolicy {
		return hclscan.Description{Name: source, Source: readDescription("policy")}
	}
	r, m, ref := c.module(source)
	if r == nil {
		return hclscan.Description{}
	}
	release, doubt := r.pickRelease(constraint, ref)
	// Releases that behave alike share one name, and so are parsed once.
	release = r.lastChange(release)
	d := hclscan.Description{Name: r.Address(m.Folders[0]) + "@" + release.String(), Source: r.text(m, release), Always: m.Always}
	if doubt != "" && !m.Always {
		d.Note = fmt.Sprintf("A call of %s/%s asks for %s, and was checked as %s, the newest release in the catalog: run terraform init to have its source read.",
			organisation, r.Name, doubt, r.Newest)
	}
	return d
}

// ParsesCRN reports whether a source address names a module with [Module.ParsesCRN].
func (c *Catalog) ParsesCRN(source string) bool {
	_, m, _ := c.module(source)
	return m.ParsesCRN
}

// module finds what a source address names. The repository is nil if that is not described.
func (c *Catalog) module(source string) (r *Repository, m Module, ref string) {
	address, official := parseModuleAddress(source)
	read := c.repositories[address.repository]
	if !official || read == nil {
		return nil, Module{}, ""
	}
	r = c.repositories[cmp.Or(read().RenamedTo, address.repository)]()
	for _, m := range r.Modules {
		if slices.Contains(m.Folders, address.folder) {
			return r, m, address.ref
		}
	}
	return nil, Module{}, ""
}

// Address is the short name of one of the repository's folders, as in "cos//modules/buckets".
func (r *Repository) Address(folder string) string {
	if folder == "." {
		return r.Name
	}
	return r.Name + "//" + folder
}

// text is a module's description for one release.
func (r *Repository) text(m Module, release *version.Version) []byte {
	words := []string{"VERSION", release.String()}
	for word, replacement := range m.Words {
		words = append(words, word, replacement)
	}
	var since []string
	for _, change := range slices.Sorted(maps.Keys(r.Changes)) {
		since = append(since, fmt.Sprintf("%s = %t", change, release.GreaterThanOrEqual(mustParseVersion(r.Changes[change]))))
	}
	described := strings.NewReplacer(words...).Replace(string(readDescription(m.Description)))
	return fmt.Appendf(nil, "%s\nlocals { since = { %s } }\n", described, strings.Join(since, ", "))
}

func readDescription(name string) []byte {
	return mustRead(moduleFiles, "modules/descriptions/"+name+".tf")
}
