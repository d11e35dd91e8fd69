// Package source reads and parses files that may come from a stranger. It
// refuses, with the cause, whatever would hang the reader or crash the parser.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// MaxFileSize is the largest file that Read accepts, in bytes.
const MaxFileSize = 16 << 20

// Error is a fault in a file. Line is zero if it concerns the whole file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Read returns the text of a regular file. Its error is an *Error.
func Read(path string) ([]byte, error) {
	fail := func(message string) ([]byte, error) { return nil, &Error{File: path, Message: message} }
	// Opening a named pipe blocks, so look before opening.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fail("cannot be read: " + Cause(err))
	case !info.Mode().IsRegular():
		return fail("is not a regular file: remove or rename it")
	case info.Size() > MaxFileSize:
		return nil, tooLarge(path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return fail("cannot be read: " + Cause(err))
	}
	return Accept(path, text)
}

func tooLarge(path string) error {
	return &Error{File: path, Message: fmt.Sprintf("passes the file size limit of %d MiB: split it", MaxFileSize>>20)}
}

// Accept is Read for a file whose contents are already in memory.
func Accept(path string, text []byte) ([]byte, error) {
	fail := func(message string) ([]byte, error) { return nil, &Error{File: path, Message: message} }
	switch {
	case len(text) > MaxFileSize:
		return nil, tooLarge(path)
	case bytes.HasPrefix(text, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(text, []byte("\x00\x00\xfe\xff")):
		return fail("is saved as UTF-32, which Terraform cannot read: save it as UTF-8")
	case isUTF16(text):
		return fail("is saved as UTF-16, which Terraform cannot read: save it as UTF-8")
	case hasOnlyCarriageReturns(text):
		// To the parser this is one line, and a comment would hide all of it.
		return fail("ends its lines with CR alone, which Terraform cannot read: save it with LF or CRLF")
	}
	return text, nil
}

func isUTF16(text []byte) bool {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return true
	}
	return len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0)
}

func hasOnlyCarriageReturns(text []byte) bool {
	text = bytes.TrimRight(text, "\r\n")
	return bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0
}

// Cause is the text of a file system error or of an *Error, without the operation and path.
func Cause(err error) string {
	if inFile, ok := errors.AsType[*Error](err); ok {
		return inFile.Message
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}

// RepositoryTop finds the nearest directory at or above dir that holds .git.
func RepositoryTop(dir string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}
