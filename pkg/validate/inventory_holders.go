package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/rules"
)

const unknownChoice = "a value that is not known decides whether it gets this key"

// addHolder adds a row for each key that a resource gets or has, or else one for its lack of a key.
func (t *inventoryTaker) addHolder(h *model.Holder) {
	if h.LacksKey() != model.No {
		t.addKeyless(h)
		return
	}
	notCovered := []string{}
	for _, s := range h.Slots {
		if s.Bare.Possible() && s.Recorded == nil && (s.Store.PerBlock || len(s.Given()) == 0) {
			notCovered = append(notCovered, dataOf(s))
		}
	}
	protections, unprotected := len(t.protections), len(t.unprotected)
	for _, s := range h.Slots {
		t.addSlot(h, s)
	}
	for i := range t.protections[protections:] {
		t.protections[protections+i].NotCovered = notCovered
	}
	for i := range t.unprotected[unprotected:] {
		if row := &t.unprotected[unprotected+i]; len(notCovered) > 0 {
			row.Detail = clauses(row.Detail, "no key is given for its "+strings.Join(notCovered, ", "))
		}
	}
	t.addMisdirected(h)
}

// addSlot shows the keys that a state has for a slot, and without one those of the code.
func (t *inventoryTaker) addSlot(h *model.Holder, s *model.Slot) {
	given := s.Given()
	isRecorded := func(c *model.Candidate) bool {
		return slices.ContainsFunc(s.Recorded, func(key *model.Key) bool { return key.Same(c.Key) == model.Yes })
	}
	others := slices.DeleteFunc(slices.Clone(s.Recorded), func(key *model.Key) bool {
		return slices.ContainsFunc(given, func(c *model.Candidate) bool { return key.Same(c.Key) == model.Yes })
	})
	var unapplied []*model.Candidate
	for _, c := range given {
		switch {
		case !s.IsRecorded || isRecorded(c):
			t.addUse(h, s, c)
		case !slices.ContainsFunc(c.Argument.Candidates, isRecorded):
			unapplied = append(unapplied, c)
		}
	}
	for _, key := range others {
		t.addRecordedUse(h, s, key, unapplied)
	}
	for _, c := range unapplied {
		if len(others) == 0 {
			row := t.unprotectedUse(h, c)
			row.Cause, row.Detail = KeyNotApplied, "it has no key in the state"
			row.State, row.Difference = DiffersInState, "the code gives it "+keyLabel(c.Key)
			if c.Verdict == model.Unknown {
				row.State, row.Difference = "", row.Difference+", which may be none"
			}
			if fault := t.fault(c); fault != nil {
				row.Rule, row.Difference = fault.Rule, clauses(row.Difference, fault.Message)
			}
			t.addUnprotected(row)
		}
	}
}

// addUse lists one key that the code gives, as protection only if nothing speaks against it.
func (t *inventoryTaker) addUse(h *model.Holder, s *model.Slot, c *model.Candidate) {
	row := t.unprotectedUse(h, c)
	switch fault := t.fault(c); {
	case fault != nil:
		if row.Rule, row.Detail = fault.Rule, fault.Message; fault.Severity != finding.Error {
			row.Status = StatusUnknown
		}
	case c.IsFaulty() || c.Verdict == model.Broken:
		row.Status, row.Detail = StatusUnknown, cmp.Or(c.Reason, "its value is not a usable key")
	case t.profiles[c.Key] != nil && t.profiles[c.Key].Standard == model.Yes:
		row.Detail = c.Key.Label + " is a standard key"
	case !s.MayTake.Overlaps(c.When):
		row.Detail = "with its other settings, the resource takes no key here"
	default:
		t.addProtection(t.protection(h, s, c))
		return
	}
	if !s.IsRecorded && h.Presence == model.InBoth {
		row.State = ""
	}
	if !h.Resource.Exists().Implies(c.When) {
		row.Detail = clauses(row.Detail, unknownChoice)
	}
	t.addUnprotected(row)
}

func (t *inventoryTaker) fault(c *model.Candidate) *finding.Finding {
	if c.Key == nil {
		return rules.KeyFault(c, nil)
	}
	return rules.KeyFault(c, t.usesOf[c.Key.Resource])
}

func (t *inventoryTaker) unprotectedUse(h *model.Holder, c *model.Candidate) Unprotected {
	row := Unprotected{
		Status: StatusUnprotected, Cause: FaultyKey, Consumer: model.Label(h.Resource), Argument: c.Name(),
		File: c.Trace.Place.File, Line: c.Trace.Place.Line,
	}
	if c.Key != nil && c.Key.Opaque == "" {
		row.GivenKey = c.Key.Label
	}
	row.State, row.Difference = comparePresence(h.Presence)
	return row
}

func (t *inventoryTaker) protection(h *model.Holder, s *model.Slot, c *model.Candidate) Protection {
	u := c.Argument.Use
	p := Protection{
		Key: keyLabel(c.Key), Consumer: model.Label(u.Resource), Argument: c.Name(), File: c.Trace.Place.File, Line: c.Trace.Place.Line,
		ConsumerRegion: strings.Join(u.Regions(c.When), ", "), Policies: t.policiesFor(c), NeedsPolicy: len(u.Needs) > 0, Conditional: !c.When.Certain(),
	}
	p.Instance, p.Service, p.InstanceRegion = describeInstance(c.Instance, c.When)
	if s.IsRecorded || h.Presence != model.InBoth {
		p.State, p.Difference = comparePresence(h.Presence)
	}
	p.Status = StatusConditional
	switch profile := t.profiles[c.Key]; {
	case s.IsRecorded:
		p.Status = StatusProtected
	case c.Key == nil || c.Key.Opaque != "" || c.Verdict != model.Fits:
		if p.Status = StatusUnknown; c.Key == nil || c.Key.Opaque == "" {
			p.Detail = c.Reason
		}
	case !u.Resource.Exists().Implies(c.When):
		p.Detail = unknownChoice
	case !c.When.Implies(s.Takes):
		p.Detail = "a setting that is not known, such as its plan, decides whether it takes a key"
	case c.Key.IsManaged() && profile != nil && profile.Standard != model.No:
		p.Detail = "a value that is not known decides whether this is a root key"
	case p.Conditional:
		p.Detail = "it has this key if it exists, which a value that is not known decides"
	case h.Presence == model.OnlyInCode:
		p.Status = StatusPlanned
	default:
		p.Status = StatusProtected
	}
	return p
}

func (t *inventoryTaker) policiesFor(c *model.Candidate) []string {
	labels := []string{}
	for _, need := range c.Argument.Use.Needs {
		t.policies.Any(need, c, func(policy *model.Policy) bool {
			if policy.Serves(need, c) != model.No {
				labels = append(labels, policy.Label)
			}
			return false
		})
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// addRecordedUse lists a key that a resource has in the state, where the code gives it others, or none.
func (t *inventoryTaker) addRecordedUse(h *model.Holder, s *model.Slot, key *model.Key, instead []*model.Candidate) {
	p := Protection{Status: StatusProtected, Key: keyLabel(key), Consumer: h.Label, Argument: s.Argument, Policies: []string{}}
	p.Instance, p.Service, p.InstanceRegion = describeInstance(key.Instance, model.Anywhere())
	if p.State, p.Difference = comparePresence(h.Presence); h.Resource != nil {
		p.File, p.Line = h.Resource.Header().File, h.Resource.Header().Line
		p.State, p.Difference = compareKeys(s, key, instead)
	}
	if len(instead) > 0 {
		c := instead[0]
		p.File, p.Line, p.ConsumerRegion = c.Trace.Place.File, c.Trace.Place.Line, strings.Join(c.Argument.Use.Regions(c.When), ", ")
	}
	if trouble := cmp.Or(key.Missing, prefixed("is ", key.Inactive)); trouble != "" {
		t.addUnprotected(Unprotected{
			Status: StatusUnprotected, Cause: FaultyKey, Detail: p.Key + " " + trouble, GivenKey: p.Key,
			Consumer: p.Consumer, Argument: p.Argument, File: p.File, Line: p.Line, State: p.State, Difference: p.Difference,
		})
		return
	}
	t.addProtection(p)
}

// compareKeys compares a key in the state with those that the code gives in its place.
func compareKeys(s *model.Slot, recorded *model.Key, instead []*model.Candidate) (Comparison, string) {
	var labels []string
	differs := true
	for _, c := range instead {
		labels, differs = append(labels, keyLabel(c.Key)), differs && recorded.Same(c.Key) == model.No
		if c.Key != nil && c.Key.Replaces == recorded {
			return DiffersInState, "this key is from the state; " + plannedChange(c.Key)
		}
	}
	switch {
	case labels == nil && (s.Source != "" || s.Store == nil):
		return "", "this key is from the state; the code names none, so it may be inherited"
	case labels == nil:
		return DiffersInState, "this key is from the state; the code gives none"
	case differs:
		return DiffersInState, "this key is from the state; the code gives " + listOf(labels)
	}
	return "", "this key is from the state; the code gives " + listOf(labels) + ", which may be the same"
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// addKeyless lists a resource that gets no key at all.
func (t *inventoryTaker) addKeyless(h *model.Holder) {
	row := Unprotected{Status: StatusUnprotected, Cause: NoKey, Consumer: h.Label}
	row.State, row.Difference = comparePresence(h.Presence)
	var arguments, data []string
	var source, byDefault string
	for _, s := range h.Slots {
		if s.Keyless.Possible() {
			arguments, data = append(arguments, s.Argument), append(data, s.Store.Data)
			source, byDefault = cmp.Or(source, s.Source), cmp.Or(byDefault, s.Default)
		}
	}
	row.Argument, row.Detail = strings.Join(arguments, ", "), "no key is given for its "+strings.Join(data, " or ")+prefixed(", with the default of var.", byDefault)
	if h.Resource != nil {
		row.File, row.Line = h.Resource.Header().File, h.Resource.Header().Line
	}
	// A state that records no key settles what the code leaves open.
	isOpen := h.LacksKey() == model.Maybe
	switch isRecorded := !slices.ContainsFunc(h.Slots, func(s *model.Slot) bool { return !s.IsRecorded }); {
	case isOpen && source != "" && !isRecorded:
		row.Status, row.Cause, row.Detail = StatusUnknown, InheritedKey, "no key is given, so it has that of its "+source+", if that has one"
	case isOpen && h.GetsUnreadValue && !isRecorded:
		row.Status, row.Detail = StatusUnknown, row.Detail+", unless by a name that the catalog does not know"
	case isOpen && source == "" && !h.GetsUnreadValue:
		row.Detail += "; whether it could take one depends on a setting that is not known"
	}
	if h.Resource != nil && !h.Resource.Exists().Certain() && h.Presence != model.InBoth {
		row.Detail += "; a value that is not known decides whether it exists"
	}
	for _, u := range h.Misdirected {
		c := u.Key.Given()[0]
		lost := t.unprotectedUse(h, c)
		row.Status, row.Cause, row.GivenKey, row.File, row.Line = lost.Status, lost.Cause, lost.GivenKey, lost.File, lost.Line
		row.Rule, row.Detail = "ignored-key", u.Consumer.Ignores[0].Because
	}
	t.noteDroppedKey(h, &row)
	t.addUnprotected(row)
}

// addMisdirected lists the keys that a resource gets under a name that nothing reads, if it has no other row.
func (t *inventoryTaker) addMisdirected(h *model.Holder) {
	if h.Keyed().Possible() {
		return
	}
	for _, u := range h.Misdirected {
		row := t.unprotectedUse(h, u.Key.Given()[0])
		row.Rule, row.Detail = "ignored-key", u.Consumer.Ignores[0].Because
		t.addUnprotected(row)
	}
}

func (t *inventoryTaker) noteDroppedKey(h *model.Holder, row *Unprotected) {
	for _, dropped := range t.model.Dropped {
		if h.Resource != nil && dropped.Key.Argument.Use.Resource.Block() == h.Resource.Block() {
			row.Cause, row.Rule = DroppedKey, "ignored-key"
			row.Detail = fmt.Sprintf("%s drops the key in %s, since %s is %t", dropped.Switch.Call, dropped.Input, dropped.Switch.Name, dropped.Switch.Value)
		}
	}
}

func (t *inventoryTaker) addProtection(p Protection) {
	if id := (listedUse{p.Consumer, p.Argument, p.Instance, p.Key, p.Status, p.State}); !t.listed[id] {
		p.Root, p.Environment = t.model.Root, t.environment
		t.listed[id], t.protections = true, append(t.protections, p)
	}
}

func (t *inventoryTaker) addUnprotected(row Unprotected) {
	if id := (listedUse{row.Consumer, row.Argument, row.Detail, row.GivenKey, row.Status, row.State}); !t.listed[id] {
		row.Root, row.Environment = t.model.Root, t.environment
		t.listed[id], t.unprotected = true, append(t.unprotected, row)
	}
}
