package hclscan

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// Root is a directory to check with one set of variable values. Different
// roots may be used concurrently; one root may not.
type Root struct {
	workspace *Workspace
	config    *configs.Root
}

// With returns the same root with other variable files.
func (r *Root) With(varFiles ...string) *Root { return r.workspace.rootOf(r.config.With(varFiles...)) }

// WithAnyOf returns the same root where it is not known which of the variable
// files apply. Each variable that one of them sets has no value.
func (r *Root) WithAnyOf(varFiles ...string) *Root {
	return r.workspace.rootOf(r.config.WithAnyOf(varFiles...))
}

// Name is the root's directory as reports name it.
func (r *Root) Name() string { return r.config.Name() }

// Dir is the root's absolute directory, free of symbolic links.
func (r *Root) Dir() string { return r.config.Dir() }

// VarFiles lists the variable files that apply to this root alone.
func (r *Root) VarFiles() []string { return r.config.VarFiles() }

// HasTerragrunt reports whether a terragrunt.hcl stands beside the code.
func (r *Root) HasTerragrunt() bool { return r.config.HasTerragrunt() }

// Problems lists what could not be loaded.
func (r *Root) Problems() []finding.Problem { return r.config.Problems() }

// Notes lists the notes of the descriptions that the root uses, once for each call.
func (r *Root) Notes() []string { return r.config.Notes() }

// Files names the user's own files that the root reads, as reports do.
func (r *Root) Files() []string { return r.config.Files() }

// HasRead reports whether a function such as file has read an absolute path in
// an evaluation of the root so far.
func (r *Root) HasRead(path string) bool { return r.config.HasRead(path) }

// DeclaresVariable reports whether the root has such a variable, or may have it
// in a file that could not be read.
func (r *Root) DeclaresVariable(name string) bool { return r.config.DeclaresVariable(name) }

// DeclaresBlock reports whether the root itself has the resource, data source
// or module call at an address such as module.vpc.
func (r *Root) DeclaresBlock(address string) bool { return r.config.DeclaresBlock(address) }

// Secrets lists the literal texts in a file that are given to a sensitive
// variable, as its default or by a caller. They are in the order of the file.
func (r *Root) Secrets(file string) []finding.Range { return r.config.Secrets(file) }

// HasDataSource reports whether the root, or a module that it calls, declares a data source of a type.
func (r *Root) HasDataSource(typ string) bool {
	r.config.Load()
	return hasDataSource(r.config.Tree, typ)
}

func hasDataSource(call *configs.Call, typ string) bool {
	for _, child := range call.Children {
		if hasDataSource(child, typ) {
			return true
		}
	}
	return call.Module != nil && slices.ContainsFunc(call.Module.Resources, func(b *configs.Block) bool { return b.Kind == "data" && b.Type == typ })
}
