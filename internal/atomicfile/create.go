package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Create is Write for a path whose directories may be missing. If it fails, it
// removes the directories that it made.
func Create(path string, data []byte) error {
	defer holdSignals()()
	var missing []string
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		missing = append(missing, dir)
	}
	err := withoutPath(os.MkdirAll(filepath.Dir(path), 0o777))
	if err == nil {
		err = Write(path, data)
	}
	if err != nil {
		for _, dir := range missing {
			// Remove spares a directory that another process has put something in.
			_ = os.Remove(dir)
		}
	}
	return err
}

// IsReadOnly reports whether an existing file is marked read-only, which binds
// root too, or may not be written by this user.
func IsReadOnly(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	return info.Mode().Perm()&0o200 == 0 || errors.Is(access(path), fs.ErrPermission)
}

// holdSignals keeps a signal from ending the process, and so from leaving a
// temporary file, until release is called. Handlers still get the signal.
func holdSignals() (release func()) {
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	return func() { signal.Stop(held) }
}
