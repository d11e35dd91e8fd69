package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// maxBranches bounds the `**` and `{…}` in a pattern, each of which multiplies
// the work of matching it.
const maxBranches = 4

// isGlob is false for a path that exists as it is written, whatever its characters.
func (d *decoder) isGlob(written string) bool {
	_, err := os.Lstat(paths.Absolute(filepath.Dir(d.path), written))
	return err != nil && strings.ContainsAny(written, "*?[{")
}

// glob lists, in order, the absolute paths that match a pattern and that keep
// accepts. As in a shell, a wildcard does not match a hidden name.
func (d *decoder) glob(written string, keep func(path string) bool) ([]string, error) {
	if err := checkGlob(written); err != nil {
		return nil, err
	}
	base, pattern := doublestar.SplitPattern(written)
	base = paths.Absolute(filepath.Dir(d.path), base)
	if err := d.checkBoundary(base); err != nil {
		return nil, err
	}
	matches, err := doublestar.Glob(os.DirFS(base), strings.TrimSuffix(pattern, "/"), doublestar.WithNoFollow(), doublestar.WithNoHidden())
	for i, match := range matches {
		matches[i] = filepath.Join(base, match)
	}
	slices.Sort(matches)
	return slices.DeleteFunc(slices.Compact(matches), func(path string) bool { return !keep(path) }), err
}

func (d *decoder) checkBoundary(path string) error {
	if d.boundary != "" && !paths.Inside(d.boundary, paths.Resolved(path)) {
		return errors.New("it is outside the repository: name this config file with --config to allow that")
	}
	return nil
}

func checkGlob(pattern string) error {
	switch {
	case strings.Count(pattern, "{")+strings.Count(pattern, "**") > maxBranches:
		return fmt.Errorf("it has more than %d of ** and {…}: split it into several patterns", maxBranches)
	case !doublestar.ValidatePattern(pattern):
		return errors.New("it is not a valid glob: close each [ and {")
	}
	return nil
}
