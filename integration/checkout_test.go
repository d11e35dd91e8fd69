//go:build integration

package integration

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// checkout is kmscheck's working tree. Tests only read it.
func checkout(t *testing.T) sandbox {
	t.Helper()
	dir, err := filepath.Abs("..")
	must(t, err)
	return sandbox{dir: dir, env: os.Environ()}
}

// snapshot commits the working tree, as it is now, to a new repository.
func snapshot(t *testing.T) (repo sandbox, commit string) {
	t.Helper()
	tree := checkout(t)
	repo = newSandbox(t)
	names := tree.git(t, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ".", ":(exclude,glob)**/testdata/**")
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		data, err := os.ReadFile(filepath.Join(tree.dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		must(t, err)
		repo.write(t, map[string]string{name: string(data)})
	}
	repo.git(t, "init")
	repo.git(t, "add", ".")
	repo.git(t, "commit", "--message=Snapshot")
	return repo, repo.git(t, "rev-parse", "HEAD")
}

// recipe returns a snippet of docs/recipes.md, with its placeholders replaced.
func recipe(t *testing.T, name string, oldNew ...string) string {
	t.Helper()
	block := regexp.MustCompile("(?s)<!-- recipe: " + name + " -->\n```\\w+\n(.*?)```")
	match := block.FindStringSubmatch(checkout(t).read(t, "docs/recipes.md"))
	if match == nil {
		t.Fatalf("docs/recipes.md has no block under <!-- recipe: %s -->", name)
	}
	return strings.NewReplacer(oldNew...).Replace(match[1])
}
