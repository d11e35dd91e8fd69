package discover

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// Finder finds the roots among a loader's directories. It is safe for concurrent use.
type Finder struct {
	*configs.Loader
	// computedCalls holds the results of computedCallees.
	computedCalls memo.Map[string, []string]
}

// Search says which roots to find.
type Search struct {
	// Paths are directories and files. A directory stands for itself and for the
	// roots below it. A file stands for those roots of the working directory that
	// use it.
	Paths []string
	// Changed says that Paths are the files of a commit. A directory among them is
	// the target of a link, and stands for the roots that use it.
	Changed bool
	// KnownRoots are absolute directories that are roots even if another calls them.
	KnownRoots []string
	// KnownVarFiles are absolute variable files that the caller applies itself.
	KnownVarFiles []string
}

// Found is the result of a Search.
type Found struct {
	// Roots are in a stable order.
	Roots []*configs.Root
	// MayRead are other roots that compute the path of a file to read. Only
	// evaluation shows whether it is one of DataFiles: see Root.HasRead.
	MayRead []*configs.Root
	// DataFiles are the named files that hold no Terraform code, as absolute paths.
	DataFiles []string
	// Unused are the named files that none of Roots is known to use, as absolute paths.
	Unused   []string
	Problems []finding.Problem
}

// Find finds the roots that paths stand for.
//
// A directory with Terraform files is a root unless another calls it as a
// module; with a backend or auto-loaded variable values, it is one even then. A
// named variable file that Terraform does not load by itself is applied to the
// nearest directory at or above it, if it holds values for that.
func (finder *Finder) Find(ctx context.Context, search Search) Found {
	d := finder.newDiscovery(ctx, search)
	var files []string
	for _, path := range search.Paths {
		absolute := finder.Absolute(path)
		switch isDir, err := finder.IsDir(absolute); {
		case search.Changed && err != nil && (configs.IsTerraformFile(absolute) || configs.IsAutoVarFile(filepath.Base(absolute))):
			// A file that is gone has changed the directory that held it.
			files = append(files, finder.Real(filepath.Dir(absolute)))
		case search.Changed || err == nil && !isDir:
			files = append(files, filepath.Join(finder.Real(filepath.Dir(absolute)), filepath.Base(absolute)))
		case isDir:
			d.addDirectory(finder.Real(absolute))
		default:
			d.problems = append(d.problems, configs.ProblemOf(finder.Display(absolute), err))
		}
	}
	d.addSearched()
	var found Found
	if len(files) > 0 {
		found = d.addUsers(files)
	}
	found.Roots = slices.SortedFunc(maps.Values(d.roots), func(a, b *configs.Root) int {
		return cmp.Or(cmp.Compare(a.Dir(), b.Dir()), slices.Compare(a.VarFiles(), b.VarFiles()))
	})
	found.Problems = d.problems
	return found
}

// NotTerraform gives a problem for each of the absolute files whose name is of
// no kind that Terraform reads.
func (finder *Finder) NotTerraform(files []string) []finding.Problem {
	var problems []finding.Problem
	for _, file := range files {
		if !terraformName.MatchString(file) {
			problems = append(problems, finding.Problem{
				File:    finder.Display(file),
				Message: "is not a Terraform file, and no root reads it, so nothing was checked: name a directory, or a .tf, .tofu or .tfvars file",
			})
		}
	}
	return problems
}

var terraformName = regexp.MustCompile(`\.(tf|tofu|tfvars|tfbackend|tftest|tofutest|tfmock)(\.json|\.hcl)?$`)

type discovery struct {
	finder *Finder
	ctx    context.Context
	// changed is Search.Changed.
	changed bool
	// roots is keyed by directory and variable file.
	roots map[[2]string]*configs.Root
	// searched gives, for each directory with Terraform files, the named one above it.
	searched map[string]string
	// knownRoots and knownVarFiles hold those of the Search, free of links.
	knownRoots, knownVarFiles map[string]bool
	problems                  []finding.Problem
}

func (finder *Finder) newDiscovery(ctx context.Context, search Search) *discovery {
	return &discovery{
		finder: finder, ctx: ctx, changed: search.Changed, roots: map[[2]string]*configs.Root{}, searched: map[string]string{},
		knownRoots: finder.realSet(search.KnownRoots), knownVarFiles: finder.realSet(search.KnownVarFiles),
	}
}

func (finder *Finder) realSet(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[finder.Real(path)] = true
	}
	return set
}

func (d *discovery) problem(path, message string) {
	d.problems = append(d.problems, finding.Problem{File: d.finder.Display(path), Message: message})
}

func (d *discovery) addRoot(dir, varFile string) {
	d.roots[[2]string{dir, varFile}] = d.newRoot(dir, varFile)
}

func (d *discovery) newRoot(dir, varFile string) *configs.Root {
	var varFiles []string
	if varFile != "" {
		varFiles = []string{varFile}
	}
	return d.finder.NewRoot(dir, cmp.Or(d.searched[dir], dir), varFiles...)
}

func (d *discovery) addDirectory(named string) {
	if d.finder.Excludes(named) {
		return
	}
	dirs, problems, skipped := d.walk(named)
	d.problems = append(d.problems, problems...)
	if len(dirs) == 0 && len(problems) == 0 && d.ctx.Err() == nil {
		message := "holds no Terraform files (.tf, .tf.json, .tofu, .tofu.json): name the directory that does"
		if skipped {
			message = "holds no Terraform files that the config does not exclude"
		}
		d.problem(named, message)
	}
	for _, dir := range dirs {
		d.searched[dir] = named
	}
	d.knownRoots[named] = true
}

// walk lists the directories with Terraform files at and below top. It follows
// a link to a directory once, and only within the repository.
func (d *discovery) walk(top string) (dirs []string, problems []finding.Problem, skipped bool) {
	boundary, ok := source.RepositoryTop(top)
	if !ok {
		boundary = top
	}
	seen := map[string]bool{top: true}
	for level := []string{top}; len(level) > 0 && d.ctx.Err() == nil; {
		parallel.Each(len(level), func(i int) { d.finder.List(level[i]) })
		var next []string
		enter := func(dir string) {
			if d.finder.Excludes(dir) {
				skipped = true
			} else if !seen[dir] {
				seen[dir], next = true, append(next, dir)
			}
		}
		for _, dir := range level {
			l := d.finder.List(dir)
			if l.Err != nil {
				problems = append(problems, configs.ProblemOf(d.finder.Display(dir), l.Err))
			} else if len(l.Files) > 0 {
				dirs = append(dirs, dir)
			}
			for _, name := range l.Folders {
				enter(filepath.Join(dir, name))
			}
			for _, name := range l.Others {
				target := d.finder.Real(filepath.Join(dir, name))
				if info, err := os.Stat(target); err == nil && info.IsDir() && paths.Inside(boundary, target) && !paths.Inside(target, top) {
					enter(target)
				}
			}
		}
		level = next
	}
	return dirs, problems, skipped
}

// callees lists the local directories that dir calls.
func (finder *Finder) callees(dir string) []string {
	var dirs []string
	for _, b := range finder.Module(dir).Calls {
		if address, _ := configs.LiteralString(b.Argument("source")); configs.IsLocalSource(address) {
			dirs = append(dirs, finder.LocalDir(dir, address))
		}
	}
	return append(dirs, finder.computedCallees(dir)...)
}

func (d *discovery) addSearched() {
	for _, dir := range d.rootsAmong(slices.Sorted(maps.Keys(d.searched))) {
		d.addRoot(dir, "")
	}
}

// rootsAmong picks the roots from sorted directories. To judge one directory, the list need only hold it
// and all its direct and indirect callers.
func (d *discovery) rootsAmong(dirs []string) []string {
	parallel.Each(len(dirs), func(i int) {
		if d.ctx.Err() == nil {
			d.finder.callees(dirs[i])
		}
	})
	if d.ctx.Err() != nil {
		return nil
	}
	called := map[string]bool{}
	for _, dir := range dirs {
		d.markCallees(dir, called)
	}
	var roots []string
	covered := map[string]bool{}
	add := func(dir string) {
		roots, covered[dir] = append(roots, dir), true
		d.markCallees(dir, covered)
	}
	for _, dir := range dirs {
		if !called[dir] || d.knownRoots[dir] || len(d.finder.List(dir).AutoVars) > 0 || d.finder.Module(dir).Backend != nil {
			add(dir)
		}
	}
	// What no root reaches is in a cycle, which must be reported, or is called from one.
	for _, dir := range dirs {
		if !covered[dir] && d.callsItself(dir) {
			add(dir)
		}
	}
	return roots
}

func (d *discovery) callsItself(dir string) bool {
	reached := map[string]bool{}
	d.markCallees(dir, reached)
	return reached[dir]
}

func (d *discovery) markCallees(dir string, marked map[string]bool) {
	for _, callee := range d.finder.callees(dir) {
		if !marked[callee] {
			marked[callee] = true
			d.markCallees(callee, marked)
		}
	}
}
