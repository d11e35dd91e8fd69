package hclscan

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Settings configure a Workspace.
type Settings struct {
	// Dir is the absolute working directory.
	Dir string
	// Env supplies TF_VAR_* and TF_DATA_DIR, in the form of os.Environ.
	Env []string
	// Assignments apply to every root, in order.
	Assignments []Assignment
	// Describe, if set, returns what to evaluate in place of a remote module.
	Describe func(source string) (Description, bool)
	// DescribeVersion, if set, is used in place of Describe. It also gets the
	// call's version constraint, which is empty if there is none or it is not known.
	DescribeVersion func(source, version string) (Description, bool)
	// Exclude, if set, keeps a directory out of the search for roots.
	Exclude func(path string) bool
	// Overlay gives contents to read in place of what is on disk, by a path that
	// is absolute or relative to Dir. A file that exists only here is listed too.
	Overlay map[string][]byte
}

// Assignment is one -var (Name and Value) or one -var-file (File).
type Assignment struct {
	Name, Value string
	File        string
}

// Description is a small module that stands in for a remote one. Inputs that it
// does not declare are ignored, and outputs that it does not declare are unknown.
type Description struct {
	Name string
	// Source is Terraform's native syntax.
	Source []byte
	// Always prefers the description even to the module's installed source.
	Always bool
}

// Workspace finds roots and holds what they share. It is safe for concurrent use.
type Workspace struct {
	settings  Settings
	env       map[string]string
	functions map[string]function
	// overlay is Settings.Overlay by real path.
	overlay map[string][]byte

	modules   memo[*module]
	varFiles  memo[*varFile]
	realPaths memo[string]
	syntax    memo[*syntaxIndex]
	listings  memo[listing]
	// computedCalls holds the results of computedCallees.
	computedCalls memo[[]string]
	searches      searchCache

	mutex   sync.RWMutex
	sources map[string][]byte
}

// NewWorkspace reads nothing yet.
func NewWorkspace(settings Settings) *Workspace {
	w := &Workspace{settings: settings, env: map[string]string{}, functions: functions(), sources: map[string][]byte{}}
	for _, pair := range settings.Env {
		if name, value, ok := strings.Cut(pair, "="); ok && strings.HasPrefix(name, "TF_") {
			w.env[name] = value
		}
	}
	w.settings.Dir = w.real(settings.Dir)
	w.overlay = byRealPath(w.settings.Dir, settings.Overlay)
	return w
}

// memo computes each key's value once, however many goroutines ask.
type memo[T any] struct {
	mutex  sync.Mutex
	values map[string]func() T
}

func (m *memo[T]) get(key string, compute func() T) T {
	m.mutex.Lock()
	value, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[string]func() T{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mutex.Unlock()
	return value()
}

// real resolves symbolic links, so that a directory has one name. A path that
// does not resolve stays as it is.
func (w *Workspace) real(path string) string {
	return w.realPaths.get(path, func() string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		return path
	})
}

func (w *Workspace) absolute(path string) string {
	return paths.Absolute(w.settings.Dir, path)
}

// display names a path as reports do.
func (w *Workspace) display(path string) string {
	return paths.Relative(w.settings.Dir, path)
}

// read returns a file's display name and its text, which it keeps for snippets.
func (w *Workspace) read(path string) (string, []byte, error) {
	name := w.display(path)
	text, err := w.contents(path)
	if err == nil {
		w.mutex.Lock()
		w.sources[name] = text
		w.mutex.Unlock()
	}
	return name, text, err
}

// Source returns the text of a file that has been read, by its name in reports.
func (w *Workspace) Source(name string) []byte {
	w.mutex.RLock()
	defer w.mutex.RUnlock()
	return w.sources[name]
}

func problemOf(name string, err error) finding.Problem {
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return finding.Problem{File: name, Line: fault.Line, Message: fault.Message}
	}
	return finding.Problem{File: name, Message: "cannot be read: " + source.Cause(err)}
}

// listing is what a directory holds, sorted by name.
type listing struct {
	// files are the Terraform files to load, and links those that are symbolic links.
	files, links []string
	// autoVars are the variable files that Terraform loads by itself, in its order.
	autoVars []string
	// folders are the directories to search; others, links that may lead to one.
	folders, others []string
	terragrunt      bool
	initialised     bool
	err             error
}

func (w *Workspace) list(dir string) listing {
	return w.listings.get(dir, func() listing {
		entries, err := w.readDir(dir)
		l := listing{err: err}
		names := map[string]bool{}
		for _, entry := range entries {
			names[entry.Name()] = !entry.IsDir()
		}
		for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
			if names[name] {
				l.autoVars = append(l.autoVars, name)
			}
		}
		_, l.initialised = names[".terraform"]
		l.terragrunt = names["terragrunt.hcl"]
		for _, entry := range entries {
			name, isLink := entry.Name(), entry.Type()&os.ModeSymlink != 0
			switch {
			case !entry.IsDir() && isAutoVarFile(name) && !strings.HasPrefix(name, "terraform.tfvars"):
				l.autoVars = append(l.autoVars, name)
			case strings.HasPrefix(name, ".") || name == "node_modules":
			case entry.IsDir():
				l.folders = append(l.folders, name)
			case isTerraformFile(name):
				if !names[tofuTwin(name)] {
					l.files = append(l.files, name)
					if isLink {
						l.links = append(l.links, name)
					}
				}
			case isLink:
				l.others = append(l.others, name)
			}
		}
		return l
	})
}

func isTerraformFile(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(name, ".json"))
	return extension == ".tf" || extension == ".tofu"
}

// tofuTwin names the file that would hide this one, or is empty.
func tofuTwin(name string) string {
	if base, ok := strings.CutSuffix(name, ".tf"); ok {
		return base + ".tofu"
	}
	if base, ok := strings.CutSuffix(name, ".tf.json"); ok {
		return base + ".tofu.json"
	}
	return ""
}

func isVarFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

func isAutoVarFile(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars")
}
