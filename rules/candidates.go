package rules

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// every returns a candidate of the user's if all that the argument may get pass
// a test, and otherwise nil. An argument of the wrong form draws nothing further.
func every(a *model.Argument, test func(*model.Candidate) bool) *model.Candidate {
	var first *model.Candidate
	for _, c := range a.Given() {
		isConfirmed := c.Key != nil && c.Key.Cloud.Answered
		if c.Verdict == model.Wrong || (c.Verdict == model.Doubtful && !isConfirmed) || !test(c) {
			return nil
		}
		if first == nil && !c.Internal {
			first = c
		}
	}
	return first
}

// everyKey is every, for a test on the key itself.
func everyKey(u *model.Use, test func(*model.Candidate, *model.Key) bool) *model.Candidate {
	return every(u.Key, func(c *model.Candidate) bool { return c.Key != nil && test(c, c.Key) })
}

// everyInstance tests the instance of a use: that which its instance argument
// names or, if that tells nothing, its key's. It returns where a finding sits,
// and the instance, or nil.
func everyInstance(u *model.Use, test func(*model.Candidate, *model.Instance) bool) (*model.Candidate, *model.Instance) {
	passes := func(c *model.Candidate) bool { return c.Instance != nil && test(c, c.Instance) }
	if c := every(u.Instance, passes); c != nil {
		return c, c.Instance
	}
	unknown := every(u.Instance, func(c *model.Candidate) bool { return c.Verdict == model.Unknown })
	if unknown == nil && len(u.Instance.Given()) > 0 {
		return nil, nil
	}
	if c := every(u.Key, passes); c != nil {
		return cmp.Or(unknown, c), c.Instance
	}
	return nil, nil
}

// regionOf is the region of a KMS instance, or empty if it is not known.
func regionOf(c *model.Candidate, in *model.Instance) string {
	if region := in.Region.Literal(c.When); ibm.IsRegion(region) && !c.IsOtherService() {
		return region
	}
	return ""
}

// isReportedHere is false for a key of this configuration, whose instance is
// reported where that key names it.
func isReportedHere(c *model.Candidate) bool {
	return c.Key == nil || c.Key.Resource == nil || c.Key.Resource.ExternalCall() != ""
}

// inSameInstance returns a candidate of u's instance argument if two uses certainly name one instance, and otherwise nil.
func inSameInstance(u, other *model.Use) *model.Candidate {
	return every(u.Instance, func(c *model.Candidate) bool {
		beside := slices.DeleteFunc(slices.Clone(other.Instance.Given()), func(o *model.Candidate) bool { return !o.When.Overlaps(c.When) })
		return len(beside) > 0 && !slices.ContainsFunc(beside, func(o *model.Candidate) bool { return c.Instance.Same(o.Instance) != model.Yes })
	})
}
