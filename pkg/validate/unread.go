package validate

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/unread"
)

// findUnread lists the files of other tools that hold values for Terraform, and gives a note for each tool.
func (r *run) findUnread(ctx context.Context, targets []*target) (files, notes []string) {
	// A plan and a hook have Terragrunt's inputs.
	hasInputs := r.Plan != "" || r.inTerragruntHook()
	byKind := map[unread.Kind][]string{}
	for _, path := range r.filesInScope(ctx, targets) {
		if kind, ok := unread.KindOf(path); ok && !r.config.Excludes(path) && (kind != unread.Terragrunt || !hasInputs) {
			name := paths.Relative(r.Dir, path)
			files, byKind[kind] = append(files, name), append(byKind[kind], name)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		notes = append(notes, kind.Note(byKind[kind]))
	}
	return files, notes
}

// filesInScope lists the files other than code that were named, or lie in a checked root or below a named directory.
func (r *run) filesInScope(ctx context.Context, targets []*target) []string {
	var files, queue []string
	add := func(dir string) {
		for _, name := range r.workspace.List(dir).Files {
			files = append(files, filepath.Join(dir, name))
		}
	}
	for _, t := range targets {
		add(t.root.Dir())
	}
	search := r.search(r.Paths)
	for _, path := range search.Paths {
		path = paths.Resolved(r.absolute(path))
		if slices.Contains(r.workspace.List(filepath.Dir(path)).Files, filepath.Base(path)) {
			files = append(files, path)
		} else if !search.Changed && !r.Shallow {
			queue = append(queue, path)
		}
	}
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		if dir := queue[0]; !r.config.Excludes(dir) {
			add(dir)
			for _, name := range r.workspace.List(dir).Folders {
				queue = append(queue, filepath.Join(dir, name))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
