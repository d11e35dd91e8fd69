package funcs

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
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// ofFile makes a function whose result is computed from a file's contents.
func ofFile(compute func(contents string) (string, error)) func(*call) symbolic.Value {
	return onText(func(c *call, args []symbolic.Value) symbolic.Value { return c.fromFile(args[0], compute) })
}

// fromFile reads a regular file inside the repository. Whatever else the path
// names stays unread and unknown: the configuration may be a stranger's.
func (c *call) fromFile(name symbolic.Value, compute func(contents string) (string, error)) symbolic.Value {
	if !shapematch.IsLiteral(symbolic.ScalarText(name)) {
		return c.unknown(name)
	}
	text, err := c.readFile(symbolic.ScalarText(name))
	if err == nil {
		text, err = compute(text)
	}
	if err == nil && len(text) > symbolic.MaxTextSize {
		err = errTooLarge
	}
	if err != nil {
		return c.uncomputed("was not read: " + err.Error())
	}
	return c.NormalizedString(text).Secret().WithHop(c.hop(symbolic.HopIndex))
}

func fileExists(c *call, args []symbolic.Value) symbolic.Value {
	name := symbolic.ScalarText(args[0])
	if !shapematch.IsLiteral(name) {
		return c.unknown(args...)
	}
	resolved, err := c.confine(name)
	if errors.Is(err, fs.ErrNotExist) {
		return c.Bool(false).WithMarks(args[0].Trail)
	}
	if err != nil {
		return c.uncomputed("was not answered: " + source.Cause(err))
	}
	if info, err := os.Stat(resolved); err != nil || !info.Mode().IsRegular() {
		return c.invalid("gets a path that is no regular file")
	}
	return c.Bool(true).WithMarks(args[0].Trail)
}

// maxGlobChoices bounds the {a,b} and ** in a pattern, each of which multiplies the work of matching.
const maxGlobChoices = 6

func fileSet(c *call, args []symbolic.Value) symbolic.Value {
	dir, pattern := symbolic.ScalarText(args[0]), path.Clean(symbolic.ScalarText(args[1]))
	switch {
	case !shapematch.IsLiteral(dir + pattern):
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
	items := make([]symbolic.Item, len(names))
	for i, name := range names {
		items[i].Lazy = symbolic.Ready(c.NormalizedString(configs.SanitizeUTF8(path.Join(base, name))))
	}
	return c.List(symbolic.FlavorSet, items).WithMarks(args[0].Trail).WithMarks(args[1].Trail)
}

// glob lists the regular files below dir that match a pattern, in order.
func (c *Caller) glob(dir, pattern string) ([]string, error) {
	resolved, err := c.confine(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var names []string
	files := confinedFS{c, resolved}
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
	c   *Caller
	dir string
}

func (f confinedFS) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.ErrUnsupported}
}

func (f confinedFS) Stat(name string) (fs.FileInfo, error) {
	resolved, err := f.c.confine(filepath.Join(f.dir, name))
	if err != nil {
		return nil, err
	}
	return os.Stat(resolved)
}

func (f confinedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	resolved, err := f.c.confine(filepath.Join(f.dir, name))
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(resolved)
	f.c.Spend(len(entries))
	return entries, err
}

// absolutePath resolves a path against the root, where Terraform runs.
func absolutePath(c *call, args []symbolic.Value) symbolic.Value {
	name := symbolic.ScalarText(args[0])
	if !shapematch.IsLiteral(name) {
		return c.unknown(args...)
	}
	return c.cutFrom(c.NormalizedString(configs.SanitizeUTF8(filepath.ToSlash(c.root.Inside(name)))), args[0], args)
}

func (c *Caller) readFile(name string) (string, error) {
	resolved, err := c.confine(name)
	if err != nil {
		return "", errors.New(source.Cause(err))
	}
	text, err := source.Read(resolved)
	c.Spend(len(text) / budget.BytesPerStep)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return "", errors.New("it " + fault.Message)
	}
	return string(text), nil
}

// confine resolves a path that a function is given, and refuses one that leaves the repository.
func (c *Caller) confine(name string) (string, error) {
	c.Spend(64)
	boundary, absolute := c.root.Boundary(), c.root.Inside(name)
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
	c.root.NoteRead(resolved)
	return resolved, nil
}

var (
	errOutside  = errors.New("it is outside the repository")
	errTooLarge = errors.New("it is too large")
)
