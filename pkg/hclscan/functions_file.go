package hclscan

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
)

// file reads a regular file inside the repository. Whatever else the path
// names stays unread and unknown: the configuration may be a stranger's.
func (c *call) file(args []Value) Value {
	path := scalarText(args[0])
	if !IsLiteral(path) {
		return c.unknown(args...)
	}
	text, err := c.readFile(path)
	if err != nil {
		return c.mayFail(c.Uncomputed(c.where() + "file() was not read: " + err.Error()).then(c.hop(hopCut)))
	}
	return c.text(text).Secret().then(c.hop(hopIndex))
}

// absolutePath resolves a path against the root, where Terraform runs.
func (c *call) absolutePath(args []Value) Value {
	path := scalarText(args[0])
	if !IsLiteral(path) {
		return c.unknown(args...)
	}
	return c.cutFrom(c.text(outside(filepath.ToSlash(c.root.inside(path)))), args[0], args)
}

func (e *Evaluation) readFile(path string) (string, error) {
	path = e.root.inside(path)
	e.spend(64)
	boundary := e.root.boundary()
	if !paths.Inside(boundary, path) {
		return "", errOutside
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", errors.New(source.Cause(err))
	}
	if !paths.Inside(boundary, resolved) || slices.Contains(strings.Split(filepath.ToSlash(resolved), "/"), ".git") {
		return "", errOutside
	}
	text, err := source.Read(resolved)
	e.spend(len(text) / bytesPerStep)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return "", errors.New("it " + fault.Message)
	}
	if len(text) > maxTextSize || !utf8.Valid(text) {
		return "", errors.New("it is too large, or is not UTF-8 text")
	}
	return string(text), nil
}

var errOutside = errors.New("it is outside the repository")

// boundary is the repository's top or, without one, the directory that was searched.
func (r *Root) boundary() string {
	if top, ok := source.RepositoryTop(r.dir); ok {
		return top
	}
	return r.searched
}
