package dormant_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/rules"
)

const config = `
variable "encrypt" { default = false }
variable "large" { default = false }
variable "name" { default = "data" }
resource "ibm_resource_instance" "kms" { service = "kms" }
resource "ibm_kms_key" "root" { instance_id = ibm_resource_instance.kms.guid }
resource "ibm_iam_authorization_policy" "p" {
  count                       = var.encrypt ? 1 : 0
  source_service_name         = "cloud-object-storage"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader"]
}
resource "ibm_cos_bucket" "b" {
  for_each    = toset(var.large ? [var.name, "more"] : [var.name])
  kms_key_crn = var.encrypt ? ibm_kms_key.root.crn : null
  depends_on  = [WAITS]
}
`

// search builds a root, and counts the settings that are judged on the way.
func search(t *testing.T, waits string) (m *model.Model, trials int) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(strings.Replace(config, "WAITS", waits, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	known, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	judge := func(m *model.Model) []model.Symptom {
		trials++
		return rules.Symptoms(m)
	}
	m = wiring.Build(t.Context(), hclscan.NewWorkspace(hclscan.Settings{Dir: dir}).Root(dir), wiring.Inputs{Catalog: known, Symptoms: judge})
	return m, trials
}

func TestSoundCodeCostsNoTrial(t *testing.T) {
	if m, trials := search(t, "ibm_iam_authorization_policy.p"); trials != 0 || m.Dormant != nil || m.SwitchedOff == 0 {
		t.Errorf("got %d trials, %d scenarios and %d arguments that are switched off", trials, len(m.Dormant), m.SwitchedOff)
	}
}

func TestAWitnessHasOnlyTheSwitch(t *testing.T) {
	m, _ := search(t, "")
	if len(m.Dormant) != 1 {
		t.Fatalf("got %d scenarios, want one", len(m.Dormant))
	}
	if s := m.Dormant[0]; !slices.Equal(s.Setting.Paths(), []string{"encrypt"}) || !s.Setting["encrypt"].True() || len(s.Faults) != 1 {
		t.Errorf("got the setting %#v with the faults %v", s.Setting, s.Faults)
	}
}
