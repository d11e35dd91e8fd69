package hclscan

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
)

// byRealPath resolves an overlay's paths, so that a link to a file reads what the file does.
func byRealPath(dir string, overlay map[string][]byte) map[string][]byte {
	resolved := make(map[string][]byte, len(overlay))
	for path, text := range overlay {
		resolved[paths.Resolved(paths.Absolute(dir, filepath.FromSlash(path)))] = text
	}
	return resolved
}

// contents reads a file from the overlay, or else from disk.
func (w *Workspace) contents(path string) ([]byte, error) {
	if len(w.overlay) > 0 {
		if text, ok := w.overlay[paths.Resolved(path)]; ok {
			return source.Accept(path, text)
		}
	}
	return source.Read(path)
}

// isDir reports whether a path on disk or in the overlay is a directory. It fails if there is no such path.
func (w *Workspace) isDir(path string) (bool, error) {
	info, err := os.Stat(path)
	if err == nil {
		return info.IsDir(), nil
	}
	resolved := paths.Resolved(path)
	for file := range w.overlay {
		if paths.Inside(resolved, file) {
			return file != resolved, nil
		}
	}
	return false, err
}

// dirEntry is the part of fs.DirEntry that a listing needs.
type dirEntry struct {
	name string
	mode fs.FileMode
}

func (e dirEntry) Name() string      { return e.name }
func (e dirEntry) Type() fs.FileMode { return e.mode }
func (e dirEntry) IsDir() bool       { return e.mode.IsDir() }

// readDir lists a directory by name, with what only the overlay has in it.
func (w *Workspace) readDir(dir string) ([]dirEntry, error) {
	onDisk, err := os.ReadDir(dir)
	entries := make([]dirEntry, len(onDisk))
	for i, entry := range onDisk {
		entries[i] = dirEntry{entry.Name(), entry.Type()}
	}
	for file := range w.overlay {
		if file == dir || !paths.Inside(dir, file) {
			continue
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		name, _, isDeeper := strings.Cut(paths.Relative(dir, file), "/")
		entry := dirEntry{name: name}
		if isDeeper {
			entry.mode = fs.ModeDir
		}
		if i, listed := slices.BinarySearchFunc(entries, name, func(e dirEntry, name string) int { return cmp.Compare(e.name, name) }); !listed {
			entries = slices.Insert(entries, i, entry)
		}
	}
	return entries, err
}
