package fix

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// tree writes pairs of names and contents into a new directory.
func tree(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(files[i+1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func edit(file string, start int, old, text string) finding.Edit {
	return finding.Edit{Range: finding.Range{File: file, StartByte: start, EndByte: start + len(old)}, Old: old, Text: text}
}

func fault(edits ...finding.Edit) finding.Finding {
	return finding.Finding{Rule: "wrong-key-id", Fix: &finding.Fix{Edits: edits}}
}

func TestApply(t *testing.T) {
	const text = "a = k.id\nb = k.id\n"
	first, second := edit("main.tf", 6, "id", "key_id"), edit("main.tf", 15, "id", "crn")
	for name, tt := range map[string]struct {
		findings []finding.Finding
		want     string
		fixed    int
		skipped  error
	}{
		"out of order":     {[]finding.Finding{fault(second), fault(first)}, "a = k.key_id\nb = k.crn\n", 2, nil},
		"equal edits":      {[]finding.Finding{fault(first, first), fault(first)}, "a = k.key_id\nb = k.id\n", 2, nil},
		"adjacent":         {[]finding.Finding{fault(first), fault(edit("main.tf", 4, "k.", "j."))}, "a = j.key_id\nb = k.id\n", 2, nil},
		"advice and no-op": {[]finding.Finding{{}, fault(), fault(edit("main.tf", 6, "id", "id"))}, text, 0, nil},
		"overlap":          {[]finding.Finding{fault(first), fault(second, edit("main.tf", 4, "k.id", "x"))}, "a = k.key_id\nb = k.id\n", 1, ErrOverlap},
		"two insertions":   {[]finding.Finding{fault(edit("main.tf", 0, "", "x")), fault(edit("main.tf", 0, "", "y"))}, "x" + text, 1, ErrOverlap},
		"all or nothing":   {[]finding.Finding{fault(first, edit("main.tf", 15, "zz", "x"))}, text, 0, ErrChanged},
		"past the end":     {[]finding.Finding{fault(edit("main.tf", 17, "id", "x"))}, text, 0, ErrChanged},
		"negative":         {[]finding.Finding{fault(edit("main.tf", -1, "", "x"))}, text, 0, ErrChanged},
		"file is gone":     {[]finding.Finding{fault(edit("gone.tf", 0, "", "x"))}, text, 0, ErrChanged},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tree(t, "main.tf", text)
			plan := Prepare(NewScope(dir, nil, ""), tt.findings)
			wantFile(t, filepath.Join(dir, "main.tf"), text)
			fixed, problems := plan.Apply()
			wantFile(t, filepath.Join(dir, "main.tf"), tt.want)
			var skipped error
			for _, skip := range plan.Skipped {
				skipped = skip.Reason
			}
			if len(fixed) != tt.fixed || problems != nil || !errors.Is(skipped, tt.skipped) {
				t.Errorf("fixed %d, problems %v, skipped %v", len(fixed), problems, skipped)
			}
		})
	}
}

func TestApplyKeepsHowTheFileWasSaved(t *testing.T) {
	dir := tree(t, "main.tf", "\uFEFFa = k.id\r\nb = 1")
	path := filepath.Join(dir, "main.tf")
	if err := os.Chmod(path, 0o640); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	Prepare(NewScope(dir, nil, ""), []finding.Finding{fault(edit("main.tf", 9, "id", "crn\nc = 2"))}).Apply()
	wantFile(t, path, "\uFEFFa = k.crn\r\nc = 2\r\nb = 1")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestApplyLeavesAFileSavedMeanwhile(t *testing.T) {
	dir := tree(t, "a.tf", "id", "b.tf", "id")
	plan := Prepare(NewScope(dir, nil, ""), []finding.Finding{fault(edit("a.tf", 0, "id", "crn")), fault(edit("b.tf", 0, "id", "crn"))})
	if err := os.WriteFile(filepath.Join(dir, "a.tf"), []byte("id # new"), 0o666); err != nil {
		t.Fatal(err)
	}
	fixed, problems := plan.Apply()
	if len(fixed) != 1 || len(problems) != 1 || problems[0].File != "a.tf" || !strings.Contains(problems[0].Message, "has changed") {
		t.Errorf("fixed %d, problems %v", len(fixed), problems)
	}
	wantFile(t, filepath.Join(dir, "a.tf"), "id # new")
	wantFile(t, filepath.Join(dir, "b.tf"), "crn")
}

func TestApplyWritesThroughLinksOnce(t *testing.T) {
	dir := tree(t, "shared/kms.tf", "k.id")
	link(t, "shared/kms.tf", filepath.Join(dir, "a.tf"))
	link(t, "shared", filepath.Join(dir, "b"))
	Prepare(NewScope(dir, nil, ""), []finding.Finding{fault(edit("a.tf", 2, "", "key_")), fault(edit("b/kms.tf", 2, "", "key_"))}).Apply()
	wantFile(t, filepath.Join(dir, "shared/kms.tf"), "k.key_id")
	if _, err := os.Readlink(filepath.Join(dir, "a.tf")); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}

func TestScope(t *testing.T) {
	dir := tree(t, "away/x.tf", "", "repo/.git", "", "repo/modules/x.tf", "",
		"repo/root/.terraform/modules/m/x.tf", "", "repo/root/data/modules/m/x.tf", "")
	root := filepath.Join(dir, "repo/root")
	link(t, "../../away/x.tf", filepath.Join(root, "away.tf"))
	link(t, "../../away", filepath.Join(root, "away"))
	link(t, ".terraform/modules/m/x.tf", filepath.Join(root, "installed.tf"))
	link(t, "../../../modules", filepath.Join(root, ".terraform/modules/local"))
	for _, tt := range []struct {
		file, named, dataDir string
		want                 error
	}{
		{"../modules/x.tf", "", "", nil},
		{"../../away/x.tf", "", "", ErrOutside},
		{"../../away/x.tf", "../../away", "", nil},
		{"../../away/x.tf", "../../away/x.tf", "", nil},
		{"away.tf", "", "", ErrOutside},
		{"away.tf", "away.tf", "", ErrOutside},
		{"away/x.tf", "", "", ErrOutside},
		{".terraform/modules/m/x.tf", ".terraform/modules/m", "", ErrInstalled},
		{".terraform/modules/local/x.tf", "", "", ErrInstalled},
		{"installed.tf", "", "", ErrInstalled},
		{"data/modules/m/x.tf", "", "", nil},
		{"data/modules/m/x.tf", "", "./data", ErrInstalled},
		{"data/modules/m/x.tf", "", filepath.Join(root, "data"), ErrInstalled},
	} {
		if _, err := NewScope(root, strings.Fields(tt.named), tt.dataDir).resolve(tt.file); !errors.Is(err, tt.want) {
			t.Errorf("%s, naming %q, with data in %q: got %v, want %v", tt.file, tt.named, tt.dataDir, err, tt.want)
		}
	}
}
