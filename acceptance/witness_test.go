package acceptance

import (
	"encoding/json"
	"fmt"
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

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	t.Parallel()
	const switches = 300
	var text strings.Builder
	text.WriteString(`resource "ibm_kms_key" "k" { instance_id = "0f1e2d3c-4b5a-4978-8a6b-5c4d3e2f1a0b" }` + "\n")
	for i := range switches {
		fmt.Fprintf(&text, "variable \"on%d\" { default = false }\n", i)
		fmt.Fprintf(&text, "resource \"ibm_cos_bucket\" \"b%d\" { kms_key_crn = var.on%[1]d ? ibm_kms_key.k.key_id : null }\n", i)
	}
	o := newWorkspace(t, map[string]string{"main.tf": text.String()}).check("--offline")
	if found := len(o.loud()); found == 0 || found == switches {
		t.Errorf("%d of %d faults are found, want some", found, switches)
	}
	if len(o.Unchecked) != 1 || o.Unchecked[0].Kind != "too-many-settings" || o.Unchecked[0].File != "main.tf" {
		t.Errorf("unchecked are %+v, want the root, with a place in main.tf", o.Unchecked)
	}
}
