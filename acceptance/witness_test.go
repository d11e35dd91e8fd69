package acceptance

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// witnessFlags spells a finding's setting as flags. It returns nil if flags cannot carry it.
func witnessFlags(f finding.Finding) []string {
	var flags []string
	for name, value := range f.When {
		text := string(value)
		if text == "null" || text == `"(any value)"` || strings.HasPrefix(text, "{") {
			return nil
		}
		// A string goes without its quotes, and anything else as it is.
		_ = json.Unmarshal(value, &text)
		flags = append(flags, "--var", name+"="+text)
	}
	return flags
}

func TestAWitnessBringsItsFaultAbout(t *testing.T) {
	replayed := 0
	for _, c := range loadCases(t) {
		if !strings.HasPrefix(c.name, "settings/") {
			continue
		}
		w, args := c.prepare(t, asWritten)
		for _, dormant := range w.check(args...).Findings {
			flags := witnessFlags(dormant)
			if flags == nil {
				continue
			}
			replayed++
			if !slices.ContainsFunc(w.check(slices.Concat(flags, args)...).Findings, func(f finding.Finding) bool {
				return f.Rule == dormant.Rule && f.Range == dormant.Range && f.When == nil && f.Severity >= finding.Warning
			}) {
				t.Errorf("%s: with %q, there is no %s at %s", c.name, flags, dormant.Rule, dormant.Range)
			}
		}
	}
	if replayed < 10 {
		t.Errorf("only %d witnesses were replayed", replayed)
	}
}
