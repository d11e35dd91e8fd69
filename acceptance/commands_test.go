package acceptance

import (
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/report"
)

func TestNoOutputHoldsACommandForCI(t *testing.T) {
	t.Parallel()
	runs := [][]string{{"--diff"}, {"--verbose"}}
	for _, format := range report.Formats() {
		runs = append(runs, []string{"--format", format.Name})
	}
	for _, format := range report.InventoryFormats() {
		runs = append(runs, []string{"inventory", "--format", format.Name})
	}
	for _, opener := range []string{"##[", "##vso[", "##teamcity[", "##octopus[", "@@continua["} {
		command := opener + "stop]"
		w := newWorkspace(t, map[string]string{
			command + "/broken/main.tf": "{",
			command + "/main.tf": strings.ReplaceAll(`resource "ibm_kms_key" "root" { for_each = toset(["§"]) }
resource "ibm_cos_bucket" "named" { kms_key_crn = "§" }
# §
resource "ibm_cos_bucket" "fixable" { kms_key_crn = ibm_kms_key.root["§"].key_id }
resource "ibm_cos_bucket" "right" { kms_key_crn = ibm_kms_key.root["§"].crn }
`, "§", command),
		})
		for _, args := range append(runs, []string{"--only", command}, []string{"--fix"}) {
			o := w.run(append(args, "--offline")...)
			if shown := o.stdout + o.stderr; strings.Contains(shown, opener) || !strings.Contains(shown, "stop") {
				t.Errorf("%v with %s:\n%s", args, opener, shown)
			}
		}
	}
}
