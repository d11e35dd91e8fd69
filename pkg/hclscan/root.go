package hclscan

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Root is a directory to check with one set of variable values. Different
// roots may be used concurrently; one root may not.
type Root struct {
	workspace *Workspace
	dir       string
	// searched is the directory whose search found this root.
	searched string
	varFiles []string

	tree     *callNode
	supplied map[string]supply
	files    []string
	problems []finding.Problem
	// dataFiles holds the real paths that functions such as file have read.
	dataFiles map[string]bool
	// broken is set if the root's own files or values are incomplete, when any
	// result could be false.
	broken  bool
	graph   graph
	secrets map[string][]finding.Range
}

// Root returns the root in an absolute directory, with variable files to apply
// after those that load by themselves.
func (w *Workspace) Root(dir string, varFiles ...string) *Root {
	dir = w.real(dir)
	root := &Root{workspace: w, dir: dir, searched: dir, varFiles: varFiles}
	if paths.Inside(w.settings.Dir, dir) {
		root.searched = w.settings.Dir
	}
	return root
}

// Name is the root's directory as reports name it.
func (r *Root) Name() string { return r.workspace.display(r.dir) }

// Dir is the root's absolute directory, free of symbolic links.
func (r *Root) Dir() string { return r.dir }

// VarFiles lists the variable files that apply to this root alone.
func (r *Root) VarFiles() []string { return r.varFiles }

// HasTerragrunt reports whether a terragrunt.hcl stands beside the code.
func (r *Root) HasTerragrunt() bool { return r.workspace.list(r.dir).terragrunt }

// Problems lists what could not be loaded.
func (r *Root) Problems() []finding.Problem {
	r.load()
	return r.problems
}

// Files names the user's own files that the root reads, as reports do.
func (r *Root) Files() []string {
	r.load()
	return r.files
}

// HasRead reports whether a function such as file has read an absolute path in
// an evaluation of the root so far.
func (r *Root) HasRead(path string) bool { return r.dataFiles[r.workspace.real(path)] }

// DeclaresVariable reports whether the root has such a variable, or may have it
// in a file that could not be read.
func (r *Root) DeclaresVariable(name string) bool {
	r.load()
	return r.broken || r.tree.module.variables[name] != nil
}

// DeclaresBlock reports whether the root itself has the resource, data source
// or module call at an address such as module.vpc.
func (r *Root) DeclaresBlock(address string) bool {
	r.load()
	return r.broken || r.tree.module.named[address] != nil
}

func (r *Root) load() {
	if r.tree != nil {
		return
	}
	r.dataFiles = map[string]bool{}
	r.tree = &callNode{module: r.workspace.module(r.dir)}
	r.problems = slices.Clone(r.tree.module.problems)
	r.files = slices.Clone(r.tree.module.files)
	if len(r.files) == 0 && len(r.problems) == 0 {
		r.problems = append(r.problems, finding.Problem{File: r.Name(), Message: "holds no Terraform files"})
	}
	r.loadVariables()
	r.broken = len(r.problems) > 0
	linker{root: r, installed: r.installedModules(), seen: map[*module]bool{r.tree.module: true}, calls: new(int), constant: r.constants()}.link(r.tree, 0)
}
