package hclscan

import (
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/discover"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/flow"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

// Workspace finds roots and holds what they share. It is safe for concurrent use.
type Workspace struct {
	loader  *configs.Loader
	finder  *discover.Finder
	flows   *flow.Index
	library *funcs.Library
}

// NewWorkspace reads nothing yet.
func NewWorkspace(settings Settings) *Workspace {
	w := &Workspace{library: funcs.NewLibrary()}
	w.loader = configs.NewLoader(settings.forLoader(), func(config *configs.Root) configs.Constants { return w.rootOf(config).constants() })
	w.finder, w.flows = &discover.Finder{Loader: w.loader}, &flow.Index{Loader: w.loader, Library: w.library}
	return w
}

// Root returns the root in an absolute directory, with variable files to apply
// after those that load by themselves.
func (w *Workspace) Root(dir string, varFiles ...string) *Root {
	dir = w.loader.Real(dir)
	return w.rootOf(w.loader.NewRoot(dir, dir, varFiles...))
}

func (w *Workspace) rootOf(config *configs.Root) *Root { return &Root{workspace: w, config: config} }

// Source returns the text of a file that has been read, by its name in reports.
func (w *Workspace) Source(name string) []byte { return w.loader.Source(name) }
