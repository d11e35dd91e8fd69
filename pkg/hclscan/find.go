package hclscan

import (
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/discover"
)

// Search says which roots to find. Its Paths are directories and files.
type Search = discover.Search

// Found is the result of a Search.
type Found struct {
	// Roots are in a stable order.
	Roots []*Root
	// MayRead are other roots that compute the path of a file to read. Only
	// evaluation shows whether it is one of DataFiles: see Root.HasRead.
	MayRead []*Root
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
func (w *Workspace) Find(ctx context.Context, search Search) Found {
	found := w.finder.Find(ctx, search)
	return Found{
		Roots: w.rootsOf(found.Roots), MayRead: w.rootsOf(found.MayRead),
		DataFiles: found.DataFiles, Unused: found.Unused, Problems: found.Problems,
	}
}

func (w *Workspace) rootsOf(loaded []*configs.Root) []*Root {
	var roots []*Root
	for _, config := range loaded {
		roots = append(roots, w.rootOf(config))
	}
	return roots
}

// Roots finds the roots that the named paths stand for, as Find does, with those
// that may read one of the files. Naming only files that have nothing to do with
// Terraform is a problem.
func (w *Workspace) Roots(ctx context.Context, named []string) ([]*Root, []finding.Problem) {
	found := w.Find(ctx, Search{Paths: named})
	roots := slices.Concat(found.Roots, found.MayRead)
	if len(roots) == 0 {
		return nil, slices.Concat(found.Problems, w.NotTerraform(found.Unused))
	}
	return roots, found.Problems
}

// NotTerraform gives a problem for each of the absolute files whose name is of
// no kind that Terraform reads.
func (w *Workspace) NotTerraform(files []string) []finding.Problem {
	return w.finder.NotTerraform(files)
}

// HasRootVariable reports whether a root of the working directory declares the
// variable. Of search, it takes only KnownRoots.
func (w *Workspace) HasRootVariable(ctx context.Context, search Search, name string) bool {
	return w.finder.HasRootVariable(ctx, search, name)
}

// Mentions reports whether a word stands in a Terraform file at or below an absolute directory.
func (w *Workspace) Mentions(ctx context.Context, top, word string) bool {
	return w.finder.Mentions(ctx, top, word)
}
