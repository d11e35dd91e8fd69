// Package explain pairs the failures in an apply's log with the findings that may have caused them.
package explain

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/applylog"
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// Explanation is what kmscheck can say of a log.
type Explanation struct {
	Failures []Failure
	// OtherErrors counts the failures of which nothing can be said, and
	// OtherFindings the findings that bear on no failure.
	OtherErrors, OtherFindings int
}

// Failure is a failure with what the check says of it.
type Failure struct {
	applylog.Failure
	Findings  []finding.Finding
	Unchecked []finding.Unchecked
	// Explained is set if an error or a warning among Findings is a known cause of the failure.
	// A dormant one is not, since the apply may not have had the values that it needs.
	Explained bool
}

// fault is what makes two findings one, as when several resources read one wrong local.
type fault struct {
	rule string
	at   finding.Range
}

// Pair needs a report that was made with [validate.Options.PerResource].
func Pair(log applylog.Log, r validate.Report, codes []rules.ErrorCode) Explanation {
	x := Explanation{OtherErrors: log.OtherErrors}
	unshown := map[fault]bool{}
	for _, f := range r.Findings {
		unshown[fault{f.Rule, f.Range}] = true
	}
	for _, logged := range log.Failures {
		failure := pair(logged, r, codes)
		if failure.Errors == nil && failure.Findings == nil {
			x.OtherErrors++
			continue
		}
		for _, f := range failure.Findings {
			delete(unshown, fault{f.Rule, f.Range})
		}
		x.Failures = append(x.Failures, failure)
	}
	x.OtherFindings = len(unshown)
	return x
}

func pair(logged applylog.Failure, r validate.Report, codes []rules.ErrorCode) Failure {
	failure := Failure{Failure: logged}
	anticipates := func(f finding.Finding) bool {
		return slices.ContainsFunc(codes, func(code rules.ErrorCode) bool {
			return slices.Contains(code.Rules, f.Rule) &&
				slices.ContainsFunc(logged.Errors, func(e *catalog.CloudError) bool { return e.Code == code.Code })
		})
	}
	for _, f := range r.Findings {
		if logged.Is(f.Address) || (logged.Address == "" && anticipates(f)) {
			failure.add(f)
			failure.Explained = failure.Explained || (f.Severity >= finding.Warning && f.When == nil && anticipates(f))
		}
	}
	// A bucket that may not read its key is right in itself if the fault is in the policy.
	if !failure.Explained {
		for _, f := range r.Findings {
			causes := func(e *catalog.CloudError) bool { return slices.Contains(e.CausedBy, applylog.TypeOf(f.Address)) }
			if f.Severity >= finding.Warning && slices.ContainsFunc(logged.Errors, causes) {
				failure.add(f)
			}
		}
	}
	for _, u := range r.Unchecked {
		if logged.Is(u.Address) {
			failure.Unchecked = append(failure.Unchecked, u)
		}
	}
	return failure
}

func (failure *Failure) add(f finding.Finding) {
	if !slices.ContainsFunc(failure.Findings, func(other finding.Finding) bool { return other.Rule == f.Rule && other.Range == f.Range }) {
		failure.Findings = append(failure.Findings, f)
	}
}
