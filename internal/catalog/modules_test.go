package catalog

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/source"
)

func TestEachDescriptionIsUsedAndParses(t *testing.T) {
	t.Parallel()
	c := load(t)
	unused, _ := fs.Glob(moduleFiles, "modules/descriptions/*")
	unused = slices.DeleteFunc(unused, func(file string) bool { return file == "modules/descriptions/policy.tf" })
	seen := map[string]bool{}
	for _, r := range c.Repositories() {
		if r.RenamedTo != "" && c.repositories[r.RenamedTo] == nil {
			t.Errorf("%s was renamed to %s, which is not described", r.Name, r.RenamedTo)
		}
		for _, m := range r.Modules {
			unused = slices.DeleteFunc(unused, func(file string) bool { return file == "modules/descriptions/"+m.Description+".tf" })
			if _, err := source.ParseHCL(m.Description, r.text(m, mustParseVersion("0.0.0"))); err != nil {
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
		got, _ := c.Describe(address, "")
		if name, _, _ := strings.Cut(got.Name, "@"); name != want {
			t.Errorf("%s is described by %q, want %q", address, name, want)
		}
	}
}

// A change that a description misspells would fail only for the calls that reach it.
func TestDescriptionsAndRepositoriesNameTheSameChanges(t *testing.T) {
	t.Parallel()
	asks := regexp.MustCompile(`(try\()?local\.since\.(\w+)`)
	for _, r := range load(t).Repositories() {
		asked := map[string]bool{}
		for _, m := range r.Modules {
			for _, match := range asks.FindAllStringSubmatch(string(readDescription(m.Description)), -1) {
				isOptional, change := match[1] != "", match[2]
				if asked[change] = true; r.Changes[change] == "" && !isOptional {
					t.Errorf("%s asks for the change %s, which %s does not list", m.Description, change, r.Name)
				}
			}
		}
		for change, first := range r.Changes {
			if !asked[change] {
				t.Errorf("no description of %s asks for the change %s", r.Name, change)
			}
			if mustParseVersion(first).GreaterThan(mustParseVersion(r.Newest)) {
				t.Errorf("the change %s of %s comes after its newest release", change, r.Name)
			}
		}
	}
}

func TestDescribeReadsTheRefOfAGitAddress(t *testing.T) {
	t.Parallel()
	c := load(t)
	want, _ := c.Describe("terraform-ibm-modules/cos/ibm", "6.5.1")
	if newest, _ := c.Describe("terraform-ibm-modules/cos/ibm", ""); newest.Name == want.Name {
		t.Fatalf("%s describes both an old release and the newest", want.Name)
	}
	for _, address := range []string{
		"git::https://github.com/terraform-ibm-modules/terraform-ibm-cos.git?ref=v6.5.1",
		"git::https://github.com/terraform-ibm-modules/terraform-ibm-cos.git?depth=1&ref=refs/tags/v6.5.1",
		"git@github.com:terraform-ibm-modules/terraform-ibm-cos.git?ref=6.5.1",
		"https://github.com/terraform-ibm-modules/terraform-ibm-cos/archive/refs/tags/v6.5.1.tar.gz//*",
	} {
		if got, _ := c.Describe(address, ""); got.Name != want.Name || got.Note != "" {
			t.Errorf("%s is described by %q with the note %q, want %q", address, got.Name, got.Note, want.Name)
		}
	}
}
