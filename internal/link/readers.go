package link

import (
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Reaches reports whether the reader gets values, however indirectly, from the state of one of
// the roots. A read behind a true-or-false variable counts, since it may hold a dormant fault.
func (w *Writers) Reaches(ctx context.Context, reader *Root, roots map[*Root]bool) bool {
	seen := map[*Root]bool{nil: true}
	for queue := slices.Concat(reader.Reads, w.switchableReads(ctx, reader)); len(queue) > 0; queue = queue[1:] {
		writer := queue[0].Writer
		if seen[writer] {
			continue
		}
		if roots[writer] || slices.ContainsFunc(writer.merges, func(environment *Root) bool { return roots[environment] }) {
			return true
		}
		seen[writer], queue = true, append(queue, writer.Reads...)
	}
	return false
}

func (w *Writers) switchableReads(ctx context.Context, reader *Root) []*Read {
	freeSwitches := func(value hclscan.Alternative) hclscan.Freedom {
		if value.Text == "true" || value.Text == "false" {
			return hclscan.Freed
		}
		return hclscan.Kept
	}
	var reads []*Read
	reader.Evaluate(ctx, hclscan.Options{Free: freeSwitches}, func(e *hclscan.Evaluation) {
		for r := range e.Resources(IsDataSource) {
			reads = append(reads, w.ReadIn(reader, e, r))
		}
	})
	return reads
}
