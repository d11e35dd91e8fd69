package fix

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
)

// Scope is where files may be changed. A link in a stranger's pull request must
// not lead a fix to any other file on the machine.
type Scope struct {
	// given is the working directory as the findings' paths assume it; dir and
	// the rest have their links resolved.
	given, dir string
	allowed    []string
	dataDirs   []string
}

// NewScope allows the absolute working directory dir, the directories of the
// named paths, and the repositories that these are in. dataDir is TF_DATA_DIR.
func NewScope(dir string, paths []string, dataDir string) Scope {
	s := Scope{given: dir, dir: resolved(dir), dataDirs: []string{".terraform"}}
	if dataDir != "" {
		s.dataDirs = append(s.dataDirs, dataDir)
	}
	allow := func(path string) {
		s.allowed = append(s.allowed, resolved(path))
		if top, ok := source.RepositoryTop(path); ok {
			s.allowed = append(s.allowed, resolved(top))
		}
	}
	allow(dir)
	for _, path := range paths {
		path = absolute(dir, path)
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			// A hook names every changed file, links too, so naming a link does
			// not allow its target.
			path = filepath.Dir(path)
		}
		allow(path)
	}
	return s
}

// resolve returns the real path of a finding's file, if it may be changed.
func (s Scope) resolve(name string) (string, error) {
	named := absolute(s.given, filepath.FromSlash(name))
	path, err := filepath.EvalSymlinks(named)
	switch {
	case err != nil:
		return "", ErrChanged
	case s.installed(named) || s.installed(path):
		return "", ErrInstalled
	case !slices.ContainsFunc(s.allowed, func(dir string) bool { return inside(dir, path) }):
		return "", ErrOutside
	}
	return path, nil
}

// installed reports whether path is in a data directory. A relative one is
// relative to each root, so it counts at any depth.
func (s Scope) installed(path string) bool {
	return slices.ContainsFunc(s.dataDirs, func(dir string) bool {
		if filepath.IsAbs(dir) {
			return inside(resolved(dir), path)
		}
		segments := strings.ReplaceAll(filepath.ToSlash(filepath.Clean(dir)), "../", "")
		// The usual file systems of macOS and Windows ignore case.
		return strings.Contains(strings.ToLower(filepath.ToSlash(path)), "/"+strings.ToLower(segments)+"/")
	})
}

func read(path string) (string, error) {
	data, err := source.Read(path)
	return string(data), err
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func inside(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
