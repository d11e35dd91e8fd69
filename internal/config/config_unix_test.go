//go:build unix

package config

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/testtree"
)

func TestNamedPipeIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, FileName), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir, "", nil); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}

func TestCheckoutReachedThroughALink(t *testing.T) {
	dir := testtree.Write(t, "repo/"+FileName, `exclude = ["legacy"]`)
	repo, link := filepath.Join(dir, "repo"), filepath.Join(dir, "link")
	if err := os.Symlink("repo", link); err != nil {
		t.Fatal(err)
	}
	config, err := Load(link, "", nil)
	if err != nil || !config.Excludes(filepath.Join(link, "legacy")) || !config.Excludes(filepath.Join(paths.Resolved(repo), "legacy")) {
		t.Errorf("not excluded under both names: %v", err)
	}
}
