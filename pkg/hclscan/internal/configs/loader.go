package configs

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Loader reads and decodes each file once, for all roots. It is safe for concurrent use.
type Loader struct {
	settings Settings
	env      map[string]string
	// overlay is Settings.Overlay by real path.
	overlay   map[string][]byte
	constants func(*Root) Constants

	modules   memo.Map[string, *Module]
	varFiles  memo.Map[string, *VarFile]
	realPaths memo.Map[string, string]
	listings  memo.Map[string, Listing]

	mutex   sync.RWMutex
	sources map[string][]byte
}

// Constants computes a text from the variables and locals of a called module,
// as init does for a module's source and version.
type Constants func(in *Call, expr hclsyntax.Expression) (text string, known bool)

// NewLoader reads nothing yet. This package evaluates nothing, so it asks
// constants for a way to compute each root's module sources.
func NewLoader(settings Settings, constants func(*Root) Constants) *Loader {
	ld := &Loader{settings: settings, constants: constants, env: map[string]string{}, sources: map[string][]byte{}}
	for _, pair := range settings.Env {
		if name, value, ok := strings.Cut(pair, "="); ok && strings.HasPrefix(name, "TF_") {
			ld.env[name] = value
		}
	}
	ld.settings.Dir = ld.Real(settings.Dir)
	ld.overlay = byRealPath(ld.settings.Dir, settings.Overlay)
	return ld
}

// WorkingDir is Settings.Dir, free of symbolic links.
func (ld *Loader) WorkingDir() string { return ld.settings.Dir }

// Real resolves symbolic links, so that a directory has one name. A path that
// does not resolve stays as it is.
func (ld *Loader) Real(path string) string {
	return ld.realPaths.Compute(path, func() string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		return path
	})
}

// Absolute resolves a path against the working directory.
func (ld *Loader) Absolute(path string) string {
	return paths.Absolute(ld.settings.Dir, path)
}

// Display names a path as reports do.
func (ld *Loader) Display(path string) string {
	return paths.Relative(ld.settings.Dir, path)
}

// Read returns a file's display name and its text, which it keeps for snippets.
func (ld *Loader) Read(path string) (string, []byte, error) {
	name := ld.Display(path)
	text, err := ld.Contents(path)
	if err == nil {
		ld.mutex.Lock()
		ld.sources[name] = text
		ld.mutex.Unlock()
	}
	return name, text, err
}

// Source returns the text of a file that has been read, by its name in reports.
func (ld *Loader) Source(name string) []byte {
	ld.mutex.RLock()
	defer ld.mutex.RUnlock()
	return ld.sources[name]
}

// ProblemOf words the error of reading or parsing a file.
func ProblemOf(name string, err error) finding.Problem {
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return finding.Problem{File: name, Line: fault.Line, Message: fault.Message}
	}
	return finding.Problem{File: name, Message: "cannot be read: " + source.Cause(err)}
}

// Excludes reports whether the settings keep a path out of the search for roots.
func (ld *Loader) Excludes(path string) bool {
	return ld.settings.Exclude != nil && ld.settings.Exclude(path)
}
