package fixplan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// advice says in words how to give a value the form that its argument needs.
func advice(known *catalog.Catalog, c *model.Candidate) string {
	switch {
	case c.Absence != nil && len(c.Absence.Choices) > 0:
		return chooseEntry(c.Absence)
	case c.Absence != nil && !c.Absence.OfResource:
		return "correct the reference at " + c.Absence.At.String() + ", or the condition that leads to it"
	case c.Argument.OnlyCRNs:
		return "use the source's .guid or, for a cluster, its .id"
	case c.SplitsBareID:
		return "start from the CRN (.crn), or use the ID as it is"
	case isNullFromElsewhere(c):
		return "the null is written at " + c.Trace.Origin.String() + ": correct it, or the input or condition that leads to it"
	case !c.Secret && isQuotedReference(c.Text):
		return "remove the quotes, which make the reference plain text"
	case form.IsPieceOfCRN(c.Trace.Cuts) && c.Argument.Spec.Needs == catalog.KeyCRN:
		return "pass the key's CRN whole, and not a piece of it"
	case form.IsPieceOfCRN(c.Trace.Cuts):
		return "of a CRN split at its colons, [7] is the instance's GUID, and [9] is the key's ID in a key's CRN"
	}
	switch needs := c.Argument.Spec.Needs; needs {
	case catalog.InstanceGUID, catalog.InstanceCRN:
		attribute := known.AttributesHolding(needs)[0]
		return "use the instance's ." + attribute + example(c, attribute)
	case catalog.KeyID, catalog.KeyCRN:
		attribute := known.AttributesHolding(needs)[0]
		return "use the key's ." + attribute + ", or ." + inKeyList(attribute) + " of a data source" + example(c, attribute)
	case catalog.AnyCRN:
		return "pass the key's or the instance's .crn, and give the call count = 0 where there is none"
	}
	return "use the key ring's ." + known.AttributesHolding(catalog.RingName)[0]
}

// isNullFromElsewhere reports whether an argument gets a null that the code gives in another
// place. The argument's own expression is then most likely right.
func isNullFromElsewhere(c *model.Candidate) bool {
	t := c.Trace
	return c.Kind == hclscan.Null && t.Resource == nil && !t.Omitted && t.Origin.File != "" && !t.Place.Contains(t.Origin) &&
		c.Argument.Spec.Needs != catalog.AnyCRN
}

// chooseEntry names the entries that a map does have.
func chooseEntry(absence *hclscan.Absence) string {
	const most = 5
	var quoted []string
	for _, name := range absence.Choices[:min(len(absence.Choices), most)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if len(absence.Choices) > most {
		quoted = append(quoted, "another")
	}
	return "at " + absence.At.String() + ", use an entry that is there: " + suggest.List(quoted)
}

func isQuotedReference(text string) bool {
	return hclscan.IsLiteral(text) && strings.Contains(text, ".") &&
		slices.ContainsFunc([]string{"ibm_", "data.", "var.", "local.", "module."}, func(start string) bool { return strings.HasPrefix(text, start) })
}

// inKeyList is where a data source has what a key resource has in an attribute.
func inKeyList(attribute string) string { return "keys[0]." + strings.TrimPrefix(attribute, "key_") }

// example spells the attribute on the resource that the value, or the one
// beside it, comes from, if that is written in the same module.
func example(c *model.Candidate, attribute string) string {
	u := c.Argument.Use
	wantsKey := c.Argument.Spec.Needs == catalog.KeyID || c.Argument.Spec.Needs == catalog.KeyCRN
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
				attribute = inKeyList(attribute)
			}
			return ": " + r.Block() + "." + attribute
		}
	}
	return ""
}
