package validate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// findTargets turns the paths into roots. A root with environments is checked once for each.
func (r *run) findTargets(ctx context.Context) []*target {
	if r.Shallow {
		return r.namedTargets()
	}
	targets, found := r.selectTargets(ctx, r.search(r.Paths))
	r.problems = append(r.problems, found.Problems...)
	if ctx.Err() == nil {
		r.reportUnused(found.Unused, targets)
	}
	return targets
}

func (r *run) selectTargets(ctx context.Context, search hclscan.Search) ([]*target, hclscan.Found) {
	found := r.workspace.Find(ctx, search)
	targets := r.takeFoundEnvironments(ctx, search, &found)
	targets = append(targets, r.targetsOf(r.rootOfSnapshot(found.Roots, search.Paths))...)
	targets = append(targets, r.confirmReaders(ctx, r.targetsOf(found.MayRead), found.DataFiles)...)
	// A variable file stands for the environments that list it, wherever it lies.
	named := map[string]bool{}
	for _, file := range found.DataFiles {
		named[paths.Resolved(file)] = true
	}
	for _, env := range r.config.Environments {
		if !r.config.Excludes(env.Root) && slices.ContainsFunc(env.VarFiles, func(file string) bool { return named[paths.Resolved(file)] }) {
			targets = append(targets, r.environmentTarget(env))
		}
	}
	return r.inOrder(targets), found
}

// namedTargets takes each path as a root.
func (r *run) namedTargets() []*target {
	named := r.Paths
	if len(named) == 0 {
		named = []string{"."}
	}
	var roots []*hclscan.Root
	for _, path := range named {
		if dir := r.absolute(path); !r.config.Excludes(dir) {
			roots = append(roots, r.workspace.Root(dir))
		}
	}
	return r.targetsOf(roots)
}

// search asks for the roots of the named paths. A file that bears on every root
// stands for the whole directory.
func (r *run) search(named []string) hclscan.Search {
	search := hclscan.Search{Paths: slices.Clone(named), Changed: r.Changed}
	for _, env := range r.config.Environments {
		search.KnownRoots, search.KnownVarFiles = append(search.KnownRoots, env.Root), append(search.KnownVarFiles, env.VarFiles...)
	}
	scopes := map[string]string{}
	addScope := func(file, dir string) {
		if file != "" {
			scopes[paths.Resolved(r.absolute(file))] = dir
		}
	}
	for _, v := range r.Variables {
		addScope(v.File, ".")
	}
	addScope(r.Baseline, ".")
	addScope(r.config.File, ".")
	if filepath.Base(r.config.File) == config.FileName && paths.Inside(filepath.Dir(r.config.File), r.Dir) {
		addScope(r.config.File, filepath.Dir(r.config.File))
	}
	for i, path := range named {
		if dir, ok := scopes[paths.Resolved(r.absolute(path))]; ok {
			search.Paths[i], search.Changed = dir, false
		}
	}
	if len(named) == 0 {
		search.Paths, search.Changed = []string{"."}, false
	}
	return search
}

// rootOfSnapshot keeps only the named directory if there is a plan or a state,
// which belongs to that whatever examples lie below it.
func (r *run) rootOfSnapshot(roots []*hclscan.Root, named []string) []*hclscan.Root {
	if (r.Plan != "" || r.State != "") && len(named) == 1 {
		dir := r.workspace.Root(r.absolute(named[0])).Dir()
		if i := slices.IndexFunc(roots, func(root *hclscan.Root) bool { return root.Dir() == dir }); i >= 0 {
			return roots[i : i+1]
		}
	}
	return roots
}

func (r *run) environmentTarget(env config.Environment) *target {
	return &target{root: r.workspace.Root(env.Root, env.VarFiles...), environment: env.Name}
}

// inOrder drops repeats, and sorts targets as a run of the whole directory has
// them: of findings that share a place, the first is the one reported.
func (r *run) inOrder(targets []*target) []*target {
	position := map[[2]string]int{}
	for i, env := range r.config.Environments {
		position[[2]string{paths.Resolved(env.Root), env.Name}] = i + 1
	}
	compare := func(a, b *target) int {
		return cmp.Or(
			cmp.Compare(a.root.Dir(), b.root.Dir()),
			cmp.Compare(position[[2]string{a.root.Dir(), a.environment}], position[[2]string{b.root.Dir(), b.environment}]),
			slices.Compare(a.root.VarFiles(), b.root.VarFiles()),
		)
	}
	slices.SortStableFunc(targets, compare)
	return slices.CompactFunc(targets, func(a, b *target) bool { return compare(a, b) == 0 })
}

// confirmReaders keeps the targets whose evaluation reads one of the files.
func (r *run) confirmReaders(ctx context.Context, targets []*target, files []string) []*target {
	parallel.Each(len(targets), func(i int) {
		if ctx.Err() == nil {
			r.build(ctx, &target{root: targets[i].root})
		}
	})
	return slices.DeleteFunc(targets, func(t *target) bool { return !slices.ContainsFunc(files, t.root.HasRead) })
}

// reportUnused tells of the named files that led to no check. In a commit most
// files are of that kind, so they are worth a word only if all are.
func (r *run) reportUnused(files []string, targets []*target) {
	if len(files) == 0 || r.Changed && len(targets) > 0 {
		return
	}
	which := paths.Relative(r.Dir, files[0])
	if len(files) > 1 {
		which += fmt.Sprintf(" and %d more", len(files)-1)
	}
	switch problems := r.workspace.NotTerraform(files); {
	case len(targets) > 0:
		r.notes = append(r.notes, "No root was checked for "+which+".")
	case len(problems) > 0 && !r.Changed:
		r.problems = append(r.problems, problems...)
	default:
		r.notes = append(r.notes, "Nothing was checked: no root that kmscheck checks uses "+which+".")
	}
}

// namesFiles reports whether some of the paths are files, which pick out a part
// of a run of the whole directory.
func (r *run) namesFiles() bool {
	return slices.ContainsFunc(r.Paths, func(path string) bool {
		info, err := os.Stat(r.absolute(path))
		return r.Changed || err != nil || !info.IsDir()
	})
}

// checkVariableNames reports a --var that no root declares, checked or not. It is
// most likely a misspelling, and the value that was meant goes unchecked.
func (r *run) checkVariableNames(ctx context.Context, targets []*target) {
	for _, v := range r.Variables {
		if v.File != "" || len(targets) == 0 || slices.ContainsFunc(targets, func(t *target) bool { return t.root.DeclaresVariable(v.Name) }) {
			continue
		}
		if !r.namesFiles() || !r.workspace.HasRootVariable(ctx, r.search(nil), v.Name) {
			r.problem("", "--var "+v.Name+" names a variable that no root declares: check its spelling")
		}
	}
}
