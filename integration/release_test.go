//go:build integration

package integration

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestWorkflows(t *testing.T) {
	t.Parallel()
	// actionlint quietly leaves scripts unchecked without it.
	need(t, "shellcheck")
	repo, _ := snapshot(t)
	// As a local action, its inputs are checked against action.yml.
	for _, name := range []string{"github", "github-gate"} {
		repo.write(t, map[string]string{".github/workflows/" + name + ".yml": recipe(t, name, "OWNER/kmscheck@COMMIT", "./")})
	}
	repo.run(t, "actionlint", "-verbose").want(t, 0, "Found 0 errors in")
	repo.shell(t, "shellcheck .ci/run .ci/apidiff scripts/*.sh").want(t, 0)
}

func TestWorkflowPins(t *testing.T) {
	tree := checkout(t)
	pinned := regexp.MustCompile(`uses: (\./|\S+@[0-9a-f]{40} # v\d)`)
	for line := range strings.Lines(tree.git(t, "grep", "uses:", "--", "action.yml", ".github/workflows")) {
		if !pinned.MatchString(line) {
			t.Errorf("not pinned by commit: %s", line)
		}
	}
	minor := regexp.MustCompile(`(?m)^go (1\.\d+)\.0$`).FindStringSubmatch(tree.read(t, "go.mod"))
	if minor == nil {
		t.Fatal("go.mod must ask for the first patch of its Go, so that any patch can build it")
	}
	contains(t, tree.read(t, "action.yml"), "go-version: "+minor[1]+".x")
	contains(t, tree.read(t, ".github/workflows/release.yml"), "go-version: "+minor[1]+".x", "check-latest: true")
	contains(t, tree.read(t, "Dockerfile"), "golang:"+minor[1]+" ")
}

// Git for Windows converts line endings by default, which would change the scripts and the embedded files.
func TestCheckoutKeepsLineEndings(t *testing.T) {
	t.Parallel()
	source, _ := snapshot(t)
	clone := newSandbox(t)
	clone.git(t, "clone", "--config=core.autocrlf=true", source.dir, ".")
	clone.run(t, "diff", "-r", "-q", "--exclude=.git", source.dir, ".").want(t, 0)
}

// TestRelease builds for this platform only, and leaves out the SBOMs, which need Syft.
func TestRelease(t *testing.T) {
	t.Parallel()
	// The notices also cover modules that only other platforms compile.
	checkout(t).shell(t, "go mod download && go mod download -C tflint-ruleset-kmscheck").want(t, 0)
	repo, _ := snapshot(t)
	// goreleaser reads the project's name from the remote, and does not contact it.
	repo.git(t, "remote", "add", "origin", "https://example.invalid/owner/kmscheck.git")
	repo.run(t, "goreleaser", "check").want(t, 0, "1 configuration file(s) validated")

	repo.write(t, map[string]string{
		"LICENSE.txt": "The owner's choice.\n",
		".goreleaser.yaml": strings.NewReplacer("[linux, darwin, windows]", "["+runtime.GOOS+"]", "[amd64, arm64]", "["+runtime.GOARCH+"]").
			Replace(repo.read(t, ".goreleaser.yaml")),
	})
	repo.run(t, "goreleaser", "release", "--snapshot", "--skip=sbom").want(t, 0)
	repo.shell(t, "mkdir unpacked && tar -C unpacked -xf dist/kmscheck_*.tar.gz").want(t, 0)
	repo.shell(t, "unpacked/kmscheck version && cat unpacked/LICENSE.txt").want(t, 0, "SNAPSHOT", "The owner's choice.")
	repo.shell(t, "diff -r examples unpacked/examples").want(t, 0)
	notices := repo.read(t, "unpacked/THIRD_PARTY_NOTICES.txt")
	linked := repo.run(t, "go", "version", "-m", "unpacked/kmscheck").want(t, 0, "\tdep\t").stdout
	for _, dep := range regexp.MustCompile(`\tdep\t(\S+)\t(\S+)`).FindAllStringSubmatch(linked, -1) {
		if !strings.Contains(notices, "== "+dep[1]+"@"+dep[2]+": ") {
			t.Errorf("no licence of %s", dep[1])
		}
	}

	t.Run("it is built as the tests are, and so shares their cache", func(t *testing.T) {
		// These settings are in the build cache's key. The sandbox has the same as .ci/run.
		const built = "go build -o .tools/plain ./cmd/kmscheck && go version -m .tools/plain"
		setting := regexp.MustCompile(`\tbuild\t(-trimpath|-tags|-gcflags|CGO_ENABLED|GO\w+)=.*`)
		got, want := setting.FindAllString(linked, -1), setting.FindAllString(repo.shell(t, built).want(t, 0).stdout, -1)
		if got == nil || !slices.Equal(got, want) {
			t.Errorf("a release is built with %q, and the tests with %q", got, want)
		}
	})

	t.Run("the plugin is as tflint --init expects", func(t *testing.T) {
		name := "tflint-ruleset-kmscheck_" + runtime.GOOS + "_" + runtime.GOARCH + ".zip"
		contains(t, repo.read(t, "dist/checksums.txt"), "  "+name+"\n")
		archive, err := zip.OpenReader(filepath.Join(repo.dir, "dist", name))
		must(t, err)
		defer archive.Close()
		for _, file := range []string{"tflint-ruleset-kmscheck", "THIRD_PARTY_NOTICES.txt", "LICENSE.txt"} {
			_, err := fs.Stat(archive, file)
			must(t, err)
		}
	})

	// No container is built: the commands run here instead.
	t.Run("the Dockerfile's commands make what it copies", func(t *testing.T) {
		dockerfile := repo.read(t, "Dockerfile")
		must(t, os.RemoveAll(filepath.Join(repo.dir, ".tools")))
		for _, run := range regexp.MustCompile(`(?m)^RUN (.*)`).FindAllStringSubmatch(dockerfile, -1) {
			repo.shell(t, run[1]).want(t, 0)
		}
		for _, copied := range regexp.MustCompile(`(?m)^COPY --from=build /src/(\S+)`).FindAllStringSubmatch(dockerfile, -1) {
			repo.run(t, "ls", copied[1]).want(t, 0)
		}
		repo.shell(t, ".tools/kmscheck examples/faulty").want(t, 1, "[wrong-key-id]")
	})
}
