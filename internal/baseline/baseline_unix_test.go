//go:build unix

package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kmscheck/kmscheck/internal/testtree"
)

func TestNamedPipeIsRefused(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "b.json")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	_, readErr := Read(pipe)
	for _, err := range []error{readErr, Write(pipe, dir, nil)} {
		if err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckoutReachedThroughALink(t *testing.T) {
	dir := testtree.Write(t, "repo/b.json", fixture(t))
	link := filepath.Join(dir, "link")
	if err := os.Symlink("repo", link); err != nil {
		t.Fatal(err)
	}
	if _, matched := readBaseline(t, filepath.Join(dir, "repo", "b.json")).Filter(link, fixtureFindings("infra/main.tf")); matched != 3 {
		t.Errorf("matched %d through the link", matched)
	}
}
