package validate

import (
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func TestAnEntryThatRootsShareCountsForEach(t *testing.T) {
	shared, module := finding.Unchecked{File: "b.tf", Arguments: 1}, finding.Unchecked{File: "a.tf"}
	got := mergeUnchecked([]finding.Unchecked{shared, module, shared, module, shared})
	if want := []finding.Unchecked{module, {File: "b.tf", Arguments: 3}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
