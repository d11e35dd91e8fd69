package catalog

import "strings"

// IsCRNParser reports whether a module source is IBM's crn-parser, which makes nothing of a bare ID.
func (c *Catalog) IsCRNParser(source string) bool {
	description, ok := c.Describe(source)
	return ok && strings.Contains(description.Name, "crn-parser")
}
