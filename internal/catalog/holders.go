package catalog

import (
	"maps"
	"slices"
)

// AttributesHolding lists the names of the attributes that hold a form, in the
// order of the sources. The name id comes last, since it says least.
func (c *Catalog) AttributesHolding(form Form) []string {
	return slices.Clone(c.holding.Compute(form, func() []string { return c.findAttributesHolding(form) }))
}

func (c *Catalog) findAttributesHolding(form Form) []string {
	var names, last []string
	for _, source := range c.Sources() {
		var own []string
		for _, name := range slices.Sorted(maps.Keys(source.Holds)) {
			if source.Holds[name] == form {
				own = append(own, name)
			}
		}
		// An argument can be read back as an attribute.
		if form == InstanceGUID && source.Instance != "" {
			own = append(own, source.Instance)
		} else if form == RingName && source.Ring != "" {
			own = append(own, source.Ring)
		}
		for _, name := range own {
			if name == "id" {
				last = []string{name}
			} else if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return append(names, last...)
}
