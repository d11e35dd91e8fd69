package catalog

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/internal/source"
)

func TestEachDescriptionIsUsedAndParses(t *testing.T) {
	t.Parallel()
	c := load(t)
	unused, _ := fs.Glob(moduleFiles, "modules/descriptions/*")
	seen := map[string]bool{}
	for _, r := range c.Repositories() {
		if r.RenamedTo != "" && c.repositories[r.RenamedTo] == nil {
			t.Errorf("%s was renamed to %s, which is not described", r.Name, r.RenamedTo)
		}
		for _, m := range r.Modules {
			unused = slices.DeleteFunc(unused, func(file string) bool { return file == "modules/descriptions/"+m.Description+".tf" })
			if _, err := source.ParseHCL(m.Description, m.text()); err != nil {
				t.Error(err)
			}
			for _, folder := range m.Folders {
				if seen[r.Address(folder)] {
					t.Errorf("%s is described twice", r.Address(folder))
				}
				seen[r.Address(folder)] = true
			}
		}
	}
	if len(unused) > 0 || len(seen) == 0 {
		t.Errorf("%d modules are described, and none uses %v", len(seen), unused)
	}
}

func TestDescribeFindsAModuleByAnyAddress(t *testing.T) {
	t.Parallel()
	c := load(t)
	const buckets = "cos//modules/buckets"
	for address, want := range map[string]string{
		"terraform-ibm-modules/cos/ibm":                                                                   "cos",
		"terraform-ibm-modules/cos/ibm//":                                                                 "cos",
		"registry.opentofu.org/terraform-ibm-modules/cos/ibm":                                             "cos",
		"registry.terraform.io/Terraform-IBM-Modules/cos/ibm//modules/buckets/":                           buckets,
		"git::https://github.com/terraform-ibm-modules/terraform-ibm-cos.git?ref=v10.11.0":                "cos",
		"git::ssh://git@github.com/terraform-ibm-modules/terraform-ibm-cos.git//modules/buckets?ref=v8":   buckets,
		"git@github.com:terraform-ibm-modules/terraform-ibm-cos.git?ref=v8//modules/buckets":              buckets,
		"github.com/terraform-ibm-modules/terraform-ibm-cos/modules/buckets":                              buckets,
		"github.com/terraform-ibm-modules/terraform-ibm-key-protect-all-inclusive?ref=v3.0.2":             "kms-all-inclusive",
		"https://github.com/terraform-ibm-modules/terraform-ibm-cos/archive/v8.zip//*/modules/buckets":    buckets,
		"terraform-ibm-modules/cos/ibm//modules/nothing":                                                  "",
		"terraform-ibm-modules/cos/aws":                                                                   "",
		"not-terraform-ibm-modules/cos/ibm":                                                               "",
		"example.com/terraform-ibm-modules/cos/ibm":                                                       "",
		"git::https://example.com/mirror/terraform-ibm-modules/terraform-ibm-cos.git?ref=v10.11.0#branch": "",
	} {
		if got, _ := c.Describe(address); got.Name != want {
			t.Errorf("%s is described by %q, want %q", address, got.Name, want)
		}
	}
}
