package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// KeyFault finds the gravest reason why one key does not, or may not, protect what
// it is given to. It is an entry point for package validate, and returns nil if
// there is none. Origin holds the uses of the resource that makes or looks up the key.
//
// Check speaks only if all of an argument's alternatives are at fault, and once
// for all instances of a block. This judges the one alternative alone.
func KeyFault(key *model.Candidate, origin []*model.Use) *finding.Finding {
	use := *key.Argument.Use
	use.When, use.Instance = model.Anywhere(), narrow(use.Instance, func(c *model.Candidate) bool { return c.When.Overlaps(key.When) })
	use.Key = narrow(use.Key, func(c *model.Candidate) bool { return c == key })

	voiding := []definition{
		wrongKeyID, wrongKeyCRN, wrongInstanceID, wrongInstanceCRN, notAKMS, notARootKey, keyInOtherInstance, accountMismatch,
		instanceNotFound, instanceNotActive, keyNotFound, keyNotActive, unsupportedKey, ignoredKey,
	}
	faults := findingsOf(voiding, &use)
	// Short of an error, these say how the KMS is reached, and not whether the key works.
	for _, f := range slices.Concat(findingsOf([]definition{endpointMismatch}, &use), findingsOf(voiding, origin...)) {
		if f.Severity == finding.Error {
			faults = append(faults, f)
		}
	}
	if len(faults) == 0 {
		return nil
	}
	gravest := slices.MaxFunc(faults, func(a, b finding.Finding) int { return int(a.Severity) - int(b.Severity) })
	return &gravest
}

// narrow copies an argument with only some candidates. A described module's own
// choice of a key is then judged like the user's.
func narrow(a *model.Argument, keep func(*model.Candidate) bool) *model.Argument {
	if a == nil {
		return nil
	}
	narrowed := *a
	narrowed.Candidates = nil
	for _, c := range a.Candidates {
		if kept := *c; keep(c) {
			kept.Internal = kept.Internal && kept.IsFaulty()
			narrowed.Candidates = append(narrowed.Candidates, &kept)
		}
	}
	return &narrowed
}

func findingsOf(rules []definition, uses ...*model.Use) []finding.Finding {
	p := &pass{model: &model.Model{Uses: uses}}
	for _, p.definition = range rules {
		p.run(p)
	}
	return p.findings
}
