//go:build linux

package benchmark

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(b *testing.B, dir, name, text string) {
	b.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
}

// manyRoots writes roots that share three modules.
func manyRoots(b *testing.B, count int) string {
	dir := b.TempDir()
	write(b, dir, "modules/keys/main.tf", `variable "region" { type = string }
variable "names" { type = set(string) }

resource "ibm_resource_instance" "kms" {
  name     = "kms"
  service  = "kms"
  plan     = "tiered-pricing"
  location = var.region
}

resource "ibm_kms_key" "this" {
  for_each    = var.names
  instance_id = ibm_resource_instance.kms.guid
  key_name    = each.key
}

resource "ibm_iam_authorization_policy" "this" {
  for_each                    = toset(["containers-kubernetes", "cloud-object-storage"])
  source_service_name         = each.key
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader", "Authorization Delegator"]
}

output "guid" { value = ibm_resource_instance.kms.guid }
output "keys" {
  value      = ibm_kms_key.this
  depends_on = [ibm_iam_authorization_policy.this]
}
`)
	write(b, dir, "modules/cluster/main.tf", `variable "region" { type = string }
variable "kms_config" {
  type    = list(object({ instance_id = string, crk_id = string, private_endpoint = optional(bool, true) }))
  default = []
}

resource "ibm_container_vpc_cluster" "this" {
  name = "cluster"
  zones { name = "${var.region}-1" }
  dynamic "kms_config" {
    for_each = var.kms_config
    content {
      instance_id      = kms_config.value.instance_id
      crk_id           = kms_config.value.crk_id
      private_endpoint = kms_config.value.private_endpoint
    }
  }
}
`)
	write(b, dir, "modules/bucket/main.tf", `variable "region" { type = string }
variable "key_crn" { type = string }

resource "ibm_cos_bucket" "this" {
  bucket_name     = "bucket"
  region_location = var.region
  kms_key_crn     = var.key_crn
}
`)
	for i := range count {
		root := fmt.Sprintf("roots/r%d/", i)
		write(b, dir, root+"variables.tf", fmt.Sprintf(`variable "prefix" { default = "team-%d" }
variable "region" { default = "eu-de" }
variable "encrypt" { default = true }
`, i))
		write(b, dir, root+"main.tf", `module "keys" {
  source = "../../modules/keys"
  region = var.region
  names  = ["${var.prefix}-cluster", "${var.prefix}-bucket"]
}

module "cluster" {
  source = "../../modules/cluster"
  region = var.region
  kms_config = var.encrypt ? [{
    instance_id = module.keys.guid
    crk_id      = module.keys.keys["${var.prefix}-cluster"].key_id
  }] : []
}

module "bucket" {
  source  = "../../modules/bucket"
  region  = var.region
  key_crn = module.keys.keys["${var.prefix}-bucket"].crn
}
`)
	}
	return dir
}

// oneRoot writes one file with groups of five resources.
func oneRoot(b *testing.B, groups int) string {
	var text strings.Builder
	text.WriteString(`variable "region" { default = "eu-de" }` + "\n")
	for i := range groups {
		text.WriteString(strings.ReplaceAll(`
resource "ibm_resource_instance" "kms#" {
  name     = "kms#"
  service  = "kms"
  location = var.region
}

resource "ibm_kms_key" "key#" {
  instance_id = ibm_resource_instance.kms#.guid
  key_name    = "key#"
}

resource "ibm_iam_authorization_policy" "cos#" {
  source_service_name         = "cloud-object-storage"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms#.guid
  roles                       = ["Reader"]
}

resource "ibm_cos_bucket" "bucket#" {
  region_location = var.region
  kms_key_crn     = ibm_kms_key.key#.crn
  depends_on      = [ibm_iam_authorization_policy.cos#]
}

resource "ibm_container_vpc_cluster" "cluster#" {
  zones { name = "${var.region}-1" }
  kms_config {
    instance_id = ibm_resource_instance.kms#.guid
    crk_id      = ibm_kms_key.key#.key_id
  }
}
`, "#", fmt.Sprint(i)))
	}
	dir := b.TempDir()
	write(b, dir, "main.tf", text.String())
	return dir
}

// writeState writes oneRoot's instances and keys, and other resources up to a size.
func writeState(b *testing.B, path string, groups, size int) {
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	written, _ := out.WriteString(`{"version": 4, "resources": [`)
	resource := func(separator, typ, name, attributes string) {
		n, _ := fmt.Fprintf(out, `%s{"mode": "managed", "type": %q, "name": %q, "instances": [{"attributes": {%s}}]}`, separator, typ, name, attributes)
		written += n
	}
	resource("", "ibm_is_vpc", "vpc", `"id": "r010"`)
	for i := range groups {
		crn := fmt.Sprintf("crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-%012d:", i)
		resource(",\n", "ibm_resource_instance", fmt.Sprint("kms", i), fmt.Sprintf(`"crn": "%s:"`, crn))
		resource(",\n", "ibm_kms_key", fmt.Sprint("key", i), fmt.Sprintf(`"crn": "%skey:9a8b7c6d-5e4f-4a3b-8c2d-%012d"`, crn, i))
	}
	rules := strings.Repeat(`{"direction": "inbound", "port_min": 443, "port_max": 443, "remote": "10.0.0.0/8"}, `, 12)
	for i := 0; written < size; i++ {
		resource(",\n", "ibm_is_security_group", fmt.Sprint("group", i), fmt.Sprintf(`"id": "r010-%d", "rules": [%s{}]`, i, rules))
	}
	_, _ = out.WriteString("]}")
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
}
