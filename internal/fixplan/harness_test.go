package fixplan_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/fix"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

const (
	guid   = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"
	keyID  = "9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"
	keyCRN = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:" + guid + ":key:" + keyID
	// key declares ibm_kms_key.root, whose id is a CRN.
	key = "resource \"ibm_kms_key\" \"root\" {\n  instance_id = \"" + guid + "\"\n  key_name = \"root\"\n}\n"
)

// cluster needs a key's ID.
func cluster(name, value string) string {
	return "resource \"ibm_container_vpc_cluster\" \"" + name + "\" {\n  kms_config {\n    instance_id = \"" + guid + "\"\n    crk_id = " + value + "\n  }\n}\n"
}

// files gives contents by path. Contents that start with "-> " make a symbolic link.
type files map[string]string

func (f files) write(t *testing.T) (top string) {
	t.Helper()
	top = t.TempDir()
	if err := os.Mkdir(filepath.Join(top, ".git"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range f {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			if err := os.Symlink(target, path); err != nil {
				t.Skip("symbolic links are not available:", err)
			}
		} else if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

// read returns the same files as they are under top.
func (f files) read(t *testing.T, top string) files {
	t.Helper()
	read := files{}
	for name, text := range f {
		if read[name] = text; !strings.HasPrefix(text, "-> ") {
			data, err := os.ReadFile(filepath.Join(top, name))
			if err != nil {
				t.Fatal(err)
			}
			read[name] = string(data)
		}
	}
	return read
}

func check(t *testing.T, opts validate.Options) validate.Report {
	t.Helper()
	report, err := validate.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range report.Problems {
		if strings.Contains(problem.Message, "internal error") {
			t.Fatal(problem.Message)
		}
	}
	return report
}

// applyFixes does what --fix does, and returns the report of what remains.
func applyFixes(t *testing.T, opts validate.Options) validate.Report {
	t.Helper()
	for range 5 {
		report := check(t, opts)
		fixed, problems := fix.Prepare(fix.NewScope(opts.Dir, opts.Paths, ""), report.Findings).Apply()
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if len(fixed) == 0 {
			return report
		}
	}
	t.Fatal("the fixes do not settle")
	return validate.Report{}
}
