// Package environment finds the variable files that a root is deployed with,
// when nobody has named them.
package environment

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Environment is a variable file that Terraform does not load by itself. File is absolute.
type Environment struct{ Name, File string }

// Skipped is a variable file that may be an environment, but cannot be read as one.
type Skipped struct{ File, Reason string }

// Found is what a root has under and beside it.
type Found struct {
	// Environments are ordered by file.
	Environments []Environment
	// OverridesAutoLoaded says that an environment replaces a value of a file
	// such as terraform.tfvars, which then needs a check of its own.
	OverridesAutoLoaded bool
	Skipped             []Skipped

	// setBy gives, for each variable, a file that may be used with the root and sets it.
	setBy map[string]string
}

// Finder is safe for concurrent use. Its directories are absolute and free of links.
type Finder struct {
	workspace *hclscan.Workspace
	tops      []string
	excludes  func(path string) bool

	found memo.Map[string, Found]
	// claims holds, for a directory, the files below it by the directory that they may serve.
	claims   memo.Map[string, map[string][]claim]
	families memo.Map[string, *family]
}

// NewFinder looks no higher than a root's repository or, outside one, than tops.
// The first of tops is the working directory.
func NewFinder(workspace *hclscan.Workspace, tops []string, excludes func(path string) bool) *Finder {
	return &Finder{workspace: workspace, tops: tops, excludes: excludes}
}

// Of finds the environments of the root in dir.
func (f *Finder) Of(dir string) Found {
	return f.found.Compute(dir, func() Found { return f.find(dir) })
}

// Roots lists the directories that have file as an environment, if they are roots.
func (f *Finder) Roots(file string) []string {
	if !isVarFile(file) {
		return nil
	}
	var dirs []string
	for _, c := range f.claimsOn(file) {
		if _, ok := f.Of(c.dir).Of(file); ok {
			dirs = append(dirs, c.dir)
		}
	}
	return dirs
}

// Of gives the environment that a file is, under any of its names.
func (f Found) Of(file string) (Environment, bool) {
	file = paths.Resolved(file)
	i := slices.IndexFunc(f.Environments, func(env Environment) bool { return paths.Resolved(env.File) == file })
	if i < 0 {
		return Environment{}, false
	}
	return f.Environments[i], true
}

// Name is what to call the environment of a variable file that the user named
// for the root in dir. It is empty for a file outside the project, whose name
// may be new in each run.
func (f *Finder) Name(dir, file string) string {
	if env, ok := f.Of(dir).Of(file); ok {
		return env.Name
	}
	file = paths.Resolved(file)
	top, ok := f.top(dir)
	if !ok || !paths.Inside(top, file) || !isVarFile(file) || filepath.Dir(file) == dir && isAutoLoaded(f.workspace.List(dir), file) {
		return ""
	}
	return shortName(paths.Relative(top, file), filepath.Base(dir))
}

// Withheld says why the default of a variable does not count in the root in dir:
// files are often used together, so one that sets it may be part of any environment.
func (f *Finder) Withheld(dir string, varFiles []string, variable string) (reason string, ok bool) {
	found := f.Of(dir)
	file, ok := found.setBy[variable]
	isUnrelated := func(file string) bool {
		return !slices.ContainsFunc(found.Environments, func(env Environment) bool { return env.File == file })
	}
	if !ok || slices.ContainsFunc(varFiles, isUnrelated) {
		return "", false
	}
	return fmt.Sprintf("var.%s is left to another variable file, such as %s; if files are used together, list them in an environment block",
		variable, paths.Relative(f.tops[0], file)), true
}

// top is the highest directory that may be searched on behalf of dir.
func (f *Finder) top(dir string) (string, bool) {
	if top, ok := source.RepositoryTop(dir); ok {
		return top, true
	}
	highest := ""
	for _, top := range f.tops {
		if paths.Inside(top, dir) && (highest == "" || len(top) < len(highest)) {
			highest = top
		}
	}
	return highest, highest != ""
}

func (f *Finder) find(dir string) Found {
	claims := slices.Clone(f.claimsBelow(dir)[dir])
	top, ok := f.top(dir)
	if ok && top != dir {
		claims = append(claims, f.claimsBelow(filepath.Dir(dir))[dir]...)
	} else {
		top = dir
	}
	found := Found{setBy: map[string]string{}}
	var own []claim
	seen := map[string]bool{}
	if len(claims) > 0 {
		for _, name := range f.workspace.List(dir).AutoVarFiles {
			seen[paths.Resolved(filepath.Join(dir, name))] = true
		}
	}
	for _, c := range claims {
		// A link must not bring in a file from outside the project.
		target := paths.Resolved(c.file.path)
		if seen[target] || !paths.Inside(top, target) {
			continue
		}
		seen[target] = true
		if c.file.unusable != "" {
			found.Skipped = append(found.Skipped, Skipped{c.file.path, c.file.unusable})
			continue
		}
		for _, variable := range c.file.names {
			if _, ok := found.setBy[variable]; !ok {
				found.setBy[variable] = c.file.path
			}
		}
		if !c.suitsAnotherBetter {
			own = append(own, c)
		}
	}
	found.Environments = nameAll(own)
	found.OverridesAutoLoaded = f.overrideAutoLoaded(dir, own)
	return found
}

func (f *Finder) overrideAutoLoaded(dir string, claims []claim) bool {
	if len(claims) == 0 {
		return false
	}
	loaded := map[string]bool{}
	for _, name := range f.workspace.List(dir).AutoVarFiles {
		names, _ := f.workspace.AssignedIn(filepath.Join(dir, name))
		for _, variable := range names {
			loaded[variable] = true
		}
	}
	return slices.ContainsFunc(claims, func(c claim) bool {
		return slices.ContainsFunc(c.file.names, func(variable string) bool { return loaded[variable] })
	})
}

// claimsBelow covers the variable files in dir, and in the folders below it that hold no Terraform code.
func (f *Finder) claimsBelow(dir string) map[string][]claim {
	return f.claims.Compute(dir, func() map[string][]claim {
		byDir := map[string][]claim{}
		for _, file := range f.varFilesBelow(dir) {
			for _, c := range f.claimsOn(file) {
				byDir[c.dir] = append(byDir[c.dir], c)
			}
		}
		return byDir
	})
}

func (f *Finder) varFilesBelow(dir string) []string {
	var files []string
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		listing := f.workspace.List(queue[0])
		if listing.HasCode && queue[0] != dir {
			continue
		}
		for _, name := range listing.Files {
			if isVarFile(name) {
				files = append(files, filepath.Join(queue[0], name))
			}
		}
		for _, name := range listing.Folders {
			if folder := filepath.Join(queue[0], name); !isForSamples(name) && !f.excludes(folder) {
				queue = append(queue, folder)
			}
		}
	}
	return files
}
