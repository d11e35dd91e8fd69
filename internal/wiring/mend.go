package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// mender finds the edit that gives a wrong value its form. An edit is safe only
// if everything that reads the edited expression, on any path, wants it.
type mender struct {
	faulty  []*Candidate
	repairs []hclscan.Repair
	// unsafe gives the verdict on each edit that has been proposed.
	unsafe map[finding.Edit]bool
	// readersKnown is set once every reader has been looked for.
	readersKnown bool
}

// candidates lists all that the model's arguments may get, with repairs for the faulty.
func (b *builder) candidates() []*Candidate {
	var all []*Candidate
	for _, u := range b.model.Uses {
		for _, a := range u.Arguments() {
			for _, c := range a.Candidates {
				if all = append(all, c); c.IsFaulty() && !c.Internal {
					c.repairs = b.repairsFor(c)
				}
			}
		}
	}
	return all
}

// propose takes on an evaluation's faulty candidates.
func (m *mender) propose(b *builder) {
	all := b.candidates()
	for _, c := range all {
		if c.IsFaulty() && !c.Internal {
			m.faulty = append(m.faulty, c)
		}
		for _, repair := range c.repairs {
			if _, seen := m.unsafe[repair.Edit]; !seen {
				m.unsafe[repair.Edit], m.repairs = false, append(m.repairs, repair)
			}
		}
	}
	m.examine(all, nil)
}

// examine rules out the edits that an argument does not want, or, if hasOthers
// is given, that anything else reads.
func (m *mender) examine(all []*Candidate, hasOthers func(hclscan.Repair, []hclscan.Trace, bool) bool) {
	if len(m.repairs) == 0 {
		return
	}
	touched := map[finding.Range][]*Candidate{}
	for _, c := range all {
		for site := range c.Trace.Sites {
			touched[site] = append(touched[site], c)
		}
	}
	for _, repair := range m.repairs {
		var wanting []hclscan.Trace
		// What takes a bare ID apart expects a CRN.
		makesCRN := false
		for _, c := range touched[repair.Site] {
			if c.Miscut || c.Internal || slices.ContainsFunc(c.repairs, func(own hclscan.Repair) bool { return own.Edit == repair.Edit }) {
				wanting = append(wanting, c.Trace)
				needs := c.Argument.Spec.Needs
				makesCRN = makesCRN || ((needs == catalog.KeyCRN || needs == catalog.InstanceCRN) && (c.Form == catalog.KeyID || c.Form == catalog.InstanceGUID))
			} else if c.Verdict == Fits || c.IsFaulty() {
				m.unsafe[repair.Edit] = true
			}
		}
		if hasOthers != nil && !repair.Direct && !m.unsafe[repair.Edit] {
			m.unsafe[repair.Edit] = hasOthers(repair, wanting, makesCRN)
		}
	}
}

// readerSteps bounds each search for readers, which evaluates the whole root.
const readerSteps = 400_000

// findReaders evaluates the root again, with its values and with its switches
// open, if an edit lies outside the argument that wants it.
func (m *mender) findReaders(p *passes) {
	if !slices.ContainsFunc(m.repairs, func(r hclscan.Repair) bool { return !r.Direct && !m.unsafe[r.Edit] }) {
		return
	}
	search := func(f freedom) bool {
		_, complete := p.run(hclscan.Options{Free: f.free, FindReaders: true, Steps: readerSteps}, &Model{}, func(b *builder) {
			b.gather()
			m.examine(b.candidates(), b.e.HasOtherReaders)
		})
		return complete
	}
	m.readersKnown = search(freedom{}) && slices.ContainsFunc(freedoms(), search)
}

// finish gives each faulty candidate its fix: the nearest safe edit, or advice.
// It returns the edits that depend on more than their own module.
func (m *mender) finish() (shared map[finding.Edit]bool) {
	shared = map[finding.Edit]bool{}
	for _, c := range m.faulty {
		c.Fix = &finding.Fix{Description: advice(c), Edits: []finding.Edit{}}
		for _, repair := range c.repairs {
			if !m.unsafe[repair.Edit] && (repair.Direct || m.readersKnown) {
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
