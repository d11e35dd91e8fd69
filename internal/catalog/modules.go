package catalog

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Module is a miniature of one of IBM's registry modules: Terraform that keeps
// only what bears on keys. Its file starts with a "describes" block of these
// fields, or with one for each of several modules that are alike.
type Module struct {
	// Name defaults to the file's.
	Name string `hcl:"name,optional"`
	// Sources are names in the registry, each with any "//subdirectory".
	Sources []string `hcl:"sources"`
	Cite    string   `hcl:"cite"`
	// Words replaces the capitalised words by which like modules differ.
	Words map[string]string `hcl:"words,optional"`
	// Always prefers the miniature even to the installed source.
	Always bool `hcl:"always,optional"`

	body string
}

// Text is the miniature in Terraform's syntax.
func (m Module) Text() []byte {
	text := m.body
	for word, replacement := range m.Words {
		text = strings.ReplaceAll(text, word, replacement)
	}
	return []byte(text)
}

// Modules lists the miniatures.
func (c *Catalog) Modules() ([]Module, error) { return c.modules() }

func loadModules() ([]Module, error) {
	names, err := fs.Glob(files, "modules/*.hcl")
	if err != nil {
		return nil, err
	}
	var modules []Module
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		// Only the header is parsed here; the rest, if a configuration calls it.
		last := max(0, bytes.LastIndex(text, []byte("describes {")))
		end := last + bytes.Index(text[last:], []byte("\n}")) + len("\n}")
		header, err := source.ParseHCL(name, text[:end])
		if err != nil {
			return nil, err
		}
		for _, block := range header.Blocks {
			m := Module{Name: strings.TrimSuffix(path.Base(name), ".hcl"), body: string(text[end:])}
			if diags := gohcl.DecodeBody(block.Body, nil, &m); diags.HasErrors() {
				return nil, fmt.Errorf("reading the catalog: %w", diags)
			}
			modules = append(modules, m)
		}
	}
	return modules, nil
}

// Describe finds the miniature for a module's source address.
func (c *Catalog) Describe(address string) (hclscan.Description, bool) {
	name, official := registryName(address)
	if !official {
		return hclscan.Description{}, false
	}
	// The files are embedded, and a test loads them all.
	modules, _ := c.modules()
	for _, m := range modules {
		if slices.Contains(m.Sources, name) {
			return hclscan.Description{Name: m.Name, Source: m.Text(), Always: m.Always}, true
		}
	}
	return hclscan.Description{}, false
}

// registryName reduces any address of an official module, by registry, git or
// archive, to its name and subdirectory.
func registryName(address string) (string, bool) {
	const organisation = "terraform-ibm-modules/"
	address, query, _ := strings.Cut(strings.ToLower(address), "?")
	before, rest, ok := strings.Cut(address, organisation)
	if !ok {
		return "", false
	}
	rest, subdirectory, _ := strings.Cut(rest, "//")
	if subdirectory == "" {
		// Terraform also accepts the subdirectory after the query.
		_, subdirectory, _ = strings.Cut(query, "//")
	}
	name, tail, _ := strings.Cut(rest, "/")
	host := strings.TrimRight(before, "/:")
	host = host[strings.LastIndexAny(host, "/@:")+1:]
	switch host {
	case "", "registry.terraform.io", "registry.opentofu.org":
		ok = tail == "ibm"
	case "github.com":
		name, ok = strings.CutPrefix(strings.TrimSuffix(name, ".git"), "terraform-ibm-")
		if strings.HasPrefix(tail, "archive/") {
			// An archive has one folder of its own at the top.
			_, subdirectory, _ = strings.Cut(subdirectory, "/")
		} else if before == "github.com/" && subdirectory == "" {
			subdirectory = tail
		}
	default:
		ok = false
	}
	if subdirectory = path.Clean("/" + subdirectory); subdirectory != "/" {
		name += "/" + subdirectory
	}
	return name, ok
}
