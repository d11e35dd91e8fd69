package wiring

import (
	"slices"
	"strings"
	"sync"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// outsideReader follows the root variables that have no value, in one evaluation.
// It names them by their paths, such as var.kms.key.
type outsideReader struct {
	*pass
	// assumed holds the forms that this evaluation gives them.
	assumed map[string]catalog.Form
	// takenApart holds those that a function such as split has looked into.
	takenApart map[string]bool
	// spelled gives the variable behind each text that stands in for one.
	spelled map[string]string
	// kmsTokens and kmsVariables hold the tokens of those that some argument takes for
	// an instance or a key, and the root variables that they are in.
	kmsTokens, kmsVariables map[string]bool
	// forbidden is forbiddenValues, computed at most once.
	forbidden func() hclscan.Condition
}

func newOutsideReader(p *pass) *outsideReader {
	return &outsideReader{
		pass: p, takenApart: map[string]bool{}, spelled: map[string]string{}, kmsTokens: map[string]bool{}, kmsVariables: map[string]bool{},
		forbidden: sync.OnceValue(func() hclscan.Condition { return forbiddenValues(p.e) }),
	}
}

// spell is the evaluation's hclscan.Speller.
func (o *outsideReader) spell(a hclscan.Alternative) (hclscan.Value, bool) {
	o.takenApart[a.Awaits] = true
	return o.standIn(a)
}

// standIn is a text of the form that is assumed for a variable. It names the same
// instance and key as the variable does where it stays unknown.
func (o *outsideReader) standIn(a hclscan.Alternative) (hclscan.Value, bool) {
	assumed := o.assumed[a.Awaits]
	if assumed == "" || !a.IsAwaited {
		return hclscan.Value{}, false
	}
	key := o.ids.unknownKey(a)
	value := func(text string) hclscan.Value {
		o.spelled[text] = a.Awaits
		return o.e.String(text)
	}
	switch assumed {
	case catalog.InstanceGUID:
		return value(key.Instance.ID), true
	case catalog.KeyID:
		return value(key.ID), true
	case catalog.InstanceCRN:
		return value(o.ids.crnOf(key.Instance).String()), true
	case catalog.KeyCRN:
		return value(o.ids.keyCRN(key)), true
	}
	o.spelled[o.ids.crnOf(key.Instance).String()], o.spelled[o.ids.keyCRN(key)] = a.Awaits, a.Awaits
	return o.ids.anyCRN(key), true
}

// rootVariable is the start of a path, such as var.kms of var.kms.key.
func rootVariable(path string) string {
	const prefix = len("var.")
	if end := strings.IndexAny(path[prefix:], ".["); end >= 0 {
		return path[:prefix+end]
	}
	return path
}

// usage is what the KMS arguments make of one variable.
type usage struct {
	// whole get its value as it is; cut get something that was computed from it.
	whole, cut []*model.Candidate
	// isKMS is set if any of them names an instance or a key.
	isKMS bool
}

// usages also lists the variables, in the order of their first uses.
func (o *outsideReader) usages(uses []*model.Use) (byVariable map[string]*usage, variables []string) {
	byVariable = map[string]*usage{}
	for _, u := range uses {
		for _, a := range u.Arguments() {
			if a.Spec.Needs == catalog.RingName || a.Spec.Needs == catalog.Anything || a.OnlyCRNs {
				continue
			}
			for _, c := range a.Candidates {
				variable, isWhole := o.variableOf(c)
				if variable == "" || c.Internal || c.IsCollection() {
					continue
				}
				if byVariable[variable] == nil {
					byVariable[variable], variables = &usage{}, append(variables, variable)
				}
				byVariable[variable].add(c, isWhole)
			}
		}
	}
	return byVariable, slices.DeleteFunc(variables, func(variable string) bool { return !byVariable[variable].isKMS })
}

func (u *usage) add(c *model.Candidate, isWhole bool) {
	if isWhole {
		u.whole = append(u.whole, c)
	} else {
		u.cut = append(u.cut, c)
	}
	u.isKMS = u.isKMS || c.Argument.Spec.Needs != catalog.AnyCRN
}

// variableOf is the variable that a candidate comes from, or empty.
func (o *outsideReader) variableOf(c *model.Candidate) (variable string, isWhole bool) {
	switch {
	case c.IsFaulty() && c.Trace.Resource != nil:
		// It is wrong for the attribute that it was read from, whatever that repeats.
		return "", false
	case c.IsAwaited:
		return c.Awaits, true
	case c.Trace.Resource == nil && c.Trace.Cuts == nil && o.spelled[c.Text] != "":
		return o.spelled[c.Text], true
	}
	for _, text := range c.Trace.Cuts {
		if variable := o.spelled[text]; variable != "" {
			return variable, false
		}
	}
	return c.Awaits, false
}

// sayWhatToPass leaves unchecked all that comes of a variable and is not wrong, and
// says which form the variable must have. That is empty if its uses do not agree on one.
func sayWhatToPass(variable string, u *usage, needs catalog.Form) {
	for _, c := range u.whole {
		if needs == "" {
			awaitValue(c, variable, c.Argument.Spec.Needs)
		} else {
			awaitValue(c, variable, needs)
		}
	}
	for _, c := range u.cut {
		if needs != "" {
			awaitValue(c, variable, needs)
		}
	}
}

func awaitValue(c *model.Candidate, variable string, needs catalog.Form) {
	lack := c.Reason
	switch {
	case c.Verdict == model.Fits && c.IsOutside():
		lack = c.Key.Opaque
	case c.Verdict == model.Fits && c.Instance != nil && c.Instance.Opaque != "":
		lack = c.Instance.Opaque
	case c.Verdict != model.Unknown || c.Awaits != variable || c.ReasonKind != "":
		return
	}
	subject := variable
	if rootVariable(variable) == variable {
		subject = "it"
	}
	c.Needs = needs
	c.LeaveUnchecked(model.Reason{Kind: model.NoValue, Detail: lack + "; " + subject + " must be " + needs.Phrase()})
}

// markClaimed records where each policy is evidently meant for a key that is in use
// here, or for an instance that is made here. Elsewhere it may be for a key from outside.
func markClaimed(m *model.Model) {
	inUse := map[*model.Entity]hclscan.Condition{}
	usedWhere := func(e *model.Entity) hclscan.Condition {
		if when, ok := inUse[e]; ok {
			return when
		}
		return hclscan.Never()
	}
	var keys []*model.Candidate
	for _, u := range m.Uses {
		if u.Needs != nil {
			keys = append(keys, u.Key.Given()...)
		}
	}
	if !slices.ContainsFunc(keys, (*model.Candidate).IsOutside) {
		return
	}
	for _, c := range keys {
		if c.Key != nil {
			inUse[&c.Key.Entity] = usedWhere(&c.Key.Entity).Or(c.When)
		}
		if c.Instance != nil {
			inUse[&c.Instance.Entity] = usedWhere(&c.Instance.Entity).Or(c.When)
		}
	}
	for _, p := range m.Policies {
		if !p.IsKMS || p.Use == nil {
			continue
		}
		p.Claimed = hclscan.Never()
		claim := func(c *model.Candidate, e *model.Entity) {
			if e.IsManaged() {
				p.Claimed = p.Claimed.Or(c.When)
			} else {
				p.Claimed = p.Claimed.Or(c.When.And(usedWhere(e)))
			}
		}
		for _, c := range p.Use.Instance.Given() {
			if c.Instance != nil {
				claim(c, &c.Instance.Entity)
			}
		}
		for _, c := range p.Use.Key.Given() {
			if c.Key != nil {
				claim(c, &c.Key.Entity)
			}
		}
	}
}
