//go:build integration

package integration

import "testing"

func TestWorkflows(t *testing.T) {
	t.Parallel()
	// actionlint quietly leaves scripts unchecked without it.
	need(t, "shellcheck")
	repo, _ := snapshot(t)
	// As a local action, its inputs are checked against action.yml.
	repo.write(t, map[string]string{".github/workflows/recipe.yml": recipe(t, "github", "OWNER/kmscheck@COMMIT", "./")})
	repo.run(t, "actionlint", "-verbose").want(t, 0, "Found 0 errors in 3 files")
	repo.shell(t, "shellcheck .ci/run scripts/*.sh").want(t, 0)
}

func TestReleaseConfig(t *testing.T) {
	t.Parallel()
	repo, _ := snapshot(t)
	// goreleaser reads the project's name from the remote, and does not contact it.
	repo.git(t, "remote", "add", "origin", "https://example.invalid/owner/kmscheck.git")
	repo.run(t, "goreleaser", "check").want(t, 0, "1 configuration file(s) validated")
}
