package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

// difference is how a consumer's key, or the instance beside it, differs from what it has now.
type difference struct {
	kind model.Difference
	// argument names it.
	argument string
	// at is nil if the user has written nothing for it.
	at *model.Candidate
}

// differenceOf finds a certain difference that the configuration does not ignore.
func differenceOf(u *model.Use) difference {
	change := u.Change
	if change == nil || change.Spec == nil || change.Spec.Unrecorded && change.Key == nil {
		return difference{}
	}
	var d difference
	if !change.Accepted {
		d = compare(u.Key, u.Consumer.Key.Name, change.Key != nil, func(c *model.Candidate) bool {
			return c.Key != nil && (change.Key == nil || c.Key.Same(change.Key) == model.No)
		})
	}
	if spec := u.Consumer.Instance; d.kind == model.Unchanged && spec != nil && !change.InstanceAccepted && slices.Contains(change.Spec.Arguments, spec.Name) {
		d = compare(u.Instance, spec.Name, change.Instance != nil, func(c *model.Candidate) bool {
			return c.Instance != nil && (change.Instance == nil || c.Instance.Same(change.Instance) == model.No)
		})
	}
	return d
}

func compare(a *model.Argument, name string, hadValue bool, isOther func(*model.Candidate) bool) difference {
	if a.IsUnset() {
		// A variable's default is not the value that was applied, or will be.
		isDefault := a != nil && slices.ContainsFunc(a.Candidates, func(c *model.Candidate) bool { return c.Default != "" })
		if !hadValue || isDefault {
			return difference{}
		}
		return difference{model.Removed, name, firstWritten(a)}
	}
	c := every(a, func(c *model.Candidate) bool { return c.Verdict == model.Fits && isOther(c) })
	switch {
	case c == nil:
		return difference{}
	case hadValue:
		return difference{model.Changed, shortName(c), c}
	case len(a.Given()) < len(a.Candidates), c.Key != nil && c.Key.Opaque != "", c.Key == nil && c.Instance.Opaque != "":
		// It may stay null.
		return difference{}
	}
	return difference{model.Added, shortName(c), c}
}

// firstWritten is the first of the user's own values for an argument, or nil.
func firstWritten(a *model.Argument) *model.Candidate {
	if a == nil {
		return nil
	}
	for _, c := range slices.Concat(a.Given(), a.Candidates) {
		if !c.Internal {
			return c
		}
	}
	return nil
}

// String completes a sentence up to its comma.
func (d difference) String() string {
	return d.argument + [...]string{
		model.Added: " has been added", model.Changed: " has changed", model.Removed: " has been removed",
		model.Deferred: " is not known until apply",
	}[d.kind]
}

// reportAt reports at a candidate or, without one, at the use's block.
func (p *pass) reportAt(u *model.Use, c *model.Candidate, n note) {
	if c != nil {
		p.report(c, n)
	} else {
		p.reportBlock(u, n)
	}
}
