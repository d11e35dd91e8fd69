// Package config reads the config file.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// FileName is the config file that Load looks for.
const FileName = ".kmscheck.hcl"

// Config is a decoded config file. The zero value changes nothing.
type Config struct {
	// File is the absolute path of the config file, or empty if there is none.
	File string
	// Severities overrides the severity of rules, by name.
	Severities map[string]finding.Severity
	// Disabled and Enabled name the rules that are switched off and on.
	Disabled, Enabled []string
	Links             []Link
	Environments      []Environment
	// NoDiscovery is set by discover_environments = false.
	NoDiscovery bool

	excludes []string
	// bases are the spellings of File's directory, with and without links.
	bases []string
}

// Load reads the file explicit or, if that is empty, the nearest FileName from
// the absolute directory dir up to the repository's top. Outside a repository
// only dir is searched. An error is a *source.Error, with File relative to dir.
func Load(dir, explicit string, ruleNames []string) (Config, error) {
	d := decoder{ruleNames: ruleNames}
	if explicit != "" {
		d.path = paths.Absolute(dir, explicit)
	} else {
		top, inRepository := source.RepositoryTop(dir)
		if !inRepository {
			top = dir
		}
		if d.path = nearest(dir, top); d.path == "" {
			return Config{}, nil
		}
		if inRepository {
			// A file that the user did not name may be a stranger's.
			d.boundary = paths.Resolved(top)
		}
	}
	d.name = paths.Relative(dir, d.path)
	src, err := source.Read(d.path)
	if err != nil {
		return Config{}, &source.Error{File: d.name, Message: "the config file " + source.Cause(err)}
	}
	return d.decode(src)
}

func nearest(dir, top string) string {
	for {
		path := filepath.Join(dir, FileName)
		// A dangling link or an unreadable file counts, to be reported.
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return path
		}
		parent := filepath.Dir(dir)
		if dir == top || parent == dir {
			return ""
		}
		dir = parent
	}
}

// CheckRuleNames returns an error for the first of names that is no rule.
func CheckRuleNames(names, ruleNames []string) error {
	for _, name := range names {
		if !slices.Contains(ruleNames, name) {
			return fmt.Errorf("unknown rule %.100q: %s", name, suggest.Hint(name, ruleNames, `"kmscheck rules" lists them`))
		}
	}
	return nil
}
