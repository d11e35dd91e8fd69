package config

import (
	"errors"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// Excludes reports whether absPath, or a directory above it, is excluded.
func (c Config) Excludes(absPath string) bool {
	for _, base := range c.bases {
		rel := paths.Relative(base, absPath)
		for _, pattern := range c.excludes {
			// Wildcards do not reach out of the config file's directory.
			if levelsUp(pattern) == levelsUp(rel) && matchesAtOrAbove(pattern, rel) {
				return true
			}
		}
	}
	return false
}

func matchesAtOrAbove(pattern, rel string) bool {
	for ; rel != "." && rel != "/" && path.Base(rel) != ".."; rel = path.Dir(rel) {
		if doublestar.MatchUnvalidated(pattern, rel) {
			return true
		}
	}
	return false
}

func levelsUp(rel string) int {
	levels := 0
	for segment := range strings.SplitSeq(rel, "/") {
		if segment != ".." {
			break
		}
		levels++
	}
	return levels
}

// excludePattern checks and normalizes a pattern. A leading slash means the
// config file's directory, as it does in .gitignore.
func excludePattern(written string) (string, error) {
	pattern := path.Clean(strings.TrimLeft(written, "/"))
	switch {
	case pattern == ".":
		return "", errors.New("it would exclude everything: name a directory or a file")
	case strings.HasPrefix(pattern, "!"):
		return "", errors.New(`"!" is not supported: list only what to leave out`)
	}
	return pattern, checkGlob(pattern)
}
