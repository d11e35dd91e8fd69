package hclscan

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Roots finds the roots that the named paths stand for, in a stable order.
//
// A directory stands for itself and for each directory below it that no other
// calls as a module. A Terraform file stands for every root that uses it, from
// the working directory down. A variable file that Terraform does not load by
// itself is applied to the nearest root at or above it.
func (w *Workspace) Roots(ctx context.Context, named []string) ([]*Root, []finding.Problem) {
	d := discovery{w: w, ctx: ctx, roots: map[[2]string]*Root{}, searched: map[string]string{}}
	var changed []string
	for _, path := range named {
		absolute := w.absolute(path)
		info, err := os.Stat(absolute)
		dir, name := w.real(filepath.Dir(absolute)), filepath.Base(absolute)
		switch {
		case err != nil:
			d.problems = append(d.problems, problemOf(w.display(absolute), err))
		case info.IsDir():
			d.addDirectory(w.real(absolute))
		case w.excludes(filepath.Join(dir, name)):
		case isTerraformFile(name):
			changed = append(changed, filepath.Join(dir, name))
		case isVarFile(name):
			d.addVarFile(dir, name)
		default:
			d.problem(absolute, "is not a Terraform file: name a directory, or a .tf, .tofu or .tfvars file")
		}
	}
	d.addUncalled()
	if len(changed) > 0 {
		d.addUsers(changed)
	}
	roots := slices.SortedFunc(maps.Values(d.roots), func(a, b *Root) int {
		return cmp.Or(cmp.Compare(a.dir, b.dir), slices.Compare(a.varFiles, b.varFiles))
	})
	return roots, d.problems
}

func (w *Workspace) excludes(path string) bool {
	return w.settings.Exclude != nil && w.settings.Exclude(path)
}

type discovery struct {
	w   *Workspace
	ctx context.Context
	// roots is keyed by directory and variable file.
	roots map[[2]string]*Root
	// searched gives, for each directory with Terraform files, the named one above it.
	searched map[string]string
	problems []finding.Problem
}

func (d *discovery) problem(path, message string) {
	d.problems = append(d.problems, finding.Problem{File: d.w.display(path), Message: message})
}

func (d *discovery) addRoot(dir, varFile string) {
	root := &Root{workspace: d.w, dir: dir, searched: cmp.Or(d.searched[dir], dir)}
	if paths.Inside(d.w.settings.Dir, root.searched) {
		root.searched = d.w.settings.Dir
	}
	if varFile != "" {
		root.varFiles = []string{varFile}
	}
	d.roots[[2]string{dir, varFile}] = root
}

func (d *discovery) addDirectory(named string) {
	if d.w.excludes(named) {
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
	if len(d.w.list(named).files) > 0 {
		d.addRoot(named, "")
	}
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
		parallel.Each(len(level), func(i int) { d.w.list(level[i]) })
		var next []string
		enter := func(dir string) {
			if d.w.excludes(dir) {
				skipped = true
			} else if !seen[dir] {
				seen[dir], next = true, append(next, dir)
			}
		}
		for _, dir := range level {
			l := d.w.list(dir)
			if l.err != nil {
				problems = append(problems, problemOf(d.w.display(dir), l.err))
			} else if len(l.files) > 0 {
				dirs = append(dirs, dir)
			}
			for _, name := range l.folders {
				enter(filepath.Join(dir, name))
			}
			for _, name := range l.others {
				target := d.w.real(filepath.Join(dir, name))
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
func (w *Workspace) callees(dir string) []string {
	var dirs []string
	for _, b := range w.module(dir).calls {
		if address, _ := literalString(b.argument("source")); isLocalSource(address) {
			dirs = append(dirs, w.localDir(dir, address))
		}
	}
	return dirs
}

func (d *discovery) addUncalled() {
	dirs := slices.Sorted(maps.Keys(d.searched))
	parallel.Each(len(dirs), func(i int) {
		if d.ctx.Err() == nil {
			d.w.callees(dirs[i])
		}
	})
	if d.ctx.Err() == nil {
		d.addTops(dirs)
	}
}

// addTops makes a root of each of dirs that none of them calls, however indirectly.
func (d *discovery) addTops(dirs []string) {
	called := map[string]bool{}
	for _, dir := range dirs {
		d.markCallees(dir, called)
	}
	covered := map[string]bool{}
	// What no root reaches in the first round is in a cycle, which must be reported.
	for _, inCycle := range []bool{false, true} {
		for _, dir := range dirs {
			if !covered[dir] && (inCycle || !called[dir]) && (!inCycle || d.callsItself(dir)) {
				d.addRoot(dir, "")
				covered[dir] = true
				d.markCallees(dir, covered)
			}
		}
	}
}

func (d *discovery) callsItself(dir string) bool {
	reached := map[string]bool{}
	d.markCallees(dir, reached)
	return reached[dir]
}

func (d *discovery) markCallees(dir string, marked map[string]bool) {
	for _, callee := range d.w.callees(dir) {
		if !marked[callee] {
			marked[callee] = true
			d.markCallees(callee, marked)
		}
	}
}

func (d *discovery) addVarFile(dir, name string) {
	path := filepath.Join(dir, name)
	if isAutoVarFile(name) && len(d.w.list(dir).files) > 0 {
		d.addRoot(dir, "")
		return
	}
	top, _ := source.RepositoryTop(dir)
	for len(d.w.list(dir).files) == 0 {
		parent := filepath.Dir(dir)
		if dir == top || parent == dir {
			d.problem(path, "has no Terraform root at or above it: name the root and pass this with --var-file, or list it in an environment in .kmscheck.hcl")
			return
		}
		dir = parent
	}
	d.addRoot(dir, path)
}
