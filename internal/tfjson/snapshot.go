// Package tfjson reads the known values in a Terraform or OpenTofu plan or state.
//
// Such files hold secrets, so no error from this package quotes their content.
package tfjson

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Snapshot is what a plan or a state says about a root module and its children.
type Snapshot struct {
	// Plan tells a plan from a state.
	Plan bool
	// Variables holds the root module's variables. Only a plan has them.
	Variables map[string]json.RawMessage
	// Resources is sorted by Address. Deposed objects are left out.
	Resources []*Resource
	// Deposed holds a plan's changes to the old objects that an interrupted create_before_destroy has left.
	Deposed []*Resource
}

// Resource is one instance of a managed resource or a data source.
type Resource struct {
	// Address is as in module.a["k"].data.t.n[0], with keys quoted by [strconv.Quote].
	Address string
	// Block is Address without any instance keys.
	Block  string
	Type   string
	Data   bool
	Action Action
	// Before is the object as it exists now. It is empty for Create.
	Before Object
	// After holds the planned values. It is empty in a state, and for Delete and Forget.
	After Object
	// ReplacedFor names the top-level arguments whose change makes a plan replace it.
	ReplacedFor []string
	// GoesLast is set if the object is deleted only after its dependents have been updated.
	GoesLast bool
}

// Action is what the next apply does to a resource.
type Action int

// The actions.
const (
	Keep    Action = iota // in a state, unchanged by a plan, or a data source already read
	Create                // also where an old object is forgotten to make room, since that destroys nothing
	Update                // in place
	Replace               // in either order; also a tainted object in a state
	Delete                // destroyed
	Forget                // dropped from the state, but not destroyed
	Read                  // a data source that is read only during apply
)

// String returns the action's name in lower case.
func (a Action) String() string {
	names := [...]string{"keep", "create", "update", "replace", "delete", "forget", "read"}
	if a < 0 || int(a) >= len(names) {
		return "Action(" + strconv.Itoa(int(a)) + ")"
	}
	return names[a]
}

// Resource returns the instance at an address, or nil if there is none.
func (s *Snapshot) Resource(address string) *Resource {
	i, found := slices.BinarySearchFunc(s.Resources, address, func(r *Resource, address string) int {
		return strings.Compare(r.Address, address)
	})
	if !found {
		return nil
	}
	return s.Resources[i]
}

// byAddress sorts resources and keeps one of those that share an address.
func byAddress(resources []*Resource) []*Resource {
	slices.SortFunc(resources, func(a, b *Resource) int { return strings.Compare(a.Address, b.Address) })
	return slices.CompactFunc(resources, func(a, b *Resource) bool { return a.Address == b.Address })
}
