package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// surveyReader answers the survey's questions about one evaluation.
type surveyReader struct{ *builder }

func (s surveyReader) Fact(r *hclscan.Resource, path string) model.Fact {
	return s.resources.fact(r, path)
}

func (s surveyReader) Body(r *hclscan.Resource) hclscan.Field { return s.resources.body(r) }

func (s surveyReader) Serves(consumer *catalog.Consumer, r *hclscan.Resource) bool {
	return s.consumers.serves(consumer, r)
}

func (s surveyReader) InstanceIn(a hclscan.Alternative) *model.Instance { return s.ids.instanceIn(a) }

func (s surveyReader) KeyWithID(id string) *model.Key { return s.ids.keys[normal(id)] }

func (s surveyReader) InstanceMadeBy(r *hclscan.Resource) *model.Instance {
	id, _ := model.Fact(s.e.Alternatives(s.sources.instancesOf(r, s.catalog.Source(model.TypeName(r))))).Only(r.Exists())
	return s.ids.instances[id.Text]
}

func (s surveyReader) KeysMadeBy(r *hclscan.Resource) []*model.Key {
	var keys []*model.Key
	for _, id := range s.e.Alternatives(s.sources.keysOf(r, s.catalog.Source(model.TypeName(r)))) {
		if key := s.ids.keys[id.Text]; key != nil && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s surveyReader) Recorded(record *tfjson.Resource) (*model.Instance, *model.Key) {
	if crn, ok := crnIn(record.Before); ok {
		return s.ids.register(crn)
	}
	return nil, nil
}

func (s surveyReader) RecordedKeys(record *tfjson.Resource, consumer *catalog.Consumer) []*model.Key {
	var keys []*model.Key
	for _, path := range consumer.Paths() {
		blocks := record.Before.Blocks(path)
		var in *model.Instance
		for _, text := range recordedTexts(blocks, consumer.Instance) {
			in = s.ids.instanceIn(hclscan.Alternative{Text: text})
		}
		for _, text := range recordedTexts(blocks, consumer.Key) {
			var key *model.Key
			if crn, ok := ibm.ParseCRN(text); ok && consumer.Key.Needs == catalog.KeyCRN && ibm.IsUUID(crn.Resource) {
				_, key = s.ids.register(crn)
			} else if ibm.IsUUID(text) && consumer.Key.Needs == catalog.KeyID {
				if key = s.ids.keys[normal(text)]; key == nil {
					key = s.ids.keyIn(in, text)
				}
			}
			if key != nil && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func (s surveyReader) Presence(r *hclscan.Resource) (model.Presence, *tfjson.Resource) {
	rr := s.resources
	switch record := rr.recorded(r); {
	case record != nil && rr.isThere(record):
		return model.InBoth, record
	case record != nil || (rr.snapshot != nil && r.HasPlainAddress()):
		return model.OnlyInCode, nil
	}
	return model.NotCompared, nil
}

// isThere reports whether a record tells of an object that exists now. One that
// is tainted in a state failed half-way, perhaps just as it was given its key.
func (rr *resourceReader) isThere(record *tfjson.Resource) bool {
	return !record.Data && record.Action != tfjson.Create && (rr.snapshot.Plan || record.Action != tfjson.Replace)
}

func (s surveyReader) UnmatchedRecords(matched map[string]bool) []*tfjson.Resource {
	rr := s.resources
	if rr.snapshot == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rr.snapshot.Resources), func(record *tfjson.Resource) bool {
		return matched[record.Address] || !rr.isThere(record)
	})
}
