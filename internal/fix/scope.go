package fix

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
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
func NewScope(dir string, named []string, dataDir string) Scope {
	s := Scope{given: dir, dir: paths.Resolved(dir), dataDirs: []string{".terraform"}}
	if dataDir != "" {
		s.dataDirs = append(s.dataDirs, dataDir)
	}
	allow := func(path string) {
		s.allowed = append(s.allowed, paths.Resolved(path))
		if top, ok := source.RepositoryTop(path); ok {
			s.allowed = append(s.allowed, paths.Resolved(top))
		}
	}
	allow(dir)
	for _, path := range named {
		path = paths.Absolute(dir, path)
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
	named := paths.Absolute(s.given, filepath.FromSlash(name))
	path, err := filepath.EvalSymlinks(named)
	switch {
	case err != nil:
		return "", ErrChanged
	case s.installed(named) || s.installed(path):
		return "", ErrInstalled
	case !slices.ContainsFunc(s.allowed, func(dir string) bool { return paths.Inside(dir, path) }):
		return "", ErrOutside
	}
	return path, nil
}

// installed reports whether path is in a data directory. A relative one is
// relative to each root, so it counts at any depth.
func (s Scope) installed(path string) bool {
	return slices.ContainsFunc(s.dataDirs, func(dir string) bool {
		if filepath.IsAbs(dir) {
			return paths.Inside(paths.Resolved(dir), path)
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
