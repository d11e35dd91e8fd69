package hclscan

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
)

// ofFile makes a function whose result is computed from a file's contents.
func ofFile(compute func(contents string) (string, error)) func(*call) Value {
	return onText(func(c *call, args []Value) Value { return c.fromFile(args[0], compute) })
}

// fromFile reads a regular file inside the repository. Whatever else the path
// names stays unread and unknown: the configuration may be a stranger's.
func (c *call) fromFile(name Value, compute func(contents string) (string, error)) Value {
	if !IsLiteral(scalarText(name)) {
		return c.unknown(name)
	}
	text, err := c.readFile(scalarText(name))
	if err == nil {
		text, err = compute(text)
	}
	if err == nil && len(text) > maxTextSize {
		err = errTooLarge
	}
	if err != nil {
		return c.uncomputed("was not read: " + err.Error())
	}
	return c.text(text).Secret().then(c.hop(hopIndex))
}

func (c *call) fileExists(args []Value) Value {
	name := scalarText(args[0])
	if !IsLiteral(name) {
		return c.unknown(args...)
	}
	resolved, err := c.confine(name)
	if errors.Is(err, fs.ErrNotExist) {
		return c.bool(false).marked(args[0].trail)
	}
	if err != nil {
		return c.uncomputed("was not answered: " + source.Cause(err))
	}
	if info, err := os.Stat(resolved); err != nil || !info.Mode().IsRegular() {
		return c.invalid("gets a path that is no regular file")
	}
	return c.bool(true).marked(args[0].trail)
}

// maxGlobChoices bounds the {a,b} and ** in a pattern, each of which multiplies the work of matching.
const maxGlobChoices = 6

func (c *call) fileSet(args []Value) Value {
	dir, pattern := scalarText(args[0]), path.Clean(scalarText(args[1]))
	switch {
	case !IsLiteral(dir + pattern):
		return c.unknown(args...)
	case !doublestar.ValidatePattern(pattern):
		return c.invalid("gets a pattern that is not valid")
	case strings.Count(pattern, "{")+strings.Count(pattern, "**") > maxGlobChoices || path.IsAbs(pattern):
		return c.uncomputed("is not evaluated for such a pattern")
	}
	base, pattern := doublestar.SplitPattern(pattern)
	names, err := c.glob(filepath.Join(dir, base), pattern)
	if err != nil {
		return c.uncomputed("was not answered: " + source.Cause(err))
	}
	items := make([]item, len(names))
	for i, name := range names {
		items[i].cell = ready(c.text(outside(path.Join(base, name))))
	}
	return c.list(set, items).marked(args[0].trail).marked(args[1].trail)
}

// glob lists the regular files below dir that match a pattern, in order.
func (e *Evaluation) glob(dir, pattern string) ([]string, error) {
	resolved, err := e.confine(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var names []string
	files := confinedFS{e, resolved}
	err = doublestar.GlobWalk(files, pattern, func(name string, _ fs.DirEntry) error {
		info, err := fs.Stat(files, name)
		if err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
		return err
	}, doublestar.WithFailOnIOErrors())
	slices.Sort(names)
	return slices.Compact(names), err
}

// confinedFS is a directory whose links lead nowhere outside the repository.
// Each use costs steps, which ends a walk through links that form a loop.
type confinedFS struct {
	e   *Evaluation
	dir string
}

func (f confinedFS) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.ErrUnsupported}
}

func (f confinedFS) Stat(name string) (fs.FileInfo, error) {
	resolved, err := f.e.confine(filepath.Join(f.dir, name))
	if err != nil {
		return nil, err
	}
	return os.Stat(resolved)
}

func (f confinedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	resolved, err := f.e.confine(filepath.Join(f.dir, name))
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(resolved)
	f.e.spend(len(entries))
	return entries, err
}

// absolutePath resolves a path against the root, where Terraform runs.
func (c *call) absolutePath(args []Value) Value {
	name := scalarText(args[0])
	if !IsLiteral(name) {
		return c.unknown(args...)
	}
	return c.cutFrom(c.text(outside(filepath.ToSlash(c.root.inside(name)))), args[0], args)
}

func (e *Evaluation) readFile(name string) (string, error) {
	resolved, err := e.confine(name)
	if err != nil {
		return "", errors.New(source.Cause(err))
	}
	text, err := source.Read(resolved)
	e.spend(len(text) / bytesPerStep)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return "", errors.New("it " + fault.Message)
	}
	return string(text), nil
}

// confine resolves a path that a function is given, and refuses one that leaves the repository.
func (e *Evaluation) confine(name string) (string, error) {
	e.spend(64)
	boundary, absolute := e.root.boundary(), e.root.inside(name)
	// Terraform takes ~ for the home directory.
	if !paths.Inside(boundary, absolute) || strings.HasPrefix(name, "~") {
		return "", errOutside
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return "", err
	}
	if !paths.Inside(boundary, resolved) || slices.Contains(strings.Split(filepath.ToSlash(resolved), "/"), ".git") {
		return "", errOutside
	}
	e.root.dataFiles[resolved] = true
	return resolved, nil
}

var (
	errOutside  = errors.New("it is outside the repository")
	errTooLarge = errors.New("it is too large")
)

// boundary is the repository's top or, without one, the directory that was searched.
func (r *Root) boundary() string {
	if top, ok := source.RepositoryTop(r.dir); ok {
		return top
	}
	return r.searched
}
