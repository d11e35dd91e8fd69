package comparison

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// clone is the directory of a git repository, which may be bare.
type clone string

func repositories(t *testing.T) []*catalog.Repository {
	c, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	return c.Repositories()
}

// eachClone runs a subtest for each described repository that -clones holds.
func eachClone(t *testing.T, test func(*testing.T, *catalog.Repository, clone)) {
	if *clones == "" {
		t.Skip("name a folder of clones with -clones")
	}
	for _, r := range repositories(t) {
		if r.Newest == "" {
			continue
		}
		t.Run(r.Name, func(t *testing.T) {
			dir := filepath.Join(*clones, "terraform-ibm-"+r.Name)
			for _, dir := range []string{dir, dir + ".git"} {
				if _, err := os.Stat(dir); err == nil {
					test(t, r, clone(dir))
					return
				}
			}
			t.Skipf("%s is not there", dir)
		})
	}
}

func (c clone) git(t *testing.T, args ...string) []byte {
	out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", string(c)}, args...)...).Output()
	if err != nil {
		t.Fatalf("git %v in %s: %v", args, c, err)
	}
	return out
}

var releaseTag = regexp.MustCompile(`(?m)^v\d+\.\d+\.\d+$`)

// releases lists the tags of releases, oldest first.
func (c clone) releases(t *testing.T) []string {
	return releaseTag.FindAllString(string(c.git(t, "tag", "--sort=version:refname")), -1)
}

func isBefore(a, b string) bool {
	return version.Must(version.NewVersion(a)).LessThan(version.Must(version.NewVersion(b)))
}

// export writes a release's Terraform files to a new directory.
func (c clone) export(t *testing.T, tag string) string {
	dir := t.TempDir()
	archive := tar.NewReader(bytes.NewReader(c.git(t, "archive", tag, "*.tf", ":!examples", ":!solutions", ":!patterns")))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return dir
		} else if err != nil {
			t.Fatal(err)
		}
		if header.Typeflag == tar.TypeReg && filepath.IsLocal(header.Name) {
			text, err := io.ReadAll(archive)
			if err != nil {
				t.Fatal(err)
			}
			write(t, filepath.Join(dir, header.Name), text)
		}
	}
}

func write(t *testing.T, file string, text []byte) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, text, 0o644)); err != nil {
		t.Fatal(err)
	}
}
