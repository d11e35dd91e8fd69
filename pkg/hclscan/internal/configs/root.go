package configs

import (
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Root is a directory to check with one set of variable values. Different
// roots may be used concurrently; one root may not.
type Root struct {
	Loader *Loader
	dir    string
	// searched is the directory whose search found this root.
	searched string
	varFiles []string
	// undecided are variable files of which it is not known which apply.
	undecided []string

	Tree     *Call
	Supplied map[string]Supply
	files    []string
	problems []finding.Problem
	notes    []string
	// dataFiles holds the real paths that functions such as file have read.
	dataFiles map[string]bool
	// Broken is set if the root's own files or values are incomplete, when any
	// result could be false.
	Broken  bool
	Graph   Graph
	secrets map[string][]finding.Range
}

// NewRoot returns the root in a real directory, which the search of another found.
// Its variable files apply after those that load by themselves.
func (ld *Loader) NewRoot(dir, searched string, varFiles ...string) *Root {
	if paths.Inside(ld.settings.Dir, searched) {
		searched = ld.settings.Dir
	}
	return &Root{Loader: ld, dir: dir, searched: searched, varFiles: varFiles}
}

// With returns the same root with other variable files.
func (r *Root) With(varFiles ...string) *Root {
	return r.Loader.NewRoot(r.dir, r.searched, varFiles...)
}

// WithAnyOf returns the same root with no value for the variables that the files set.
func (r *Root) WithAnyOf(varFiles ...string) *Root {
	root := r.With()
	root.undecided = varFiles
	return root
}

func (r *Root) isUndecided(variable string) bool {
	return slices.ContainsFunc(r.undecided, func(path string) bool {
		file := r.Loader.VarFile(path)
		_, isSet := file.Values[variable]
		return isSet || file.Err != nil
	})
}

// Withheld says why a variable's default does not count: see Settings.Withhold.
func (r *Root) Withheld(variable string) (reason string, ok bool) {
	if r.isUndecided(variable) {
		return "var." + variable + " depends on the environment", true
	}
	if withhold := r.Loader.settings.Withhold; withhold != nil {
		return withhold(r.dir, r.varFiles, variable)
	}
	return "", false
}

// Name is the root's directory as reports name it.
func (r *Root) Name() string { return r.Loader.Display(r.dir) }

// Dir is the root's absolute directory, free of symbolic links.
func (r *Root) Dir() string { return r.dir }

// VarFiles lists the variable files that apply to this root alone.
func (r *Root) VarFiles() []string { return r.varFiles }

// HasTerragrunt reports whether a terragrunt.hcl stands beside the code.
func (r *Root) HasTerragrunt() bool { return r.Loader.List(r.dir).terragrunt }

// Problems lists what could not be loaded.
func (r *Root) Problems() []finding.Problem {
	r.Load()
	return r.problems
}

// Notes lists the notes of the descriptions that the root uses, once for each call.
func (r *Root) Notes() []string {
	r.Load()
	return r.notes
}

// Files names the user's own files that the root reads, as reports do.
func (r *Root) Files() []string {
	r.Load()
	return r.files
}

// HasRead reports whether a function such as file has read an absolute path in
// an evaluation of the root so far.
func (r *Root) HasRead(path string) bool { return r.dataFiles[r.Loader.Real(path)] }

// NoteRead records that a function has read a real path.
func (r *Root) NoteRead(path string) { r.dataFiles[path] = true }

// DeclaresVariable reports whether the root has such a variable, or may have it
// in a file that could not be read.
func (r *Root) DeclaresVariable(name string) bool {
	r.Load()
	return r.Broken || r.Tree.Module.Variables[name] != nil
}

// DeclaresBlock reports whether the root itself has the resource, data source
// or module call at an address such as module.vpc.
func (r *Root) DeclaresBlock(address string) bool {
	r.Load()
	return r.Broken || r.Tree.Module.Named[address] != nil
}

// Load reads the root's files, variable values and modules, at most once.
func (r *Root) Load() {
	if r.Tree != nil {
		return
	}
	r.dataFiles = map[string]bool{}
	r.Tree = &Call{Module: r.Loader.Module(r.dir)}
	r.problems = slices.Clone(r.Tree.Module.Problems)
	r.files = slices.Clone(r.Tree.Module.files)
	if len(r.files) == 0 && len(r.problems) == 0 {
		r.problems = append(r.problems, finding.Problem{File: r.Name(), Message: "holds no Terraform files"})
	}
	r.loadVariables()
	maps.DeleteFunc(r.Supplied, func(variable string, _ Supply) bool { return r.isUndecided(variable) })
	r.Broken = len(r.problems) > 0
	linker{root: r, installed: r.installedModules(), seen: map[*Module]bool{r.Tree.Module: true}, calls: new(int), constant: r.Loader.constants(r)}.link(r.Tree, 0)
}

// Inside resolves a path against the root.
func (r *Root) Inside(path string) string {
	return paths.Absolute(r.dir, path)
}

// Boundary is the repository's top or, without one, the directory that was searched.
func (r *Root) Boundary() string {
	if top, ok := source.RepositoryTop(r.dir); ok {
		return top
	}
	return r.searched
}
