package validate

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// markSecrets tells each fix what else its files hold. Fixes of the same files
// share one list, since there may be thousands of both fixes and secrets.
func markSecrets(t *target) {
	lists := map[string][]finding.Range{}
	for _, f := range t.findings {
		if f.Fix == nil {
			continue
		}
		var files []string
		for _, edit := range f.Fix.Edits {
			files = append(files, edit.File)
		}
		slices.Sort(files)
		files = slices.Compact(files)
		key := strings.Join(files, "\x00")
		if _, ok := lists[key]; !ok {
			for _, file := range files {
				lists[key] = append(lists[key], t.root.Secrets(file)...)
			}
		}
		f.Fix.Secrets = slices.Clip(lists[key])
	}
}

// joinSecrets copies neither list unless they differ.
func joinSecrets(a, b []finding.Range) []finding.Range {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0 || (len(a) == len(b) && &a[0] == &b[0]) || slices.Equal(a, b):
		return a
	}
	return slices.Concat(a, b)
}
