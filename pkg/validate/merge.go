package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// cause is what the findings of one fault share, whichever root reports it.
type cause struct {
	rule string
	at   finding.Range
	// Each of these is empty unless it keeps findings apart.
	resource, root, environment string
}

func (r *run) inAnyEnvironment(f finding.Finding) cause {
	id := cause{rule: f.Rule, at: f.Range}
	if r.PerResource {
		id.resource = f.Address
	}
	return id
}

func (r *run) inItsEnvironment(f finding.Finding) cause {
	id := r.inAnyEnvironment(f)
	id.root, id.environment = f.Root, f.Environment
	return id
}

// markSharedFindings names the root in those outside its directory. Roots such
// as envs/dev and envs/prod are environments too, of the module that they share.
func (r *run) markSharedFindings(t *target) {
	for i, f := range t.findings {
		if !paths.Inside(t.root.Dir(), r.absolute(f.File)) {
			t.findings[i].Root = t.root.Name()
		}
	}
}

// findingsOf copies the findings of all targets, each with its environment.
func findingsOf(targets []*target, withEdits bool) []finding.Finding {
	var all []finding.Finding
	for _, t := range targets {
		for _, f := range t.findings {
			if f.Fix != nil && !withEdits {
				f.Fix.Edits = []finding.Edit{}
			}
			f.Environment = t.environment
			all = append(all, f)
		}
	}
	return all
}

// merge makes one finding of those that share a cause: the first of the most pressing.
func merge(findings []finding.Finding, causeOf func(finding.Finding) cause) []finding.Finding {
	merged := []finding.Finding{}
	index := map[cause]int{}
	environments := map[cause][]string{}
	for _, f := range findings {
		id := causeOf(f)
		i, seen := index[id]
		switch {
		case !seen:
			index[id], merged = len(merged), append(merged, f)
		case comparePressure(f, merged[i]) > 0:
			merged[i], environments[id] = f, nil
		case comparePressure(f, merged[i]) < 0:
			continue
		default:
			addEdits(&merged[i], f)
		}
		if f.Environment != "" && !slices.Contains(environments[id], f.Environment) {
			environments[id] = append(environments[id], f.Environment)
		}
	}
	for id, names := range environments {
		merged[index[id]].Environment = strings.Join(names, ", ")
	}
	return merged
}

// comparePressure goes by severity, and then puts a dormant fault below one that is there already.
func comparePressure(a, b finding.Finding) int {
	return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(min(len(b.When), 1), min(len(a.When), 1)))
}

func (r *run) countCauses(findings []finding.Finding) int {
	causes := map[cause]bool{}
	for _, f := range findings {
		causes[r.inAnyEnvironment(f)] = true
	}
	return len(causes)
}

// addEdits keeps the edits of a finding that is merged away, such as that for a conditional's other side.
func addEdits(kept *finding.Finding, other finding.Finding) {
	if kept.Fix == nil || other.Fix == nil {
		return
	}
	// The fix is shared with other lists of findings.
	fix := *kept.Fix
	fix.Edits, kept.Fix = slices.Clip(fix.Edits), &fix
	kept.Fix.Secrets = joinSecrets(kept.Fix.Secrets, other.Fix.Secrets)
	for _, edit := range other.Fix.Edits {
		if len(kept.Fix.Edits) == 0 {
			kept.Fix.Description = other.Fix.Description
		}
		if !slices.ContainsFunc(kept.Fix.Edits, func(e finding.Edit) bool { return e.Range == edit.Range }) {
			kept.Fix.Edits = append(kept.Fix.Edits, edit)
		}
	}
}

// mergeUnchecked sorts the entries, and makes one of those that several roots share.
func mergeUnchecked(all []finding.Unchecked) []finding.Unchecked {
	compare := func(a, b finding.Unchecked) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Address, b.Address),
			cmp.Compare(a.Argument, b.Argument), cmp.Compare(a.Reason, b.Reason))
	}
	slices.SortStableFunc(all, compare)
	merged := all[:0]
	for _, u := range all {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], u) == 0 {
			merged[last].Arguments += u.Arguments
		} else {
			merged = append(merged, u)
		}
	}
	return merged
}
