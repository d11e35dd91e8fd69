package fix

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	keyID  = "8a1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d"
	keyCRN = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:" + keyID
)

// diffOf is the diff that turns each key CRN in a file into the key's ID.
func diffOf(t *testing.T, dir, name, text string) (diff, notes string) {
	t.Helper()
	var findings []finding.Finding
	for start := range len(text) {
		if strings.HasPrefix(text[start:], keyCRN) {
			findings = append(findings, fault(edit(name, start, keyCRN, keyID)))
		}
	}
	diff, list, err := Prepare(NewScope(dir, nil, ""), findings).Diff()
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, filepath.Join(dir, name), text)
	return diff, strings.Join(list, "\n")
}

func TestDiffApplies(t *testing.T) {
	const line = `key = "` + keyCRN + `"`
	const code = "a = 1\nb = 2\nc = 3\nd = 4\n" + line + "\ne = 5\n\nf = 6\ng = 7\n"
	for name, tt := range map[string]struct {
		file, text string
		noContext  bool
	}{
		"plain":             {"infra/main.tf", code, false},
		"several hunks":     {"main.tf", code + line + "\n" + code + code + line + "\n" + line + "\n", false},
		"several variables": {"prod.tfvars", strings.Repeat(line+"\n"+line+"\na = \"s3cr3t\"\n", 3), true},
		"BOM and CRLF":      {"main.tf", "\uFEFF" + line + "\r\na = 1\r\n", false},
		"no last LF":        {"main.tf", "a = 1\n" + line, false},
		"space in the name": {"my infra/main.tf", code, false},
		"accent in name":    {"clé/main.tf", code, false},
		"hostile name":      {"a\n::error::\x1b##[x]\".tf", code, false},
		"secret nearby":     {"main.tf", "api_key = \"s3cr3t\"\na = 1\n" + line + "\nb = 2\nc = 3\n", false},
		"access key nearby": {"main.tf", "secret_access_key = \"s3cr3t\"\na = 1\n" + line + "\nb = 2\nc = 3\n", false},
		"heredoc nearby":    {"main.tf", "private_key = <<T\nx\nx\ns3cr3t\nT\n" + line + "\nb = 2\nc = 3\n", false},
		"TeamCity nearby":   {"main.tf", "# ##teamcity[s3cr3t]\na = 1\n" + line + "\nb = 2\nc = 3\n", false},
		"command nearby":    {"main.tf", "/*\n  ::error::s3cr3t\n*/\n" + line + "\nb = 2\nc = 3\n", false},
		"spaced variables":  {"prod.tfvars", "a = \"s3cr3t\"\n\n" + line + " # the key\n\nb = \"s3cr3t\"\n", false},
		"dense variables":   {"prod.tfvars", "a = \"s3cr3t\"\n" + line + "\n# b = s3cr3t\n", true},
		"heredoc variable":  {"vars", "a = <<T\ns3cr3t=\nT\n" + line + "\nb = true\n", true},
		"JSON variables":    {"a.tfvars.json", "{\n  \"a\": \"s3cr3t\",\n  \"key\": \"" + keyCRN + "\"\n}\n", true},
	} {
		for _, command := range [][]string{{"git", "-c", "core.autocrlf=false", "apply"}, {"patch", "-p1", "--fuzz=0"}} {
			t.Run(name+"/"+command[0], func(t *testing.T) {
				t.Parallel()
				// Only GNU patch reads quoted names, and Windows refuses some.
				if runtime.GOOS != "linux" && (command[0] == "patch" || name == "hostile name") {
					t.Skip("needs Linux")
				}
				if _, err := exec.LookPath(command[0]); err != nil {
					t.Skip(err)
				}
				dir := tree(t, tt.file, tt.text)
				diff, notes := diffOf(t, dir, tt.file, tt.text)
				for _, forbidden := range []string{"s3cr3t", "\x1b", "##[", "\n::"} {
					if strings.Contains(diff, forbidden) {
						t.Errorf("prints %q:\n%s", forbidden, diff)
					}
				}
				if strings.Contains(notes, "--unidiff-zero") != tt.noContext {
					t.Errorf("notes: %q", notes)
				}
				cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
				if tt.noContext && command[0] == "git" {
					cmd.Args = append(cmd.Args, "--unidiff-zero")
				}
				cmd.Dir, cmd.Stdin = dir, strings.NewReader(diff)
				cmd.Env = []string{"GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s\n%s", err, out, diff)
				}
				wantFile(t, filepath.Join(dir, tt.file), strings.ReplaceAll(tt.text, keyCRN, keyID))
			})
		}
	}
}

func TestDiffText(t *testing.T) {
	text := "a = 1\nkey = \"" + keyCRN + "\"\n"
	dir := tree(t, ".git", "", "root/main.tf", "", "modules/kms.tf", text)
	diff, notes := diffOf(t, filepath.Join(dir, "root"), "../modules/kms.tf", text)
	want := "--- a/modules/kms.tf\n+++ b/modules/kms.tf\n@@ -1,2 +1,2 @@\n a = 1\n-key = \"" + keyCRN + "\"\n+key = \"" + keyID + "\"\n"
	if diff != want || notes != "apply the diff in the directory .." {
		t.Errorf("got\n%s\n%s", diff, notes)
	}
}

func TestDiffLeavesOutALineItMayNotPrint(t *testing.T) {
	for file, text := range map[string]string{
		"a.tfvars.json": `{"password": "s3cr3t", "key": "` + keyCRN + `"}`,
		"a.tfvars":      `kms = { key = "` + keyCRN + `", pin = 1234 }`,
		"b.tfvars":      `kms = { key = "` + keyCRN + `", x = " # s3cr3t" }`,
		"a.tf.json":     `{"variable": {"a": {"default": "s3cr3t"}, "b": {"default": "` + keyCRN + `"}}}`,
		"a.tf":          `key = "` + keyCRN + "\" # \x1b[2J",
	} {
		if diff, notes := diffOf(t, tree(t, file, text), file, text); diff != "" || !strings.Contains(notes, file+" is left out") {
			t.Errorf("%s: got %q, with notes %q", file, diff, notes)
		}
	}
}
