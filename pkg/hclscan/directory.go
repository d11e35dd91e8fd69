package hclscan

import (
	"maps"
	"slices"
)

// Directory is what a directory holds, by name and in order.
type Directory struct {
	// HasCode says that it holds Terraform files.
	HasCode bool
	// Folders are those that a search enters: hidden ones and links are left out.
	Folders []string
	// Files are all but the Terraform files and the hidden ones.
	Files []string
	// AutoVarFiles are the variable files that Terraform loads by itself.
	AutoVarFiles []string
}

// List lists an absolute directory. One that cannot be read is empty.
func (w *Workspace) List(dir string) Directory {
	l := w.loader.List(dir)
	return Directory{HasCode: len(l.Files) > 0, Folders: l.Folders, Files: l.Data, AutoVarFiles: l.AutoVars}
}

// Declares reports whether the code in an absolute directory has such a variable.
func (w *Workspace) Declares(dir, variable string) bool {
	return w.loader.Module(dir).Variables[variable] != nil
}

// AssignedIn lists the variables that the variable file at an absolute path sets.
func (w *Workspace) AssignedIn(path string) ([]string, error) {
	file := w.loader.VarFile(path)
	if file.Err != nil {
		return nil, file.Err
	}
	return slices.Sorted(maps.Keys(file.Values)), nil
}

// HoldsValuesFor is false for a backend's settings, and for a file that sets
// none of the variables in dir. What does not parse counts, to be reported.
func (w *Workspace) HoldsValuesFor(path, dir string) bool {
	return w.finder.HoldsValuesFor(path, w.loader.Module(dir))
}
