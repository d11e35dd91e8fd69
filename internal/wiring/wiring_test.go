package wiring_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

const vault = `
resource "ibm_resource_instance" "kms" {
  service  = "kms"
  location = "eu-de"
}
resource "ibm_kms_key" "root" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "root"
}
`

func bucket(key string) string {
	return "resource \"ibm_cos_bucket\" \"b\" {\n  kms_key_crn = " + key + "\n}\n"
}

func load(t *testing.T, text string) (*hclscan.Root, wiring.Inputs) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	known, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	return hclscan.NewWorkspace(hclscan.Settings{Dir: dir}).Root(dir), wiring.Inputs{Catalog: known}
}

func build(t *testing.T, text string) *model.Model {
	t.Helper()
	root, in := load(t, text)
	m := wiring.Build(t.Context(), root, in)
	if !m.Complete {
		t.Fatal(root.Problems(), m.Problems)
	}
	return m
}

func bucketUse(t *testing.T, m *model.Model) *model.Use {
	t.Helper()
	for _, u := range m.Uses {
		if u.Address == "ibm_cos_bucket.b" {
			return u
		}
	}
	t.Fatal("the model lacks the bucket")
	return nil
}

func TestVerdicts(t *testing.T) {
	for key, want := range map[string]model.Verdict{
		"ibm_kms_key.root.crn":          model.Fits,
		"ibm_kms_key.root.key_id":       model.Wrong,
		"ibm_kms_key.root.key_name":     model.Wrong,
		"ibm_resource_instance.kms.crn": model.Wrong,
		"null":                          model.Blank,
		`"<key>"`:                       model.Unknown,
	} {
		if got := bucketUse(t, build(t, vault+bucket(key))).Key.Candidates[0].Verdict; got != want {
			t.Errorf("%s has the verdict %d, want %d", key, got, want)
		}
	}
}

func TestKeyKeepsItsIdentityThroughText(t *testing.T) {
	c := bucketUse(t, build(t, vault+bucket(`join(":", split(":", ibm_kms_key.root.id))`))).Key.Candidates[0]
	if c.Key == nil || c.Key.Label != "ibm_kms_key.root" || !c.Key.New || c.Instance.Region.Literal(c.When) != "eu-de" {
		t.Errorf("got the key %+v in %+v", c.Key, c.Instance)
	}
}

func TestOnlyKMSPoliciesAreKept(t *testing.T) {
	m := build(t, vault+bucket("ibm_kms_key.root.crn")+`
resource "ibm_iam_authorization_policy" "p" {
  for_each            = toset(["kms", "logs"])
  source_service_name = "cloud-object-storage"
  target_service_name = each.key
  roles               = ["Reader"]
}`)
	if u := bucketUse(t, m); len(m.Policies) != 1 || m.Policies[0].Serves(u.Needs[0], u.Key.Candidates[0]) != model.Yes {
		t.Errorf("got the policies %+v, want one that serves the bucket", m.Policies)
	}
}

func TestSuggestSeesOnlyFaultyValues(t *testing.T) {
	root, in := load(t, vault+bucket("ibm_kms_key.root.key_id"))
	var got []wiring.Identity
	in.Suggest = func(_ *catalog.Catalog, c *model.Candidate, identify wiring.Identify) {
		got = append(got, identify(c.Alternative))
	}
	wiring.Build(t.Context(), root, in)
	if len(got) != 1 || got[0].Form != catalog.KeyID || got[0].Key.Label != "ibm_kms_key.root" {
		t.Errorf("got %+v", got)
	}
}
