//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// keepOwner matters when root, in a container, writes to a user's checkout.
// Other users may not give files away, so failure is no error.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

// access asks whether this user may write to path, without opening it.
func access(path string) error { return unix.Access(path, unix.W_OK) }

// IsHardLinked reports whether a file has other names, which would keep the old contents after Write.
func IsHardLinked(path string) bool {
	var stat unix.Stat_t
	return unix.Stat(path, &stat) == nil && stat.Nlink > 1
}
