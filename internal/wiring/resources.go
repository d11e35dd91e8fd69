package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// resourceReader reads a resource's arguments, and what a plan or a state has for it.
type resourceReader struct {
	*pass
	// snapshot is nil if there is neither plan nor state.
	snapshot *tfjson.Snapshot
	staying  map[*hclscan.Resource]*tfjson.Resource
}

func newResourceReader(p *pass, snapshot *tfjson.Snapshot) *resourceReader {
	return &resourceReader{pass: p, snapshot: snapshot, staying: map[*hclscan.Resource]*tfjson.Resource{}}
}

// argument is the value of the argument that a catalog entry names, if it names one.
func (rr *resourceReader) argument(r *hclscan.Resource, name string) hclscan.Value {
	if name == "" {
		return rr.e.Null()
	}
	return r.Argument(name)
}

// fact reads the first of some dotted paths that is written.
func (rr *resourceReader) fact(r *hclscan.Resource, paths ...string) model.Fact {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if !strings.Contains(path, ".") {
			if fact := model.Fact(rr.e.Alternatives(r.Argument(path))); !fact.IsUnset() {
				return rr.orStored(r, path, fact)
			}
		} else if fact := model.FactAt(rr.body(r), path); !fact.IsUnset() {
			return fact
		}
	}
	return nil
}

// orStored replaces a fact that is not known by what a plan or a state has.
func (rr *resourceReader) orStored(r *hclscan.Resource, attribute string, fact model.Fact) model.Fact {
	if fact.Literal(model.Anywhere()) == "" {
		if v, ok := rr.stored(r, attribute); ok {
			if stored := model.Fact(rr.e.Alternatives(v)); stored.Literal(model.Anywhere()) != "" {
				return stored
			}
		}
	}
	return fact
}

// body is a resource's arguments, with a plan's values where they are not known.
func (rr *resourceReader) body(r *hclscan.Resource) hclscan.Field {
	body := r.Body()
	record := rr.recorded(r)
	if record == nil || !rr.snapshot.Plan {
		return body
	}
	return body.Planned(record.After.Attribute)
}
