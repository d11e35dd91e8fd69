package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

func advice(c *model.Candidate) string {
	needs := c.Argument.Spec.Needs
	switch {
	case c.Argument.OnlyCRNs:
		return "use the source's .guid or, for a cluster, its .id"
	case c.SplitsBareID:
		return "start from the CRN (.crn), or use the ID as it is"
	case !c.Secret && hclscan.IsLiteral(c.Text) && (strings.HasPrefix(c.Text, "ibm_") || strings.HasPrefix(c.Text, "data.") ||
		strings.HasPrefix(c.Text, "var.") || strings.HasPrefix(c.Text, "local.") || strings.HasPrefix(c.Text, "module.")) && strings.Contains(c.Text, "."):
		return "remove the quotes, which make the reference plain text"
	case c.IsPieceOfCRN():
		return "of a CRN split at its colons, [7] is the instance's GUID, and [9] is the key's ID in a key's CRN"
	}
	switch needs {
	case catalog.InstanceGUID:
		return "use the instance's .guid" + suggestion(c, "guid")
	case catalog.InstanceCRN:
		return "use the instance's .crn" + suggestion(c, "crn")
	case catalog.KeyID:
		return "use the key's .key_id, or .keys[0].id of a data source" + suggestion(c, "key_id")
	case catalog.KeyCRN:
		return "use the key's .crn, or .keys[0].crn of a data source" + suggestion(c, "crn")
	}
	return "use the key ring's .key_ring_id"
}

// suggestion spells the attribute on the resource that the value, or the one
// beside it, comes from, if that is written in the same module.
func suggestion(c *model.Candidate, attribute string) string {
	u := c.Argument.Use
	wantsKey := c.Argument == u.Key
	for _, a := range u.Arguments() {
		for _, other := range a.Candidates {
			var r *hclscan.Resource
			if wantsKey && other.Key != nil {
				r = other.Key.Resource
			} else if !wantsKey && other.Instance != nil && (a == c.Argument || c.Key != nil) {
				r = other.Instance.Resource
			}
			if r == nil || r.Call() != "" || r.Label() != r.Block() {
				continue
			}
			if wantsKey && r.IsData() {
				attribute = "keys[0]." + strings.TrimPrefix(attribute, "key_")
			}
			return ": " + r.Block() + "." + attribute
		}
	}
	return ""
}
