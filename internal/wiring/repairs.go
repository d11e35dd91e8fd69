package wiring

import (
	"context"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// suggestRepairs gives each faulty value its advice, and the edits that would mend it.
func (b *builder) suggestRepairs() {
	for _, c := range b.model.Faulty() {
		c.Fix, c.Repairs = &finding.Fix{Description: advice(c), Edits: []finding.Edit{}}, b.repairsFor(c)
	}
}

// PassesValidations reports whether each validation is certainly passed, however
// the root's true-or-false variables are set.
func PassesValidations(ctx context.Context, root *hclscan.Root, in Inputs, validations []hclscan.Validation) bool {
	if len(validations) == 0 {
		return true
	}
	p, choices, all := &passes{ctx: ctx, root: root, in: in}, freedoms(), true
	_, complete := p.run(hclscan.Options{Free: choices[len(choices)-1].free}, &model.Model{}, func(b *builder) {
		for _, v := range validations {
			passes, exists := b.e.Passes(v)
			all = all && passes && exists
		}
	})
	return complete && all
}

func (b *builder) repairsFor(c *model.Candidate) []hclscan.Repair {
	if c.SplitsBareID && len(c.Trace.Cuts) > 0 {
		return nil
	}
	needs := c.Argument.Spec.Needs
	if needs == catalog.AnyCRN {
		if needs = catalog.InstanceCRN; c.Key != nil {
			needs = catalog.KeyCRN
		}
	}
	if text := retyped(c, needs); text != "" {
		if repair, ok := c.Trace.Retype(text); ok {
			return []hclscan.Repair{repair}
		}
	}
	names := map[catalog.Form][]string{
		catalog.InstanceGUID: {"guid", "instance_id", "key_protect_id", "service_instance"},
		catalog.InstanceCRN:  {"crn", "instance_crn", "resource_crn"},
		catalog.KeyID:        {"key_id", "id", "resource"},
		catalog.KeyCRN:       {"crn"},
		catalog.RingName:     {"key_ring_id"},
	}[needs]
	return c.Trace.Reselect(names, func(name string, sibling []hclscan.Alternative, ofResource bool) bool {
		found := false
		for _, a := range sibling {
			if model.IsBlank(a) || a.Kind == hclscan.Failure || !a.When.And(c.When).Possible() {
				continue
			}
			if needs == catalog.RingName {
				return ofResource
			}
			if a.Kind != hclscan.Text {
				return false
			}
			// Among a module's outputs, only the same instance or key will do.
			r := b.readText(a.Text, true, a.Reason != "")
			isSameKey := r.key == nil || r.key == c.Key || (c.Key == nil && name == "resource")
			if r.form != needs || (!ofResource && (r.instance != c.Instance || !isSameKey)) {
				return false
			}
			found = true
		}
		return found
	})
}

// retyped is the well-formed identifier that a literal holds, or empty.
func retyped(c *model.Candidate, needs catalog.Form) string {
	text := trim(c.Text)
	crn, isCRN := ibm.ParseCRN(text)
	switch {
	case !hclscan.IsLiteral(text):
	case !isCRN && ibm.IsUUID(text) && normal(text) != c.Text && (needs == catalog.KeyID || needs == catalog.InstanceGUID):
		return normal(text)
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
