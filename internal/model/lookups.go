package model

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// NotLookedUp lists the places of the uses that name an instance or a key which
// may exist already, and for which IBM Cloud has not answered.
func (m *Model) NotLookedUp() []finding.Range {
	isOpen := func(e *Entity) bool { return e != nil && !e.New && !e.Cloud.Answered }
	var places []finding.Range
	for _, u := range m.Uses {
		named := slices.Concat(u.Instance.Given(), u.Key.Given())
		if !slices.ContainsFunc(named, func(c *Candidate) bool { return isOpen(instanceOf(c)) || isOpen(keyOf(c)) }) {
			continue
		}
		for _, a := range []*Argument{u.Instance, u.Key, u.PrivateEndpoint, u.Endpoint} {
			for _, c := range a.Given() {
				places = append(places, c.Trace.Place)
			}
		}
	}
	return places
}
