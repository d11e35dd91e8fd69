// Package survey reads what the uses of keys do not tell: which resources could take
// a key, how each key is rotated and guarded, and where an unused key goes. Only the
// inventory and the rules that ask for it pay for this.
package survey

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Reader knows the instances and keys of one evaluation, and its plan or state.
type Reader interface {
	// Fact and Body read a resource's arguments, with a plan's values where they are not known.
	Fact(r *hclscan.Resource, path string) model.Fact
	Body(r *hclscan.Resource) hclscan.Field
	// Serves reports whether a catalog entry is for the resource's service.
	Serves(consumer *catalog.Consumer, r *hclscan.Resource) bool

	// InstanceMadeBy and KeysMadeBy give what a resource makes, looks up or belongs to.
	InstanceMadeBy(r *hclscan.Resource) *model.Instance
	KeysMadeBy(r *hclscan.Resource) []*model.Key
	// InstanceIn is the instance that a value names.
	InstanceIn(a hclscan.Alternative) *model.Instance
	// KeyWithID is nil for an ID that has not been seen.
	KeyWithID(id string) *model.Key

	// Presence compares a resource with the state. The record is nil unless both have it.
	Presence(r *hclscan.Resource) (model.Presence, *tfjson.Resource)
	// UnmatchedRecords lists the objects that exist, but for those at some addresses.
	UnmatchedRecords(matched map[string]bool) []*tfjson.Resource
	// Recorded gives the instance and the key that a record's CRN names. Either may be nil.
	Recorded(record *tfjson.Resource) (*model.Instance, *model.Key)
	// RecordedKeys lists the keys that a recorded consumer has. It leaves out a text
	// of the wrong form, which the service cannot have used.
	RecordedKeys(record *tfjson.Resource, consumer *catalog.Consumer) []*model.Key
}

// surveyor is what all parts of one survey share.
type surveyor struct {
	Reader
	e       *hclscan.Evaluation
	catalog *catalog.Catalog
	model   *model.Model
}

// Read surveys the root of an evaluation. The rest of its model must be complete.
func Read(e *hclscan.Evaluation, known *catalog.Catalog, m *model.Model, reader Reader) *model.Survey {
	found, s := &model.Survey{}, &surveyor{reader, e, known, m}
	keyedOnly := map[string]bool{}
	for _, call := range m.Hidden {
		found.Unread = append(found.Unread, model.UnsurveyedCall{Address: call.Address, Header: call.Header})
	}
	for r := range e.Resources(func(typ string, _ bool) bool { return typ == catalog.KeyedOnlyType }) {
		found.Unread, keyedOnly[model.Address(r)] = append(found.Unread, model.UnsurveyedCall{Address: model.Address(r), Header: r.Header()}), true
	}
	found.Unread = slices.Compact(found.Unread)

	found.Holders = newHolderReader(s, keyedOnly).holders()
	found.Keys = newKeyProfiler(s).profiles(found.Holders)
	s.findMentions(found.Keys, keyedOnly)
	return found
}
