package model

import (
	"cmp"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Coverage says how much of a root was checked.
type Coverage struct {
	Arguments, Resolved, Verified, SwitchedOff int
	Unchecked                                  []finding.Unchecked
	// Unverified lists the arguments for which IBM Cloud should have answered, and did not.
	Unverified []finding.Unchecked
}

// tally is one written argument, over all the instances of its block.
type tally struct {
	finding.Unchecked
	unverified string
	answered   bool
}

// Coverage counts each argument once per module call.
func (m *Model) Coverage() Coverage {
	type written struct {
		address, name string
		at            finding.Range
	}
	tallies := map[written]*tally{}
	var order []*tally
	for _, u := range m.Uses {
		for _, a := range u.Arguments() {
			for _, c := range a.counted() {
				id := written{u.Address, c.Name(), c.Trace.Argument}
				if c.Trace.Input != "" {
					id.at = finding.Range{}
				}
				t := tallies[id]
				if t == nil {
					t = &tally{}
					tallies[id], order = t, append(order, t)
				}
				t.add(c)
			}
		}
	}
	coverage := Coverage{Arguments: len(order), SwitchedOff: m.SwitchedOff, Unchecked: m.Unread, Unverified: m.Unverified}
	for _, t := range order {
		if t.Reason == "" {
			coverage.Resolved++
			if t.unverified == "" && t.answered {
				coverage.Verified++
			}
		} else {
			t.Arguments = 1
		}
		if t.Reason == "" && t.unverified != "" {
			t.Kind, t.Reason = string(NotVerified), t.unverified
		}
		if t.Reason != "" {
			coverage.Unchecked = append(coverage.Unchecked, t.Unchecked)
		}
		if t.unverified != "" {
			coverage.Unverified = append(coverage.Unverified, t.Unchecked)
		}
	}
	for _, d := range m.Deletions {
		if d.Cloud.Reason != "" {
			entry := Reason{Kind: NotVerified, Detail: "its deletion was not verified in IBM Cloud: " + d.Cloud.Reason}.At(d.Address, "", d.Range)
			coverage.Unchecked, coverage.Unverified = append(coverage.Unchecked, entry), append(coverage.Unverified, entry)
		} else if m.HasPlan && d.Key != nil && !d.RegistrationsKnown && !d.Cloud.Answered {
			coverage.Unchecked = append(coverage.Unchecked, Reason{Kind: UnknownUsers}.At(d.Address, "", d.Range))
		}
	}
	return coverage
}

// counted lists the candidates that make the argument one to account for. A
// failure counts only if there is nothing else.
func (a *Argument) counted() []*Candidate {
	if !a.Counted {
		return nil
	}
	var given, broken []*Candidate
	hasBlank := false
	for _, c := range a.Candidates {
		switch {
		case c.Verdict == Blank:
			hasBlank = true
		case c.Internal:
		case c.Verdict == Broken:
			broken = append(broken, c)
		default:
			given = append(given, c)
		}
	}
	if given == nil && !hasBlank {
		return broken
	}
	return given
}

func (t *tally) add(c *Candidate) {
	a := c.Argument
	isOpen := c.Verdict == Unknown || c.Verdict == Broken
	if t.Address == "" || (isOpen && t.Reason == "") {
		t.Unchecked = Reason{}.At(a.Use.Address, c.Name(), c.Trace.Place)
		if isOpen {
			t.Kind, t.Reason, t.Needs = string(c.whyUnchecked()), cmp.Or(c.Reason, Reason{Kind: NotKnown}.String()), string(c.lackingForm())
		}
	}
	t.unverified = cmp.Or(t.unverified, a.Cloud.Reason)
	t.answered = t.answered || a.Cloud.Answered
}

func (c *Candidate) whyUnchecked() ReasonKind {
	switch {
	case c.ReasonKind != "":
		return c.ReasonKind
	case c.Awaits != "":
		return NoValue
	}
	return NotKnown
}

// lackingForm is the form of what has yet to be supplied, or empty if that is not known.
func (c *Candidate) lackingForm() catalog.Form {
	spec := c.Argument.Spec
	if spec == nil || spec.Needs == catalog.Anything || c.whyUnchecked() == NoValue {
		return c.Needs
	}
	return spec.Needs
}

// AddUnread adds the entries for the places that Unread does not have yet.
func (m *Model) AddUnread(entries []finding.Unchecked) {
	type place struct{ address, argument string }
	listed := map[place]bool{}
	for _, u := range m.Unread {
		listed[place{u.Address, u.Argument}] = true
	}
	for _, u := range entries {
		if id := (place{u.Address, u.Argument}); !listed[id] {
			listed[id], m.Unread = true, append(m.Unread, u)
		}
	}
}
