package model

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Settings is what a KMS resource says besides its instance and its key.
type Settings struct {
	// Arguments holds, by name, those that the catalog asks about and that are written.
	Arguments map[string]*Argument
	Limits    []*catalog.Limit
	// Bans are the kinds of key that the resource forbids in its instance.
	Bans []*catalog.Ban
	// MakesKey is set if the resource creates a key. MakesRing names the ring that it creates, or is nil.
	MakesKey  bool
	MakesRing *Argument

	// EndpointType is the name of the argument that can choose the private endpoint, if there is one.
	EndpointType string
	// EndpointTypeReplaces is set if a change of that argument would destroy a key that may exist.
	EndpointTypeReplaces bool
	Route                Route
}

// Route is which endpoint of an instance the provider calls, unless the resource chooses the private one.
type Route int

// With PublicByDefault, the environment of the apply may yet choose the private endpoint.
const (
	MayBePrivate Route = iota
	PublicByDefault
	PublicAsWritten
)

// RingOfNewKey is the argument that names the ring of a key which the use is to create, or nil.
func (u *Use) RingOfNewKey() *Argument {
	if u.Settings != nil && u.Settings.MakesKey && !u.Applied {
		if i := slices.IndexFunc(u.Others, func(a *Argument) bool { return a.Spec == u.Consumer.Ring }); i >= 0 {
			return u.Others[i]
		}
	}
	return nil
}

// Rings holds the uses that create key rings, by the text of their names. Under "" are those whose name is not known.
type Rings map[string][]*Use

// IndexRings finds the key rings that the root creates.
func (m *Model) IndexRings() Rings {
	rings := Rings{}
	for _, u := range m.Uses {
		if u.Settings == nil {
			continue
		}
		for _, name := range u.Settings.MakesRing.Given() {
			rings[name.Text] = append(rings[name.Text], u)
			if !hclscan.IsLiteral(name.Text) {
				rings[""] = append(rings[""], u)
			}
		}
	}
	return rings
}

// MayCreate reports whether the root may create a ring of a literal name in an instance.
func (rings Rings) MayCreate(name string, in *Instance) bool {
	return slices.ContainsFunc(slices.Concat(rings[name], rings[""]), func(u *Use) bool {
		given := u.Instance.Given()
		return len(given) == 0 || slices.ContainsFunc(given, func(c *Candidate) bool { return c.Instance.Same(in) != No })
	})
}
