package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner has nothing to do where a new file inherits its directory's access.
func keepOwner(*os.File, fs.FileInfo) {}

// access asks whether this user may write to path.
func access(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// IsHardLinked reports whether a file has other names, which would keep the old contents after Write.
func IsHardLinked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}
