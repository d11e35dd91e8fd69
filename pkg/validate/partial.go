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
func (r *run) agreeWithWholeRun(ctx context.Context, report *Report, targets []*target) {
	var files []string
	for _, f := range report.Findings {
		if f.Rule == ignore.UnusedRule || r.baseline != nil {
			files = append(files, f.File)
		}
	}
	if len(files) == 0 || !r.namesFiles() || r.inputs.Snapshot != nil {
		return
	}
	slices.Sort(files)
	users, _ := r.selectTargets(ctx, r.search(slices.Compact(files)))
	all := r.inOrder(slices.Concat(targets, users))
	if len(all) == len(targets) {
		return
	}
	parallel.Each(len(all), func(i int) {
		if !slices.Contains(targets, all[i]) {
			r.build(ctx, all[i])
			r.judge(all[i])
		}
	})
	if ctx.Err() != nil {
		return
	}
	var whole Report
	for _, t := range all {
		whole.Unchecked = append(whole.Unchecked, t.coverage.Unchecked...)
	}
	r.filter(&whole, all, true)
	report.Findings = slices.DeleteFunc(report.Findings, func(f finding.Finding) bool {
		_, reported := slices.BinarySearchFunc(whole.Findings, f, func(a, b finding.Finding) int {
			return cmp.Or(a.Compare(b.Range), cmp.Compare(a.Rule, b.Rule))
		})
		if !reported && f.Rule != ignore.UnusedRule {
			report.Summary.Baselined++
		}
		return !reported
	})
}
