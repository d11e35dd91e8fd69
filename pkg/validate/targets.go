package validate

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// findTargets turns the paths into roots. A root with environments in the
// config is checked once for each.
func (r *run) findTargets(ctx context.Context) []*target {
	paths := slices.Clone(r.Paths)
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var targets []*target
	added := map[int]bool{}
	addEnvironments := func(selects func(config.Environment) bool) bool {
		found := false
		for i, env := range r.config.Environments {
			if selects(env) {
				if found = true; !added[i] {
					added[i] = true
					targets = append(targets, &target{root: r.workspace.Root(env.Root, env.VarFiles...), environment: env.Name})
				}
			}
		}
		return found
	}
	// A variable file stands for the environments that list it, wherever it lies.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return addEnvironments(func(env config.Environment) bool { return slices.Contains(env.VarFiles, r.absolute(path)) })
	})
	for i, path := range paths {
		// A changed config can affect anything.
		if r.config.File != "" && r.absolute(path) == r.absolute(r.config.File) {
			paths[i] = filepath.Dir(path)
		}
	}
	for _, root := range r.findRoots(ctx, paths) {
		// A plan has the values of its own environment.
		if len(root.VarFiles()) > 0 || r.Plan != "" || !addEnvironments(func(env config.Environment) bool { return r.workspace.Root(env.Root).Dir() == root.Dir() }) {
			targets = append(targets, &target{root: root})
		}
	}
	return targets
}

func (r *run) findRoots(ctx context.Context, paths []string) []*hclscan.Root {
	if r.Shallow {
		var roots []*hclscan.Root
		for _, path := range paths {
			if dir := r.absolute(path); !r.config.Excludes(dir) {
				roots = append(roots, r.workspace.Root(dir))
			}
		}
		return roots
	}
	roots, problems := r.workspace.Roots(ctx, paths)
	r.problems = append(r.problems, problems...)
	if (r.Plan != "" || r.State != "") && len(paths) == 1 {
		// These belong to the directory that was named, whatever examples lie below it.
		named := r.workspace.Root(r.absolute(paths[0])).Dir()
		if i := slices.IndexFunc(roots, func(root *hclscan.Root) bool { return root.Dir() == named }); i >= 0 {
			return roots[i : i+1]
		}
	}
	return roots
}

// checkVariableNames reports a --var that no root declares. It is most likely a
// misspelling, and the value that was meant goes unchecked.
func (r *run) checkVariableNames(targets []*target) {
	for _, v := range r.Variables {
		if v.File == "" && len(targets) > 0 && !slices.ContainsFunc(targets, func(t *target) bool { return t.root.DeclaresVariable(v.Name) }) {
			r.problem("", "--var "+v.Name+" names a variable that no root declares: check its spelling")
		}
	}
}
