package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// survey reads what the uses do not tell. The rest of the model must be complete.
func (b *builder) survey() *model.Survey {
	s := &model.Survey{}
	keyedOnly := map[string]bool{}
	for _, call := range b.model.Hidden {
		s.Unread = append(s.Unread, model.UnsurveyedCall{Address: call.Address, Header: call.Header})
	}
	for r := range b.e.Resources(func(typ string, _ bool) bool { return typ == catalog.KeyedOnlyType }) {
		s.Unread, keyedOnly[address(r)] = append(s.Unread, model.UnsurveyedCall{Address: address(r), Header: r.Header()}), true
	}
	s.Unread = slices.Compact(s.Unread)

	s.Holders = newHolderReader(b.consumers, b.model, keyedOnly).holders()
	s.Keys = newKeyProfiler(b.sources, b.model).profiles(s.Holders)
	b.findMentions(s.Keys, keyedOnly)
	return s
}

// presence compares a resource with the state. The record is nil unless both have it.
func (rr *resourceReader) presence(r *hclscan.Resource) (model.Presence, *tfjson.Resource) {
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

// unmatchedRecords lists the objects that exist, but for those at some addresses.
func (rr *resourceReader) unmatchedRecords(matched map[string]bool) []*tfjson.Resource {
	if rr.snapshot == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rr.snapshot.Resources), func(record *tfjson.Resource) bool {
		return matched[record.Address] || !rr.isThere(record)
	})
}

// where splits a condition by a test of a fact: where it certainly passes, and where it may.
func where(within hclscan.Condition, fact model.Fact, test func(hclscan.Alternative) model.Match) (must, may hclscan.Condition) {
	must, may = hclscan.Never(), hclscan.Never()
	for _, a := range fact {
		if model.IsBlank(a) {
			continue
		}
		match := test(a)
		if match == model.Yes {
			must = must.Or(a.When)
		}
		if match != model.No {
			may = may.Or(a.When)
		}
	}
	return must.And(within), may.And(within)
}

// matching tests a value against a pattern. For "*", another resource's attribute counts as set.
func matching(pattern catalog.Pattern) func(hclscan.Alternative) model.Match {
	return func(a hclscan.Alternative) model.Match {
		switch isText := a.Kind == hclscan.Text; {
		case pattern == "*" && (isText || a.Trace().Resource != nil):
			return model.Yes
		case isText && hclscan.IsLiteral(a.Text):
			return model.MatchOf(pattern.Matches(a.Text))
		}
		return model.Maybe
	}
}

// throughout turns where something must and may hold into one answer for all of a condition.
func throughout(within, must, may hclscan.Condition) model.Match {
	switch {
	case !within.And(may).Possible():
		return model.No
	case within.Implies(must):
		return model.Yes
	}
	return model.Maybe
}
