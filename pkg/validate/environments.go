package validate

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/environment"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Environment is one set of variable files with which a root was checked.
type Environment struct {
	Root     string   `json:"root"`
	Name     string   `json:"name"`
	VarFiles []string `json:"var_files"`
}

// autoLoadedName is the environment that has only the files which Terraform loads by itself.
const autoLoadedName = "(no var-file)"

// prepareEnvironments must be called before the workspace is made from r.settings.
func (r *run) prepareEnvironments() {
	r.configured = map[string][]int{}
	for i, env := range r.config.Environments {
		dir := paths.Resolved(env.Root)
		r.configured[dir] = append(r.configured[dir], i)
	}
	// A plan, a state and Terragrunt's hook each belong to one environment.
	r.discovers = !r.config.NoDiscovery && len(r.namedVarFiles()) == 0 && r.Plan == "" && r.State == "" && !r.inTerragruntHook()
	r.settings.Withhold = func(dir string, varFiles []string, variable string) (string, bool) {
		if !r.discoversFor(dir) {
			return "", false
		}
		return r.finder.Withheld(dir, varFiles, variable)
	}
}

func (r *run) newFinder() *environment.Finder {
	tops := []string{r.Dir}
	for _, path := range r.Paths {
		if info, err := os.Stat(r.absolute(path)); err == nil && info.IsDir() && !r.Changed {
			tops = append(tops, paths.Resolved(r.absolute(path)))
		}
	}
	// A file that the config gives to one root is not found for another.
	listed := map[string]bool{}
	for _, env := range r.config.Environments {
		for _, file := range env.VarFiles {
			listed[paths.Resolved(file)] = true
		}
	}
	return environment.NewFinder(r.workspace, tops, func(path string) bool { return listed[path] || r.config.Excludes(path) })
}

func (r *run) discoversFor(dir string) bool { return r.discovers && len(r.configured[dir]) == 0 }

func (r *run) inTerragruntHook() bool {
	return slices.ContainsFunc(r.Env, func(pair string) bool { return strings.HasPrefix(pair, "TG_CTX_HOOK_NAME=") })
}

// namedVarFiles are the absolute paths of the --var-file flags.
func (r *run) namedVarFiles() []string {
	var files []string
	for _, v := range r.Variables {
		if v.File != "" {
			files = append(files, r.absolute(v.File))
		}
	}
	return files
}

// targetsOf gives a target for each environment of each root, or for the root itself.
func (r *run) targetsOf(roots []*hclscan.Root) []*target {
	var targets []*target
	for _, root := range roots {
		// A plan has the values of its own environment.
		if own := r.configured[root.Dir()]; len(own) > 0 && len(root.VarFiles()) == 0 && r.Plan == "" {
			for _, i := range own {
				targets = append(targets, r.environmentTarget(r.config.Environments[i]))
			}
		} else if len(root.VarFiles()) == 0 && r.discoversFor(root.Dir()) {
			targets = append(targets, r.foundTargets(root)...)
		} else {
			targets = append(targets, &target{root: root, environment: r.nameOfNamedFiles(root)})
		}
	}
	return targets
}

func (r *run) foundTargets(root *hclscan.Root) []*target {
	found := r.finder.Of(root.Dir())
	if len(found.Environments) == 0 {
		return []*target{{root: root}}
	}
	var targets []*target
	if found.OverridesAutoLoaded {
		targets = append(targets, &target{root: root, environment: autoLoadedName})
	}
	for _, env := range found.Environments {
		targets = append(targets, &target{root: root.With(env.File), environment: env.Name})
	}
	return targets
}

// foundVarFiles lists the variable file of each environment found for the root in dir.
func (r *run) foundVarFiles(dir string) []string {
	if !r.discoversFor(dir) {
		return nil
	}
	var files []string
	for _, env := range r.finder.Of(dir).Environments {
		files = append(files, env.File)
	}
	return files
}

// nameOfNamedFiles names the environment that the user put together, as a search would, so that one baseline serves both.
func (r *run) nameOfNamedFiles(root *hclscan.Root) string {
	var names []string
	for _, file := range slices.Concat(root.VarFiles(), r.namedVarFiles()) {
		if name := r.finder.Name(root.Dir(), file); name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

// takeFoundEnvironments gives the targets of the named files that are found
// environments, and takes those files out of found. A changed file stands for
// all environments of its roots, since it decides what is unknown in the others.
func (r *run) takeFoundEnvironments(ctx context.Context, search hclscan.Search, found *hclscan.Found) []*target {
	if !r.discovers {
		return nil
	}
	var targets []*target
	taken := map[string]bool{}
	filesOf := map[string][]string{}
	for _, file := range found.DataFiles {
		for _, dir := range r.finder.Roots(file) {
			if r.discoversFor(dir) {
				filesOf[dir] = append(filesOf[dir], file)
			}
		}
	}
	// The search says which of these directories are roots, and not only modules.
	users := r.workspace.Find(ctx, hclscan.Search{Paths: slices.Sorted(maps.Keys(filesOf)), Changed: true, KnownRoots: search.KnownRoots})
	for _, root := range users.Roots {
		for _, file := range filesOf[root.Dir()] {
			taken[file] = true
			if env, _ := r.finder.Of(root.Dir()).Of(file); search.Changed {
				targets = append(targets, r.foundTargets(root)...)
			} else {
				targets = append(targets, &target{root: root.With(env.File), environment: env.Name})
			}
		}
	}
	found.Roots = slices.DeleteFunc(found.Roots, func(root *hclscan.Root) bool {
		files := root.VarFiles()
		if len(files) == 0 {
			return false
		}
		if !search.Changed {
			return taken[files[0]]
		}
		// A commit is not judged with a file that a whole run leaves out. One that
		// is empty now may have been an environment, so its root is checked anew.
		if names, _ := r.workspace.AssignedIn(files[0]); len(names) == 0 {
			targets = append(targets, r.targetsOf([]*hclscan.Root{root.With()})...)
		} else {
			found.Unused = append(found.Unused, files[0])
		}
		return true
	})
	found.Unused = slices.DeleteFunc(found.Unused, func(file string) bool { return taken[file] })
	return targets
}

// leavesOutEnvironments reports whether a root has variable files that the run was told not to use.
func (r *run) leavesOutEnvironments(targets []*target) bool {
	if r.discovers || r.config.NoDiscovery {
		return false
	}
	return slices.ContainsFunc(targets, func(t *target) bool {
		used := slices.Concat(t.root.VarFiles(), r.namedVarFiles())
		return len(r.configured[t.root.Dir()]) == 0 && slices.ContainsFunc(r.finder.Of(t.root.Dir()).Environments, func(env environment.Environment) bool {
			return !slices.Contains(used, env.File)
		})
	})
}

func (r *run) listEnvironments(targets []*target) []Environment {
	var all []Environment
	for _, t := range targets {
		if t.environment == "" {
			continue
		}
		env := Environment{Root: t.root.Name(), Name: t.environment, VarFiles: []string{}}
		for _, file := range slices.Concat(t.root.VarFiles(), r.namedVarFiles()) {
			env.VarFiles = append(env.VarFiles, paths.Relative(r.Dir, file))
		}
		all = append(all, env)
	}
	return all
}

// varFileNotes tells of the variable files that were found but not used, or named but of no use.
func (r *run) varFileNotes(targets []*target) []string {
	var notes []string
	setsSomething := map[string]bool{}
	for _, t := range targets {
		dir := t.root.Dir()
		if r.discoversFor(dir) {
			for _, skipped := range r.finder.Of(dir).Skipped {
				notes = append(notes, "The variable file "+paths.Relative(r.Dir, skipped.File)+" was not checked: "+skipped.Reason+".")
			}
		}
		for _, file := range r.overriddenFiles(t.root) {
			notes = append(notes, paths.Relative(r.Dir, file)+" was not checked in the environment "+t.environment+
				": later files there set all of its variables. If it is an environment of its own, give it an environment block.")
		}
		for _, file := range slices.Concat(t.root.VarFiles(), r.namedVarFiles()) {
			names, err := r.workspace.AssignedIn(file)
			setsSomething[file] = setsSomething[file] || err != nil || slices.ContainsFunc(names, t.root.DeclaresVariable)
		}
	}
	for file, sets := range setsSomething {
		// In a commit, the file may serve a root that was not touched.
		if !sets && !r.Changed {
			notes = append(notes, paths.Relative(r.Dir, file)+" sets no variable that is declared in the roots checked with it.")
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// overriddenFiles lists a root's variable files that have no effect, as when one glob matches the files of several environments.
func (r *run) overriddenFiles(root *hclscan.Root) []string {
	var overridden []string
	setLater := map[string]bool{}
	for _, file := range slices.Backward(root.VarFiles()) {
		names, _ := r.workspace.AssignedIn(file)
		if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !setLater[name] }) {
			overridden = append(overridden, file)
		}
		for _, name := range names {
			setLater[name] = true
		}
	}
	return overridden
}
