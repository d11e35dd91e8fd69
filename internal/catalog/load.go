package catalog

import (
	"slices"
	"sync"
)

// Catalog is safe for concurrent use. Each file is decoded when it is first asked for.
type Catalog struct {
	sources   func() table[Source]
	consumers func() table[Consumer]
	openMaps  func() table[OpenMap]
	settings  func() table[Settings]
	changes   func() table[Change]

	repositories repositoryIndex
}

// table holds one kind of block, in the order of its file and by resource type.
type table[T any] struct {
	all    []*T
	byType map[string][]*T
}

func indexOnce[T any](entries func() []*T, types func(*T) []string) func() table[T] {
	return sync.OnceValue(func() table[T] {
		t := table[T]{all: entries(), byType: map[string][]*T{}}
		for _, entry := range t.all {
			for _, typeName := range types(entry) {
				t.byType[typeName] = append(t.byType[typeName], entry)
			}
		}
		return t
	})
}

// Load opens the embedded catalog. Nothing changes it, so all runs in a process share it.
func Load() (*Catalog, error) { return loadOnce() }

var loadOnce = sync.OnceValues(load)

func load() (*Catalog, error) {
	sources := decodeOnce[struct {
		Sources []*Source `hcl:"source,block"`
	}]("sources.hcl")
	consumers := decodeOnce[struct {
		Consumers []*Consumer `hcl:"consumer,block"`
		OpenMaps  []*OpenMap  `hcl:"open_map,block"`
	}]("consumers.hcl")
	settings := decodeOnce[struct {
		Settings []*Settings `hcl:"settings,block"`
	}]("settings.hcl")
	changes := decodeOnce[struct {
		Changes []*Change `hcl:"change,block"`
	}]("changes.hcl")
	repositories, err := indexRepositories()
	return &Catalog{
		sources:   indexOnce(func() []*Source { return sources().Sources }, func(s *Source) []string { return s.Types }),
		consumers: indexOnce(func() []*Consumer { return consumers().Consumers }, func(c *Consumer) []string { return c.Types }),
		openMaps:  indexOnce(func() []*OpenMap { return consumers().OpenMaps }, func(m *OpenMap) []string { return m.Types }),
		settings:  indexOnce(func() []*Settings { return settings().Settings }, func(s *Settings) []string { return s.Types }),
		changes:   indexOnce(func() []*Change { return changes().Changes }, func(c *Change) []string { return c.Types }),

		repositories: repositories,
	}, err
}

// Sources lists every source, in the order of the file.
func (c *Catalog) Sources() []*Source { return slices.Clone(c.sources().all) }

// Consumers lists every consumer, in the order of the file.
func (c *Catalog) Consumers() []*Consumer { return slices.Clone(c.consumers().all) }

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
		return entries[0]
	}
	return nil
}

// ConsumersOf lists the entries for a type.
func (c *Catalog) ConsumersOf(typeName string) []*Consumer {
	return slices.Clone(c.consumers().byType[typeName])
}

// OpenMapsOf lists the arguments of a type that are forwarded unread.
func (c *Catalog) OpenMapsOf(typeName string) []string {
	if entries := c.openMaps().byType[typeName]; entries != nil {
		return entries[0].In
	}
	return nil
}
