package survey_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

const root = `
resource "ibm_resource_instance" "kms" { service = "kms" }
resource "ibm_kms_key" "used" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "used"
}
resource "ibm_kms_key" "exported" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "exported"
}
resource "ibm_kms_key_policies" "used" {
  instance_id = ibm_resource_instance.kms.guid
  key_id      = ibm_kms_key.used.key_id
  rotation { interval_month = 3 }
}
resource "ibm_cos_bucket" "keyed" { kms_key_crn = ibm_kms_key.used.crn }
resource "ibm_cos_bucket" "bare" {}
output "key" { value = ibm_kms_key.exported.crn }
`

func read(t *testing.T) *model.Survey {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(root), 0o600); err != nil {
		t.Fatal(err)
	}
	known, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	return wiring.Build(t.Context(), hclscan.NewWorkspace(hclscan.Settings{Dir: dir}).Root(dir), wiring.Inputs{Catalog: known, Survey: true}).Survey
}

func TestOnlyTheBucketWithoutAKeyIsBare(t *testing.T) {
	var bare []string
	for _, holder := range read(t).Holders {
		if slices.ContainsFunc(holder.Slots, func(s *model.Slot) bool { return s.Bare.Possible() }) {
			bare = append(bare, holder.Address)
		}
	}
	if want := []string{"ibm_cos_bucket.bare"}; !slices.Equal(bare, want) {
		t.Errorf("got %q, want %q", bare, want)
	}
}

func TestEachKeyHasItsRotationAndItsReaders(t *testing.T) {
	keys := map[string]*model.KeyProfile{}
	for _, key := range read(t).Keys {
		keys[key.Name] = key
	}
	if used := keys["used"]; len(used.Uses) != 1 || used.Code.Rotation.On != model.Yes || used.Code.Rotation.Months != 3 {
		t.Errorf("the used key is %+v", used)
	}
	want := []model.Mention{{Kind: model.InOutput, Name: "key"}}
	if exported := keys["exported"]; exported.Code.Rotation.On != model.No || !slices.Equal(exported.Mentions, want) {
		t.Errorf("the exported key is %+v", exported)
	}
}
