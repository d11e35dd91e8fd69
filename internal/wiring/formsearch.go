package wiring

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// formSearch tries one form after another for a variable that is taken apart.
type formSearch struct {
	// assumed is the form to try next or, once the search is over, to keep. It may then be empty.
	assumed  catalog.Form
	untried  []catalog.Form
	trials   []formTrial
	isOver   bool
	conflict *model.Conflict
}

// formTrial is how a variable's uses fare under one form.
type formTrial struct {
	form catalog.Form
	// isPlausible is set if some use asks for the form, and none that gets the whole value refuses it.
	isPlausible bool
	// right are the pieces that fit, and wrong the cuts that do not.
	right, wrong []*model.Candidate
	// losesValue is set if a cut gives nothing, or fails.
	losesValue bool
	// isForced is set if each wrong cut applies together with a use that asks for the form.
	isForced bool
	// against gets the whole value, and applies together with the first wrong cut. It may be nil.
	against  *model.Candidate
	conflict *model.Conflict
}

func newFormSearch(u *usage) *formSearch {
	forms := u.likelyForms()
	return &formSearch{assumed: forms[0], untried: forms[1:]}
}

// advance takes in the uses under the assumed form. They are nil if it switches them all off.
func (s *formSearch) advance(u *usage, b *builder) {
	if s.isOver {
		return
	}
	t := cmp.Or(u, &usage{}).try(s.assumed, b)
	s.trials = append(s.trials, t)
	switch {
	case t.isPlausible && t.wrong == nil && !t.losesValue:
		s.isOver = true
	case len(s.untried) > 0:
		s.assumed, s.untried = s.untried[0], s.untried[1:]
	default:
		s.isOver = true
		s.assumed, s.conflict = s.decide()
	}
}

// decide is for a variable that no form suits throughout.
func (s *formSearch) decide() (catalog.Form, *model.Conflict) {
	plausible := slices.DeleteFunc(slices.Clone(s.trials), func(t formTrial) bool { return !t.isPlausible || t.form == catalog.AnyCRN })
	if len(plausible) == 0 {
		if s.cutsIDForCRN() {
			return catalog.KeyCRN, nil
		}
		if slices.ContainsFunc(s.trials, func(t formTrial) bool { return t.conflict == nil }) {
			return "", nil
		}
		return "", s.trials[0].conflict
	}
	best := slices.MinFunc(plausible, func(a, b formTrial) int {
		return cmp.Or(cmp.Compare(len(a.wrong), len(b.wrong)), cmp.Compare(len(b.right), len(a.right)))
	})
	if !best.isForced {
		return "", nil
	}
	// A cut that is right for another form is not at fault by itself.
	for _, other := range s.trials {
		if best.against != nil && !form.Accepts(best.against.Argument.Spec, other.form) && slices.ContainsFunc(other.right, func(c *model.Candidate) bool {
			return c.Trace.Argument == best.wrong[0].Trace.Argument && c.Trace.Place == best.wrong[0].Trace.Place
		}) {
			needs := other.form
			if best.wrong[0].Argument == best.wrong[0].Argument.Use.Key {
				needs = catalog.KeyCRN
			}
			return "", &model.Conflict{Whole: best.against, Other: best.wrong[0], OtherNeeds: needs}
		}
	}
	return best.form, nil
}

// cutsIDForCRN reports whether no form works, and a key's CRN fails because an ID is
// cut from it where a CRN is needed. Such a cut is wrong whatever the variable is meant to be.
func (s *formSearch) cutsIDForCRN() bool {
	isIDForCRN := func(c *model.Candidate) bool {
		needs := c.Argument.Spec.Needs
		return form.IsBareID(c.Form) && !c.SplitsBareID && (needs == catalog.KeyCRN || needs == catalog.InstanceCRN)
	}
	mayWork := func(t formTrial) bool { return t.form != catalog.AnyCRN && t.wrong == nil && !t.losesValue }
	return !slices.ContainsFunc(s.trials, mayWork) && slices.ContainsFunc(s.trials, func(t formTrial) bool {
		return t.form == catalog.KeyCRN && t.wrong != nil && !slices.ContainsFunc(t.wrong, func(c *model.Candidate) bool { return !isIDForCRN(c) })
	})
}

func (u *usage) try(f catalog.Form, b *builder) formTrial {
	t := formTrial{form: f, conflict: u.conflict(b.outside)}
	for _, c := range u.cut {
		switch {
		case c.Verdict == model.Wrong:
			t.wrong = append(t.wrong, c)
		case c.Verdict == model.Blank || c.Verdict == model.Broken:
			t.losesValue = true
		case c.Verdict == model.Fits && c.Instance != nil && b.outside.spelled[c.Text] == "":
			t.right = append(t.right, c)
		}
	}
	t.isPlausible = u.accepts(f) && (u.whole != nil || t.right != nil)
	asked := anyOf(u.whole).Or(anyOf(t.right))
	t.isForced = !slices.ContainsFunc(t.wrong, func(c *model.Candidate) bool { return !b.outside.applyTogether(c.When, asked) })
	if t.wrong != nil {
		t.against = b.outside.firstWith(u.whole, t.wrong[0].When)
	}
	return t
}

func (u *usage) accepts(f catalog.Form) bool {
	return !slices.ContainsFunc(u.whole, func(c *model.Candidate) bool { return !form.Accepts(c.Argument.Spec, f) })
}

// possibleForms are the forms that a variable is tried with, those that say least first.
func possibleForms() []catalog.Form {
	return []catalog.Form{catalog.AnyCRN, catalog.KeyCRN, catalog.InstanceCRN, catalog.KeyID, catalog.InstanceGUID}
}

// likelyForms sorts the possible forms: first those that a use names and all accept, then those that all accept.
func (u *usage) likelyForms() []catalog.Form {
	rank := func(f catalog.Form) int {
		switch {
		case !u.accepts(f):
			return 2
		case slices.ContainsFunc(u.whole, func(c *model.Candidate) bool { return c.Argument.Spec.Needs == f }):
			return 0
		}
		return 1
	}
	forms := possibleForms()
	slices.SortStableFunc(forms, func(a, b catalog.Form) int { return cmp.Compare(rank(a), rank(b)) })
	return forms
}

// conflict finds two uses of the whole value that apply together and accept no form in common, or nil.
func (u *usage) conflict(o *outsideReader) *model.Conflict {
	// There are few kinds of argument, however many uses there are.
	var kinds [][]*model.Candidate
	for _, c := range u.whole {
		i := slices.IndexFunc(kinds, func(kind []*model.Candidate) bool {
			return !slices.ContainsFunc(possibleForms(), func(f catalog.Form) bool {
				return form.Accepts(kind[0].Argument.Spec, f) != form.Accepts(c.Argument.Spec, f)
			})
		})
		if i < 0 {
			i, kinds = len(kinds), append(kinds, nil)
		}
		kinds[i] = append(kinds[i], c)
	}
	for i, kind := range kinds {
		for _, others := range kinds[i+1:] {
			if pair := (&usage{whole: []*model.Candidate{kind[0], others[0]}}); slices.ContainsFunc(possibleForms(), pair.accepts) {
				continue
			}
			if whole := o.firstWith(kind, anyOf(others)); whole != nil {
				if other := o.firstWith(others, whole.When); other != nil {
					return &model.Conflict{Whole: whole, Other: other, OtherNeeds: other.Argument.Spec.Needs}
				}
			}
		}
	}
	return nil
}

func anyOf(candidates []*model.Candidate) hclscan.Condition {
	when := hclscan.Never()
	for _, c := range candidates {
		when = when.Or(c.When)
	}
	return when
}

// firstWith is the first candidate that may apply where a condition holds, or nil.
func (o *outsideReader) firstWith(candidates []*model.Candidate, when hclscan.Condition) *model.Candidate {
	for _, c := range candidates {
		if o.applyTogether(c.When, when) {
			return c
		}
	}
	return nil
}

// applyTogether is false if the module's validations forbid it, or if it takes a
// value that kmscheck cannot compute to tell.
func (o *outsideReader) applyTogether(a, b hclscan.Condition) bool {
	both := a.And(b)
	if !both.Possible() || o.e.UncomputedReason(both) != "" {
		return false
	}
	return both.Certain() || both.Without(o.forbidden()).Possible()
}

// forbiddenValues holds where a validation, or the like, refuses the variables' values.
// One that refuses all values, as it may those of an assumed form, tells nothing.
func forbiddenValues(e *hclscan.Evaluation) hclscan.Condition {
	forbidden := hclscan.Never()
	for _, r := range e.Refusals() {
		if !r.Accidental && !r.When.Certain() {
			forbidden = forbidden.Or(r.When)
		}
	}
	return forbidden
}
