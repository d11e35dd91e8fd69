// Package testtree writes files for tests.
package testtree

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Write puts pairs of names and contents into a new directory, and returns its path.
func Write(tb testing.TB, files ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(files[i+1]), 0o666)); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// UTF16 encodes ASCII text as PowerShell saves it.
func UTF16(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}
