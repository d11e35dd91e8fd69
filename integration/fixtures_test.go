//go:build integration

package integration

import (
	"strings"
	"testing"
)

const (
	instanceGUID = "11111111-2222-4333-8444-555555555555"
	keyID        = "aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee"
	keyCRN       = "crn:v1:bluemix:public:kms:us-south:a/0123456789abcdef0123456789abcdef:" + instanceGUID + ":key:" + keyID

	// cluster takes its key's ID from a variable that it does not declare, on line 4.
	cluster = `resource "ibm_container_vpc_cluster" "this" {
  kms_config {
    instance_id = "` + instanceGUID + `"
    crk_id      = var.key
  }
}
`
	keyVariable = "variable \"key\" {}\n"
)

// caller passes key to the module at source, on line 3.
func caller(source, key string) string {
	return "module \"cluster\" {\n  source = \"" + source + "\"\n  key    = \"" + key + "\"\n}\n"
}

func tfvars(key string) string { return "key = \"" + key + "\"\n" }

func example(t *testing.T, name string) string {
	t.Helper()
	return checkout(t).read(t, "examples/"+name+"/main.tf")
}

// faultLines finds the faulty example's wrong instance ID and wrong key ID.
func faultLines(t *testing.T) (instance, key int) {
	t.Helper()
	line := func(text string) int {
		before, _, found := strings.Cut(example(t, "faulty"), text)
		if !found {
			t.Fatalf("the faulty example has no %q", text)
		}
		return strings.Count(before, "\n") + 1
	}
	return line("ibm_resource_instance.kms.id"), line("ibm_kms_key.root.id")
}
