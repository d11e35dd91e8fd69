// Package atomicfile replaces files so that no reader, and no crash, finds one
// half written.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives path the contents data. An existing file keeps its mode and,
// where the process may set it, its owner. A symbolic link is replaced, not
// followed. The error does not name the file, which callers spell their own way.
func Write(path string, data []byte) error {
	defer holdSignals()()
	return withoutPath(write(path, data))
}

func withoutPath(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

func write(path string, data []byte) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	switch {
	case err == nil && !old.Mode().IsRegular():
		return errors.New("not a regular file")
	case err == nil:
		// The old file may be private, so the copy starts out private too.
		mode = 0o600
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}

	// The leading dot keeps Terraform from loading the copy.
	name := filepath.Join(filepath.Dir(path), ".kmscheck-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if err := fill(file, data, old); err != nil {
		file.Close()
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(name, path)
}

func fill(file *os.File, data []byte, old fs.FileInfo) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}
