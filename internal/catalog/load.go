package catalog

import (
	"sync"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Catalog is safe for concurrent use. Each part is decoded when it is first asked for.
type Catalog struct {
	sources   func() table[Source]
	consumers func() table[Consumer]
	openMaps  func() table[OpenMap]
	settings  func() table[Settings]
	changes   func() table[Change]

	repositories repositoryIndex
	// descriptions is asked for each call in each root.
	descriptions memo.Map[moduleCall, hclscan.Description]
	// holding is asked for each faulty value.
	holding memo.Map[Form, []string]
}

// Load opens the embedded catalog. Nothing changes it, so all runs in a process share it.
func Load() (*Catalog, error) { return loadOnce() }

var loadOnce = sync.OnceValues(open)

func open() (*Catalog, error) {
	sources, consumers := parseOnce("sources.hcl"), parseOnce("consumers.hcl")
	// The largest files are parsed while the run looks for its roots.
	go sources()
	go consumers()
	repositories, err := indexRepositories()
	return &Catalog{
		sources:   tableOnce[Source](sources, "source"),
		consumers: tableOnce[Consumer](consumers, "consumer"),
		openMaps:  tableOnce[OpenMap](consumers, "open_map"),
		settings:  tableOnce[Settings](parseOnce("settings.hcl"), "settings"),
		changes:   tableOnce[Change](parseOnce("changes.hcl"), "change"),

		repositories: repositories,
	}, err
}

// Sources lists every source, in the order of the file.
func (c *Catalog) Sources() []*Source { return c.sources().entries() }

// Consumers lists every consumer, in the order of the file.
func (c *Catalog) Consumers() []*Consumer { return c.consumers().entries() }

// TypeName is how the catalog names a resource type or a data source.
func TypeName(typ string, data bool) string {
	if data {
		return "data." + typ
	}
	return typ
}

// Source returns nil for a type whose attributes are not described.
func (c *Catalog) Source(typeName string) *Source {
	if entries := c.sources().byType[typeName]; entries != nil {
		return entries[0]()
	}
	return nil
}

// ConsumersOf lists the entries for a type.
func (c *Catalog) ConsumersOf(typeName string) []*Consumer {
	return c.consumers().entriesOf(typeName)
}

// OpenMapsOf lists the arguments of a type that are forwarded unread.
func (c *Catalog) OpenMapsOf(typeName string) []string {
	if entries := c.openMaps().byType[typeName]; entries != nil {
		return entries[0]().In
	}
	return nil
}
