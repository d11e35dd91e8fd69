package survey

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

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
	case !within.Overlaps(may):
		return model.No
	case within.Implies(must):
		return model.Yes
	}
	return model.Maybe
}
