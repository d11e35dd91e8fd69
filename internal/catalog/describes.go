package catalog

import (
	"slices"
	"strings"
)

// Describes reports whether the catalog accounts for an argument of a type,
// whatever the resource's other arguments are.
func (c *Catalog) Describes(typeName string, path []string) bool {
	name := strings.Join(path, ".")
	if typeName == Policies().Type || slices.Contains(c.OpenMapsOf(typeName), path[0]) || slices.Contains(namesFile().LookAlikes[typeName], name) {
		return true
	}
	if source := c.Source(typeName); source != nil && (name == source.Instance || name == source.Identifier || name == source.Service) {
		return true
	}
	block, last := strings.Join(path[:len(path)-1], "."), path[len(path)-1]
	return slices.ContainsFunc(c.ConsumersOf(typeName), func(consumer *Consumer) bool {
		isHere := slices.Contains(consumer.In, block) || (consumer.In == nil && block == "")
		return isHere && consumer.Services == "" && slices.ContainsFunc([]*Argument{consumer.Instance, consumer.Key, consumer.Ring}, func(a *Argument) bool {
			return a != nil && a.OnlyIf == nil && slices.Contains(a.Names(), last)
		})
	})
}
