package report

import (
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

func TestCoverageNamesEachEnvironmentAndCountsEachRootOnce(t *testing.T) {
	r := validate.Report{
		Summary:      validate.Summary{Roots: 4, Arguments: 4, Resolved: 3},
		Environments: []validate.Environment{{Root: "app", Name: "prod"}, {Root: "app", Name: "dev\x1b"}, {Root: "db", Name: "prod"}},
	}
	const want = `3 of 4 KMS arguments checked in 3 root modules. Environments: dev\x1b, prod.`
	if got := coverage(r); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
