package configs

import "testing"

func TestInstalledModuleAnswersACall(t *testing.T) {
	const registry, git = "registry.terraform.io/acme/cos/ibm", "git::https://github.com/acme/cos.git"
	for _, c := range []struct {
		recorded, version, written, constraint string
		want                                   bool
	}{
		{registry, "1.2.0", "acme/cos/ibm", "", true},
		{registry, "1.2.0", "Acme/COS/ibm", ">= 1.0, < 2.0", true},
		{registry, "1.2.0", "acme/cos/ibm", "~> 1.3", false},
		{registry, "1.2.0", "me/cos/ibm", "", false},
		{registry, "1.2.0", "example.com/acme/cos/ibm", "", false},
		{"example.com/acme/cos/ibm", "1.2.0", "acme/cos/ibm", "", false},
		{"registry.opentofu.org/acme/cos/ibm", "1.2.0", "acme/cos/ibm", "1.2.0", true},
		{registry + "//modules/a", "1.2.0", "acme/cos/ibm//modules/a/", "", true},
		{registry + "//modules/a", "1.2.0", "acme/cos/ibm", "", false},
		{registry, "1.2.0", git, "", false},
		{git + "?ref=v1", "", "github.com/acme/cos?ref=v1", "", true},
		{git + "?ref=v1", "", git + "?ref=v2", "", false},
		{git + "?ref=v1", "", git, "", false},
		{git + "//modules/a", "", "github.com/acme/cos/modules/a", "", true},
		{git + "//modules/a", "", git + "//modules/b", "", false},
		{"git::ssh://git@github.com/acme/cos.git?depth=1&ref=a%2Fb", "", "git@github.com:acme/cos.git?ref=a/b&depth=1", "", true},
		{"s3::https://s3.amazonaws.com/bucket/cos.zip", "", "bucket.s3.amazonaws.com/cos.zip", "", true},
		{"file:///opt/cos", "", "/opt/cos", "", true},
		{"./cos", "", git, "", false},
	} {
		if got := (installedModule{Source: c.recorded, Version: c.version}).answers(c.written, c.constraint); got != c.want {
			t.Errorf("%s %s answers %s %q: got %v", c.recorded, c.version, c.written, c.constraint, got)
		}
	}
}
