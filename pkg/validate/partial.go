package validate

import (
	"cmp"
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/internal/ignore"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// agreeWithWholeRun drops the findings that only a run of some files would
// report. In a shared module, an ignore comment may serve a root that was left
// out, and the baseline may hold a finding under that root's address.
func (r *run) agreeWithWholeRun(ctx context.Context, findings []finding.Finding, targets []*target, summary *Summary) []finding.Finding {
	var files []string
	for _, f := range findings {
		if f.Rule == ignore.UnusedRule || r.baseline != nil {
			files = append(files, f.File)
		}
	}
	if len(files) == 0 || !r.namesFiles() || r.inputs.Snapshot != nil {
		return findings
	}
	slices.Sort(files)
	all := r.inOrder(slices.Concat(targets, r.targetsOf(r.workspace.Find(ctx, r.search(slices.Compact(files))).Roots)))
	if len(all) == len(targets) {
		return findings
	}
	copies := make([]*target, len(all))
	parallel.Each(len(all), func(i int) {
		t := *all[i]
		if !slices.Contains(targets, all[i]) {
			r.build(ctx, &t)
			r.judge(&t)
		}
		// Merging would add the other roots' edits to a fix that is reported.
		t.findings = slices.Clone(t.findings)
		for j := range t.findings {
			t.findings[j].Fix = nil
		}
		copies[i] = &t
	})
	if ctx.Err() != nil {
		return findings
	}
	whole := r.filter(r.merge(copies, true), copies, true, &Summary{})
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		_, reported := slices.BinarySearchFunc(whole, f, func(a, b finding.Finding) int {
			return cmp.Or(a.Compare(b.Range), cmp.Compare(a.Rule, b.Rule))
		})
		if !reported && f.Rule != ignore.UnusedRule {
			summary.Baselined++
		}
		return !reported
	})
}
