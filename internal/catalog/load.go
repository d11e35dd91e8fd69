package catalog

import (
	"embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/kmscheck/kmscheck/internal/source"
)

//go:embed *.hcl
var files embed.FS

// Catalog is safe for concurrent use.
type Catalog struct {
	sources   table[Source]
	consumers table[Consumer]
	openMaps  table[OpenMap]
	settings  table[Settings]
	changes   table[Change]

	repositories repositoryIndex
}

// table holds one kind of block. Each is decoded when first asked for: decoding
// them all would take a third of a small run's time.
type table[T any] struct {
	all    []func() *T
	byType map[string][]func() *T
}

func (t *table[T]) read(file, kind string) error {
	text, err := files.ReadFile(file)
	if err != nil {
		return err
	}
	t.byType = map[string][]func() *T{}
	for _, rest := range strings.Split(string(text), "\n"+kind+" {")[1:] {
		body, _, _ := strings.Cut(rest, "\n}")
		entry := sync.OnceValue(func() *T { return decode[T](file, body+"\n") })
		t.all = append(t.all, entry)
		// Every block starts with its list of types.
		types, _, _ := strings.Cut(body, "]")
		for i, part := range strings.Split(types, `"`) {
			if i%2 == 1 {
				t.byType[part] = append(t.byType[part], entry)
			}
		}
	}
	return nil
}

// decode panics on a fault, as regexp.MustCompile does: the text is embedded, and a test decodes all of it.
func decode[T any](file, text string) *T {
	entry := new(T)
	body, err := source.ParseHCL(file, []byte(text))
	if err == nil {
		if diags := gohcl.DecodeBody(body, nil, entry); diags.HasErrors() {
			err = diags
		}
	}
	if err != nil {
		panic(fmt.Sprintf("a block of the catalog is faulty: %v\n%s", err, text))
	}
	return entry
}

func decoded[T any](entries []func() *T) []*T {
	var all []*T
	for _, entry := range entries {
		all = append(all, entry())
	}
	return all
}

// Load indexes the embedded catalog.
func Load() (*Catalog, error) {
	repositories, err := indexRepositories()
	c := &Catalog{repositories: repositories}
	return c, errors.Join(err, c.sources.read("sources.hcl", "source"), c.consumers.read("consumers.hcl", "consumer"), c.openMaps.read("consumers.hcl", "open_map"),
		c.settings.read("settings.hcl", "settings"), c.changes.read("changes.hcl", "change"))
}

// Sources lists every source, in the order of the file.
func (c *Catalog) Sources() []*Source { return decoded(c.sources.all) }

// Consumers lists every consumer, in the order of the file.
func (c *Catalog) Consumers() []*Consumer { return decoded(c.consumers.all) }

// TypeName is how the catalog names a resource type or a data source.
func TypeName(typ string, data bool) string {
	if data {
		return "data." + typ
	}
	return typ
}

// Source returns nil for a type whose attributes are not described.
func (c *Catalog) Source(typeName string) *Source {
	if entries := c.sources.byType[typeName]; entries != nil {
		return entries[0]()
	}
	return nil
}

// ConsumersOf lists the entries for a type.
func (c *Catalog) ConsumersOf(typeName string) []*Consumer {
	return decoded(c.consumers.byType[typeName])
}

// OpenMapsOf lists the arguments of a type that are forwarded unread.
func (c *Catalog) OpenMapsOf(typeName string) []string {
	if entries := c.openMaps.byType[typeName]; entries != nil {
		return entries[0]().In
	}
	return nil
}
