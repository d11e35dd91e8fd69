//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

func TestPreCommit(t *testing.T) {
	t.Parallel()
	source, rev := snapshot(t)
	// The cases share a home, and so one build of the hooks.
	home := newSandbox(t)

	// project commits files, and only then installs the hook.
	project := func(t *testing.T, hook string, files map[string]string) sandbox {
		t.Helper()
		s := home.in(t.TempDir())
		s.write(t, files)
		s.write(t, map[string]string{".pre-commit-config.yaml": recipe(t, "pre-commit",
			"/path/to/kmscheck", "file://"+source.dir, "COMMIT", rev, "id: kmscheck", "id: "+hook)})
		s.git(t, "init")
		s.git(t, "add", ".")
		s.git(t, "commit", "--message=Start")
		s.run(t, "pre-commit", "install").want(t, 0)
		return s
	}
	commit := func(t *testing.T, s sandbox, files map[string]string) result {
		t.Helper()
		s.write(t, files)
		s.git(t, "add", ".")
		return s.run(t, "git", "commit", "--message=Change")
	}

	t.Run("a faulty commit is refused and a clean one passes", func(t *testing.T) {
		s := project(t, "kmscheck", nil)
		_, line := faultLines(t)
		commit(t, s, map[string]string{"main.tf": example(t, "faulty")}).want(t, 1, "[wrong-key-id]", fmt.Sprintf("main.tf:%d:", line))
		commit(t, s, map[string]string{"main.tf": example(t, "clean")}).want(t, 0, "Passed")
	})

	t.Run("the fix hook mends the file", func(t *testing.T) {
		s := project(t, "kmscheck-fix", nil)
		faulty := example(t, "faulty")
		commit(t, s, map[string]string{"main.tf": faulty}).want(t, 1, "files were modified by this hook")
		want := strings.NewReplacer("kms.id", "kms.guid", "root.id", "root.key_id").Replace(faulty)
		if got := s.read(t, "main.tf"); got != want {
			t.Errorf("main.tf is now:\n%s", got)
		}
		commit(t, s, nil).want(t, 0, "Passed")
	})

	t.Run("a changed module rechecks its callers and no other root", func(t *testing.T) {
		s := project(t, "kmscheck", map[string]string{
			"modules/cluster/variables.tf": keyVariable,
			"prod/main.tf":                 caller("../modules/cluster", keyCRN),
			"other/main.tf":                example(t, "faulty"),
		})
		commit(t, s, map[string]string{"modules/cluster/main.tf": cluster}).want(t, 1, "prod/main.tf:3:", "1 error", "in 1 root")
	})

	t.Run("a variable file is applied to its root", func(t *testing.T) {
		s := project(t, "kmscheck", map[string]string{"main.tf": cluster + keyVariable})
		commit(t, s, map[string]string{"envs/prod.tfvars": tfvars(keyCRN)}).want(t, 1, "[wrong-key-id]", "envs/prod.tfvars:1")
		commit(t, s, map[string]string{"envs/prod.tfvars": tfvars(keyID)}).want(t, 0, "Passed")
	})

	t.Run("each kind of file starts a check", func(t *testing.T) {
		for name, text := range map[string]string{
			"a.tf.json": "{}", "a.tofu": "\n", "a.tofu.json": "{}", "a.tfvars.json": "{}", ".kmscheck.hcl": "version = 1\n",
		} {
			s := project(t, "kmscheck", map[string]string{"main.tf": example(t, "faulty")})
			commit(t, s, map[string]string{name: text}).want(t, 1, "exit code: 1", "[wrong-key-id]")
		}
	})

	t.Run("a file that a root reads starts a check", func(t *testing.T) {
		s := project(t, "kmscheck", map[string]string{
			"main.tf": strings.ReplaceAll(cluster, "var.key", `trimspace(file("${path.module}/data/key"))`),
		})
		commit(t, s, map[string]string{"data/key": keyCRN}).want(t, 1, "[wrong-key-id]")
		commit(t, s, map[string]string{"data/key": keyID}).want(t, 0, "Passed")
	})

	t.Run("other files block no commit", func(t *testing.T) {
		s := project(t, "kmscheck", map[string]string{"main.tf": example(t, "faulty")})
		commit(t, s, map[string]string{
			"README.md": "\n", "terragrunt.hcl": "\n", "a.tfstate": "{}", "sub/.kmscheck.hcl": "\n",
			".terraform/modules/m/main.tf": example(t, "faulty"),
			"tests/a.tftest.hcl":           "\n", "prod.s3.tfbackend": "bucket = \"b\"\n", "other.tfvars": "undeclared = 1\n",
			"logo.png": "\x89PNG\x00", "-notes": "\n",
		}).want(t, 0, "Passed")
	})

	t.Run("a file with a command's name does not hide the others", func(t *testing.T) {
		s := project(t, "kmscheck", nil)
		commit(t, s, map[string]string{"help": "\n", "main.tf": example(t, "faulty")}).want(t, 1, "[wrong-key-id]")
	})

	t.Run("only the live hook asks the cloud", func(t *testing.T) {
		cloud := fakecloud.New(t)
		instance := cloud.AddInstance(fakecloud.Instance{GUID: instanceGUID})
		files := map[string]string{"main.tf": cluster + keyVariable, "terraform.tfvars": tfvars(keyID)}
		for _, hook := range []string{"kmscheck", "kmscheck-fix"} {
			commit(t, project(t, hook, nil).with(cloud.Env()...), files).want(t, 0, "Passed")
		}
		if n := cloud.Requests(); n != 0 {
			t.Errorf("the offline hooks made %d requests", n)
		}
		s := project(t, "kmscheck-live", nil)
		commit(t, s, files).want(t, 1, "exit code: 2", "IC_API_KEY")
		s = s.with(cloud.Env()...)
		commit(t, s, nil).want(t, 1, "[key-not-found]")
		cloud.AddKey(instance, fakecloud.Key{ID: keyID})
		commit(t, s, nil).want(t, 0, "Passed")
	})
}
