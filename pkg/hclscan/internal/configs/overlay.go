package configs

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

// Contents reads a file from the overlay, or else from disk.
func (ld *Loader) Contents(path string) ([]byte, error) {
	if len(ld.overlay) > 0 {
		if text, ok := ld.overlay[paths.Resolved(path)]; ok {
			return source.Accept(path, text)
		}
	}
	return source.Read(path)
}

// IsDir reports whether a path on disk or in the overlay is a directory. It fails if there is no such path.
func (ld *Loader) IsDir(path string) (bool, error) {
	info, err := os.Stat(path)
	if err == nil {
		return info.IsDir(), nil
	}
	resolved := paths.Resolved(path)
	for file := range ld.overlay {
		if paths.Inside(resolved, file) {
			return file != resolved, nil
		}
	}
	return false, err
}

// DirEntry is the part of fs.DirEntry that a listing needs.
type DirEntry struct {
	name string
	mode fs.FileMode
}

// Name is the entry's name in its directory.
func (e DirEntry) Name() string { return e.name }

// Type is the type bits of the entry's mode.
func (e DirEntry) Type() fs.FileMode { return e.mode }

// IsDir reports whether the entry is a directory.
func (e DirEntry) IsDir() bool { return e.mode.IsDir() }

// ReadDir lists a directory by name, with what only the overlay has in it.
func (ld *Loader) ReadDir(dir string) ([]DirEntry, error) {
	onDisk, err := os.ReadDir(dir)
	entries := make([]DirEntry, len(onDisk))
	for i, entry := range onDisk {
		entries[i] = DirEntry{entry.Name(), entry.Type()}
	}
	for file := range ld.overlay {
		if file == dir || !paths.Inside(dir, file) {
			continue
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		name, _, isDeeper := strings.Cut(paths.Relative(dir, file), "/")
		entry := DirEntry{name: name}
		if isDeeper {
			entry.mode = fs.ModeDir
		}
		if i, listed := slices.BinarySearchFunc(entries, name, func(e DirEntry, name string) int { return cmp.Compare(e.name, name) }); !listed {
			entries = slices.Insert(entries, i, entry)
		}
	}
	return entries, err
}
