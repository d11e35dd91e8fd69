package fixplan

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// parserKeyOutput is the output of IBM's CRN parser that holds a key's ID.
const parserKeyOutput = "resource"

// Suggest gives a value of the wrong form its advice, and the edits that would
// mend it. Plan later picks one of those, if any is safe. It is meant for wiring.Inputs.
func Suggest(known *catalog.Catalog, c *model.Candidate, identify wiring.Identify) {
	c.Fix = &finding.Fix{Description: advice(known, c), Edits: []finding.Edit{}}
	if c.Absence != nil || (c.SplitsBareID && len(c.Trace.Cuts) > 0) {
		return
	}
	needs := c.Argument.Spec.Needs
	if needs == catalog.AnyCRN {
		if needs = catalog.InstanceCRN; c.Key != nil {
			needs = catalog.KeyCRN
		}
	}
	if text := correctedLiteral(c, needs); text != "" {
		if repair, ok := c.Trace.Retype(text); ok {
			c.Repairs = []hclscan.Repair{repair}
			return
		}
	}
	c.Repairs = c.Trace.Reselect(known.AttributesHolding(needs), func(name string, sibling []hclscan.Alternative, ofResource bool) bool {
		found := false
		for _, a := range sibling {
			if model.IsBlank(a) || a.Kind == hclscan.Failure || !a.When.Overlaps(c.When) {
				continue
			}
			if needs == catalog.RingName {
				return ofResource
			}
			if a.Kind != hclscan.Text {
				return false
			}
			// Among a module's outputs, only the same instance or key will do.
			id := identify(a)
			isSameKey := id.Key == nil || id.Key == c.Key || (c.Key == nil && name == parserKeyOutput)
			if id.Form != needs || (!ofResource && (id.Instance != c.Instance || !isSameKey)) {
				return false
			}
			found = true
		}
		return found
	})
}

// correctedLiteral is the well-formed identifier that a literal holds, or empty.
func correctedLiteral(c *model.Candidate, needs catalog.Form) string {
	text := form.Trim(c.Text)
	crn, isCRN := ibm.ParseCRN(text)
	switch {
	case !hclscan.IsLiteral(text):
	case ibm.IsUUID(text) && strings.ToLower(text) != c.Text && (needs == catalog.KeyID || needs == catalog.InstanceGUID):
		return strings.ToLower(text)
	case !isCRN || !ibm.IsUUID(crn.Instance) || c.Instance == nil:
	case needs == catalog.InstanceGUID:
		return crn.Instance
	case needs == catalog.KeyID && c.Key != nil:
		return crn.Resource
	case needs == catalog.KeyCRN && c.Key != nil:
		return text
	case needs == catalog.InstanceCRN:
		crn.ResourceType, crn.Resource = "", ""
		return crn.String()
	}
	return ""
}
