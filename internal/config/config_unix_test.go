//go:build unix

package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

func TestNamedPipesAreRefused(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, FileName)
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	_, loadErr := Load(dir, "", nil)
	_, readErr := ReadBaseline(pipe)
	for _, err := range []error{loadErr, readErr, WriteBaseline(pipe, dir, nil)} {
		if err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckoutReachedThroughALink(t *testing.T) {
	dir := tree(t, "repo/"+FileName, `exclude = ["legacy"]`)
	repo, link := filepath.Join(dir, "repo"), filepath.Join(dir, "link")
	findings := []finding.Finding{fault("main.tf", "wrong-key-id", finding.Error)}
	if err := errors.Join(os.Symlink("repo", link), WriteBaseline("b.json", repo, findings)); err != nil {
		t.Fatal(err)
	}
	config, err := Load(link, "", nil)
	if err != nil || !config.Excludes(filepath.Join(link, "legacy")) || !config.Excludes(filepath.Join(paths.Resolved(repo), "legacy")) {
		t.Errorf("not excluded under both names: %v", err)
	}
	if _, matched := readBaseline(t, filepath.Join(repo, "b.json")).Filter(link, findings); matched != 1 {
		t.Error("the baseline does not match through the link")
	}
}
