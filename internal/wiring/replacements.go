package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
)

// planReader reads what an apply deletes. It goes by the objects of a plan or a state,
// since their blocks may be gone, or in a module that was not read.
type planReader struct {
	*pass
	model   *model.Model
	objects []*tfjson.Resource
}

// readSnapshot adds what only a plan's or a state's own resources show.
func (b *builder) readSnapshot() {
	snapshot := b.resources.snapshot
	if snapshot == nil {
		return
	}
	b.model.HasPlan, b.model.RecordedPolicies = snapshot.Plan, map[string]bool{}
	for _, record := range snapshot.Resources {
		// A policy that is forgotten stays in the account, like any other there.
		if record.Type == catalog.Policies().Type && record.Action != tfjson.Forget {
			for _, id := range record.Before.TextsAt("id") {
				b.model.RecordedPolicies[id] = true
			}
		}
	}
	pr := planReader{pass: b.pass, model: b.model}
	if snapshot.Plan {
		pr.objects = slices.Concat(snapshot.Resources, snapshot.Deposed)
		pr.readReplacements()
	} else {
		pr.objects = b.forecast(snapshot.Resources)
	}
	pr.readDeletions()
}

func (pr planReader) site(record *tfjson.Resource) model.Site {
	at, snippet := pr.e.NearestHeader(record.Block)
	return model.Site{Address: record.Block, Range: at, Snippet: snippet}
}

func (pr planReader) readReplacements() {
	uses := map[string][]*model.Use{}
	for _, u := range pr.model.Uses {
		uses[u.Resource.Address()] = append(uses[u.Resource.Address()], u)
	}
	for _, record := range pr.objects {
		if record.Action != tfjson.Replace {
			continue
		}
		for _, spec := range pr.catalog.ChangesOf(record.Type) {
			if spec.Deletes != "" {
				pr.readReplacement(record, spec, uses[record.Address])
			}
		}
	}
}

// readReplacement adds one Replacement for each of the resource's keys that forces it.
func (pr planReader) readReplacement(record *tfjson.Resource, spec *catalog.Change, uses []*model.Use) {
	seen := map[*model.Use]bool{}
	for _, name := range spec.Arguments {
		if !slices.Contains(record.ReplacedFor, name) {
			continue
		}
		u, written := writtenAs(name, uses)
		if !seen[u] {
			seen[u] = true
			pr.model.Replacements = append(pr.model.Replacements, &model.Replacement{
				Site: pr.site(record), Spec: spec, Argument: name, Difference: plannedDifference(record, name), Written: written,
			})
		}
	}
}

// writtenAs finds the use that a top-level argument or block belongs to, and what is written for it.
func writtenAs(name string, uses []*model.Use) (*model.Use, *model.Argument) {
	for _, u := range uses {
		switch c := u.Consumer; {
		case slices.Contains(c.In, name), c.Key != nil && slices.Contains(c.Key.Names(), name):
			return u, u.Key
		case c.Instance != nil && c.Instance.Name == name:
			return u, u.Instance
		}
	}
	return nil, nil
}

func plannedDifference(record *tfjson.Resource, name string) model.Difference {
	before, _ := record.Before.Attribute(name)
	after, isPlanned := record.After.Attribute(name)
	switch {
	case len(uuidsIn(before)) == 0:
		return model.Added
	case isPlanned && !after.IsWhollyKnown():
		return model.Deferred
	case len(uuidsIn(after)) == 0:
		return model.Removed
	}
	return model.Changed
}
