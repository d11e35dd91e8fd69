package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// mender finds the edit that gives a wrong value its form. An edit is safe only
// if everything that reads the edited expression, in either evaluation, wants it.
type mender struct {
	faulty  []*Candidate
	repairs []hclscan.Repair
	// unsafe gives the verdict on each edit that has been examined.
	unsafe map[finding.Edit]bool
	// unfinished is set while readers are being looked for, and stays so if that is cut short.
	unfinished bool
	doubted    bool
}

func (m *mender) propose(b *builder, model *Model) {
	m.doubted, m.unfinished = m.doubted || m.unfinished, true
	if m.unsafe == nil {
		m.unsafe = map[finding.Edit]bool{}
	}
	var all []*Candidate
	for _, u := range model.Uses {
		for _, a := range u.Arguments() {
			all = append(all, a.Candidates...)
		}
	}
	for _, c := range all {
		if c.IsFaulty() && !c.Internal {
			m.faulty = append(m.faulty, c)
			c.repairs = b.repairsFor(c)
		}
		for _, repair := range c.repairs {
			if _, seen := m.unsafe[repair.Edit]; !seen {
				m.unsafe[repair.Edit], m.repairs = false, append(m.repairs, repair)
			}
		}
	}
	touched := map[finding.Range][]*Candidate{}
	if len(m.repairs) > 0 {
		for _, c := range all {
			for site := range c.Trace.Sites {
				touched[site] = append(touched[site], c)
			}
		}
	}
	for _, repair := range m.repairs {
		var wanting []hclscan.Trace
		for _, c := range touched[repair.Site] {
			wants := c.Miscut || c.Internal || slices.ContainsFunc(c.repairs, func(own hclscan.Repair) bool { return own.Edit == repair.Edit })
			if wants {
				wanting = append(wanting, c.Trace)
			} else if c.Verdict == Fits || c.IsFaulty() {
				m.unsafe[repair.Edit] = true
			}
		}
		if !repair.Direct && !m.unsafe[repair.Edit] {
			m.unsafe[repair.Edit] = b.e.HasOtherReaders(repair, wanting)
		}
	}
	m.unfinished = false
}

// doubt notes that some readers may not have been seen.
func (m *mender) doubt(doubted bool) { m.doubted = m.doubted || doubted }

// finish gives each faulty candidate its fix: the nearest safe edit, or advice.
// It returns the edits that depend on more than their own module.
func (m *mender) finish() (shared map[finding.Edit]bool) {
	shared = map[finding.Edit]bool{}
	for _, c := range m.faulty {
		c.Fix = &finding.Fix{Description: advice(c), Edits: []finding.Edit{}}
		for _, repair := range c.repairs {
			if !m.unsafe[repair.Edit] && (repair.Direct || (!m.doubted && !m.unfinished)) {
				c.Fix = &finding.Fix{Description: describe(repair, c), Edits: []finding.Edit{repair.Edit}}
				if !repair.SelfContained {
					shared[repair.Edit] = true
				}
				break
			}
		}
	}
	return shared
}

func describe(repair hclscan.Repair, c *Candidate) string {
	if at := repair.Edit.Range; at.File != c.Trace.Place.File || at.Line != c.Trace.Place.Line {
		return repair.Expression + " (at " + at.String() + ")"
	}
	return repair.Expression
}

func advice(c *Candidate) string {
	needs := c.Argument.Spec.Needs
	switch {
	case len(c.repairs) > 0:
		repair := c.repairs[0]
		return "this needs " + repair.Expression + "; what is written at " + repair.Edit.String() + " has other readers, so it is left as it is"
	case c.Miscut:
		return "start from the CRN (.crn), or use the ID as it is"
	case !c.Secret && hclscan.IsLiteral(c.Text) && (strings.HasPrefix(c.Text, "ibm_") || strings.HasPrefix(c.Text, "data.") ||
		strings.HasPrefix(c.Text, "var.") || strings.HasPrefix(c.Text, "local.") || strings.HasPrefix(c.Text, "module.")) && strings.Contains(c.Text, "."):
		return "remove the quotes, which make the reference plain text"
	case c.isPieceOfCRN():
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
func suggestion(c *Candidate, attribute string) string {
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

func (b *builder) repairsFor(c *Candidate) []hclscan.Repair {
	if c.Miscut && len(c.Trace.Cuts) > 0 {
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
			if isBlank(a) || a.Kind == hclscan.Failure || !a.When.And(c.When).Possible() {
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
func retyped(c *Candidate, needs catalog.Form) string {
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
