package acceptance

import (
	"strings"
	"testing"
)

func TestTotalsAddUpAcrossEnvironments(t *testing.T) {
	t.Parallel()
	const key = `key = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:9d1c5e7a-2b3f-4c8d-a6e0-7f8a9b0c1d2e"`
	w := newWorkspace(t, map[string]string{"env/dev.tfvars": key, "env/prod.tfvars": key, "main.tf": `
variable "key" {}
variable "unset" {}
variable "spare" { default = false }
resource "ibm_is_volume" "checked" { encryption_key = var.key }
resource "ibm_is_volume" "unchecked" { encryption_key = var.unset }
resource "ibm_is_volume" "accepted" { encryption_key = var.unset } # kmscheck-ignore: unchecked
resource "ibm_is_volume" "switched_off" {
  count          = var.spare ? 1 : 0
  encryption_key = var.key
}
module "unread" {
  source      = "git::https://example.invalid/disk"
  kms_key_crn = var.key # kmscheck-ignore: unchecked
}`})
	shown := strings.Join(strings.Fields(w.run().stdout), " ")
	for _, want := range []string{
		"2 of 6 KMS arguments checked in 1 root module. Comments accept 2 unchecked arguments and 1 unchecked place.",
		"2 more arguments could not be checked (--verbose says where): 2 Give the variables values",
		"switch off (2).",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("lacks %q:\n%s", want, shown)
		}
	}
}
