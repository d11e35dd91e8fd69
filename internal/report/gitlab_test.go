package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

func TestGitLab(t *testing.T) {
	r := sample()
	r.Findings = append(r.Findings, r.Findings[0])
	var got []string
	prints := map[string]bool{}
	for _, issue := range decode[[]gitLabIssue](t, render(t, GitLab, r, inSubdirectory(t))) {
		got = append(got, fmt.Sprintf("%s:%d %s %s: %s", issue.Location.Path, issue.Location.Lines.Begin, issue.Severity, issue.CheckName, issue.Description))
		prints[issue.Fingerprint] = true
	}
	const wrongKey = "infra/main.tf:31 critical wrong-key-id: crk_id needs a key ID, but gets the key's CRN; apply fails with E94ef; fix: ibm_kp_key.root.key_id"
	want := []string{
		"infra/broken/main.tf:3 blocker problem: could not check: Unclosed block",
		".:1 blocker problem: could not check: timed out",
		wrongKey,
		"infra/cos.tf:104 info missing-authorization: no policy lets <it> read & use the key; fix: add policy { }",
		wrongKey,
	}
	if !slices.Equal(got, want) || len(prints) != len(want) {
		t.Errorf("got %d fingerprints for:\n%q\nwant:\n%q", len(prints), got, want)
	}
	wantText(t, render(t, GitLab, validate.Report{}, Options{}), "[]\n")
}
