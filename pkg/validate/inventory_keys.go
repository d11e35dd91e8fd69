package validate

import (
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
)

func (t *inventoryTaker) addKeys() {
	recorded := map[*model.Key]bool{}
	for _, h := range t.model.Survey.Holders {
		for _, s := range h.Slots {
			for _, key := range s.Recorded {
				recorded[key] = true
			}
		}
	}
	type label struct{ instance, key string }
	listed, protects := map[label]bool{}, map[string]bool{}
	for _, use := range t.protections {
		protects[use.Key] = true
	}
	for _, p := range t.model.Survey.Keys {
		row := t.keyRow(p)
		switch {
		case p.Uses == nil && !recorded[p.Key()]:
			row.Usage, row.Detail = usageOfIdleKey(p)
		case p.LookedUpBy != "":
			row.Detail = "used through " + p.LookedUpBy
		case p.Uses != nil && !protects[row.Key]:
			row.Detail = "the code gives it to " + listOf(usersOf(p)) + ", but no data is known to be protected by it"
		}
		keys := p.Keys
		if row.Usage != Used {
			keys = keys[:1]
		}
		for _, key := range keys {
			row.Instance, row.Service, row.InstanceRegion = describeInstance(key.Instance, model.Anywhere())
			if len(keys) < len(p.Keys) {
				row.Instance, row.Service, row.InstanceRegion = describeInstance(nil, model.Anywhere())
			}
			if id := (label{row.Instance, row.Key}); !listed[id] {
				listed[id], t.keys = true, append(t.keys, row)
			}
		}
	}
}

func (t *inventoryTaker) keyRow(p *model.KeyProfile) Key {
	key := p.Key()
	row := Key{
		Root: t.model.Root, Environment: t.environment, Key: key.Label, Name: p.Name, Managed: key.IsManaged(), Usage: Used,
		Standard: answerOf(p.Standard), ForceDelete: answerOf(p.Forced), PreventDestroy: answerOf(p.PreventDestroy),
		Rotation: safeguardOf(p.Code.Rotation), DualAuthorization: safeguardOf(p.Code.DualAuthorization),
	}
	if key.Resource != nil {
		row.File, row.Line = key.Resource.Header().File, key.Resource.Header().Line
	}
	row.State, row.Difference = comparePresence(p.Presence)
	if p.State != nil {
		rotation := compareSafeguard(&row.Rotation, "rotation", p.Code.Rotation, p.State.Rotation)
		dual := compareSafeguard(&row.DualAuthorization, "dual authorization", p.Code.DualAuthorization, p.State.DualAuthorization)
		if difference := clauses(rotation, dual, plannedChange(key)); difference != "" && p.Presence == model.InBoth {
			row.State, row.Difference = DiffersInState, difference
		}
	}
	if standard := key.Standard.Literal(model.Anywhere()); standard != "" {
		row.Standard = answerOf(model.MatchOf(standard == "true"))
	}
	if found := key.Found; found != nil {
		row.DualAuthorization = Safeguard{Enabled: answerOf(model.MatchOf(found.DualAuthorization)), Detail: "as IBM Cloud says"}
		// The code may keep the name secret.
		if key.Name.IsUnset() {
			row.Name = found.Name
		}
	}
	return row
}

func usersOf(p *model.KeyProfile) []string {
	var addresses []string
	for _, u := range p.Uses {
		addresses = append(addresses, u.Address)
	}
	slices.Sort(addresses)
	return addresses
}

func plannedChange(key *model.Key) string {
	switch {
	case key.Replaces != nil && key.Replaces.Planned == model.Destroyed:
		return "the plan destroys the key"
	case key.Replaces != nil:
		return "the code replaces the existing key"
	case key.Planned != model.Kept:
		return "the plan " + key.Planned.Verb() + " the key"
	}
	return ""
}

// compareSafeguard puts the state's safeguard in the row if it differs from the code's, and says how.
func compareSafeguard(row *Safeguard, what string, code, state model.Safeguard) string {
	inCode, inState := wordSafeguard(code), wordSafeguard(state)
	if inCode == inState || (state.On == model.Maybe && state.Basis != model.UnorderedInstancePolicy && code.On != model.Yes) {
		return ""
	}
	if *row = safeguardOf(state); inCode == string(Unknown) {
		return ""
	}
	if inState == string(Unknown) {
		inState = "not set"
	}
	return fmt.Sprintf("%s is %s in the state, and %s in the code", what, inState, inCode)
}

// wordSafeguard leaves out what a state cannot tell: whether an instance's policy came before the key.
func wordSafeguard(s model.Safeguard) string {
	switch {
	case s.On == model.No:
		return "off"
	case s.On == model.Maybe && s.Basis != model.UnorderedInstancePolicy:
		return string(Unknown)
	case s.Months > 0:
		return fmt.Sprintf("on (interval_month = %d)", s.Months)
	}
	return "on"
}

func answerOf(m model.Match) Answer {
	return [...]Answer{model.No: No, model.Maybe: Unknown, model.Yes: Yes}[m]
}

func safeguardOf(s model.Safeguard) Safeguard {
	row := Safeguard{Enabled: answerOf(s.On), Months: s.Months}
	switch s.Basis {
	case model.KeyPolicy:
		row.Detail = "set by " + s.Policy
	case model.InstancePolicy:
		row.Detail = "set on the instance by " + s.Policy
	case model.UnorderedInstancePolicy:
		row.Detail = "set on the instance by " + s.Policy + ", for the keys created after that"
	case model.UncertainPolicy:
		row.Detail = "a value that is not known decides whether " + s.Policy + " sets it"
	case model.KeyElsewhere:
		row.Detail = "the key is made elsewhere"
	case model.InstanceElsewhere:
		row.Detail = "not set here, but the instance is made elsewhere"
	case model.PolicyElsewhere:
		row.Detail = "not set here, but a module was not read"
	case model.Imported:
		row.Detail = "an imported key is rotated by hand"
	case model.NotRoot:
		row.Detail = "a standard key is not rotated"
	}
	return row
}

// usageOfIdleKey is for a key that no consumer of the root gets.
func usageOfIdleKey(p *model.KeyProfile) (Usage, string) {
	if p.Registrations > 0 {
		return Used, fmt.Sprintf("used elsewhere, as its registrations in the state show (%d)", p.Registrations)
	}
	phrases := [...]string{
		model.InOutput: "it leaves through output ", model.InUnreadModule: "it is available in the unread ",
		model.InResource: "it goes into ", model.InUnknownKey: "it may be the key of ",
	}
	var parts []string
	for kind, phrase := range phrases {
		var names []string
		for _, mention := range p.Mentions {
			if int(mention.Kind) == kind {
				names = append(names, mention.Name)
			}
		}
		slices.Sort(names)
		parts = append(parts, prefixed(phrase, listOf(names)))
	}
	if len(p.Mentions) == 0 {
		return Unused, "nothing in this root takes it"
	}
	return UnusedHere, "it may be used elsewhere: " + clauses(parts...)
}
