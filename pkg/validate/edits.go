package validate

import (
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// markSecrets tells each fix what else its files hold.
func markSecrets(t *target) {
	for _, f := range t.findings {
		if f.Fix != nil {
			for _, edit := range f.Fix.Edits {
				f.Fix.Secrets = append(f.Fix.Secrets, t.root.Secrets(edit.File)...)
			}
		}
	}
}

// withholdContestedEdits turns into advice each edit to a file that another root
// reads without asking for the same edit: there it may be right as it is.
func (r *run) withholdContestedEdits(ctx context.Context, targets []*target) {
	askers := map[finding.Edit]map[string]bool{}
	for _, t := range targets {
		for edit := range t.shared {
			if askers[edit] == nil {
				askers[edit] = map[string]bool{}
			}
			askers[edit][t.label()] = true
		}
	}
	if len(askers) == 0 || ctx.Err() != nil {
		return
	}
	readers := r.readersOfEditedFiles(ctx, targets, askers)
	for _, t := range targets {
		for _, f := range t.findings {
			if f.Fix == nil || len(f.Fix.Edits) == 0 || !t.shared[f.Fix.Edits[0]] {
				continue
			}
			edit := f.Fix.Edits[0]
			if slices.ContainsFunc(readers[edit.File], func(reader string) bool { return !askers[edit][reader] }) {
				f.Fix.Description += "; other roots read that file too, so it is left as it is"
				f.Fix.Edits = []finding.Edit{}
			}
		}
	}
}

// readersOfEditedFiles lists the roots that read each file, including those that
// the paths of this run leave out.
func (r *run) readersOfEditedFiles(ctx context.Context, targets []*target, edits map[finding.Edit]map[string]bool) map[string][]string {
	readers := map[string][]string{}
	checked := map[string]bool{}
	for _, t := range targets {
		checked[t.root.Dir()] = true
		for _, file := range t.root.Files() {
			readers[file] = append(readers[file], t.label())
		}
	}
	if len(r.Paths) == 0 {
		return readers
	}
	var files []string
	for edit := range edits {
		files = append(files, edit.File)
	}
	slices.Sort(files)
	// This only parses, and whatever it cannot read is no part of this run.
	others, _ := r.workspace.Roots(ctx, slices.Compact(files))
	for _, root := range others {
		if !checked[root.Dir()] {
			for _, file := range root.Files() {
				readers[file] = append(readers[file], root.Name())
			}
		}
	}
	return readers
}
