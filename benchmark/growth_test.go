//go:build linux

package benchmark

import (
	"fmt"
	"strings"
	"testing"
)

// shape is a root that can be written at any size. Its repeated text has # for
// a number that counts from 1, and @ for the number before.
type shape struct {
	name                   string
	once, repeated, module string
	flags                  []string
}

const (
	instanceAndKey = `resource "ibm_resource_instance" "kms" { service = "kms" }
resource "ibm_kms_key" "key" { instance_id = ibm_resource_instance.kms.guid }
`
	findingBesideSecret = `variable "secret#" {
  sensitive = true
  default   = "hidden-#"
}
locals { key# = ibm_kms_key.key.key_id }
resource "ibm_cos_bucket" "b#" { kms_key_crn = local.key# }
`
	bucketModule = `variable "key" {}
variable "guid" {}
resource "ibm_cos_bucket" "this" { kms_key_crn = var.key }
`
	chainedCall = `module "m#" {
  source     = "./module"
  key        = ibm_kms_key.key.crn
  guid       = ibm_resource_instance.kms.guid
  depends_on = [module.m@]
}
`
	firstCall = `module "m0" {
  source     = "./module"
  key        = ibm_kms_key.key.crn
  guid       = ibm_resource_instance.kms.guid
  depends_on = [ibm_iam_authorization_policy.first]
}
`
	skippedPause = `resource "time_sleep" "t#" {
  create_duration = "30s"
  depends_on      = [ibm_iam_authorization_policy.p#]
}
`
	twoClusters = `resource "ibm_container_vpc_cluster" "old#" {}
resource "ibm_container_vpc_cluster" "new#" {
  kms_config {
    instance_id = ibm_resource_instance.kms.guid
    crk_id      = ibm_kms_key.key.key_id
  }
}
`
	forOldCluster = `source_service_name = "containers-kubernetes"
  source_resource_instance_id = ibm_container_vpc_cluster.old#.id`
	forStorage = `source_service_name = "cloud-object-storage"`
)

func policy(name, source, guid string) string {
	return fmt.Sprintf(`resource "ibm_iam_authorization_policy" %q {
  %s
  target_service_name         = "kms"
  target_resource_instance_id = %s
  roles                       = ["Reader"]
}
`, name, source, guid)
}

func shapes() []shape {
	const guid = "ibm_resource_instance.kms.guid"
	withPolicy := instanceAndKey + policy("first", forStorage, guid)
	unknownSource := func(source, consumer string) string {
		return `variable "v#" {}` + "\n" + policy("p#", source, guid) +
			"resource \"ibm_cos_bucket\" \"b#\" {\n  kms_key_crn = ibm_kms_key.key.crn\n  " + consumer + "\n}\n"
	}
	const unknownService, unknownInstance = "source_service_name = var.v#", forStorage + "\n  source_resource_instance_id = var.v#"
	return []shape{
		{name: "secrets/report", once: instanceAndKey, repeated: findingBesideSecret},
		{name: "secrets/diff", once: instanceAndKey, repeated: findingBesideSecret, flags: []string{"--diff"}},
		{name: "chain/one-policy", once: withPolicy + firstCall, repeated: chainedCall, module: bucketModule},
		{name: "chain/policy-in-each", once: withPolicy + firstCall, repeated: chainedCall, module: bucketModule + policy("own", forStorage, "var.guid")},
		{name: "chain/not-waiting", once: withPolicy + strings.Replace(firstCall, "ibm_iam_authorization_policy.first", "", 1), repeated: chainedCall, module: bucketModule},
		{name: "policies/unknown-service", once: instanceAndKey, repeated: unknownSource(unknownService, "")},
		{name: "policies/unknown-instance", once: instanceAndKey, repeated: unknownSource(unknownInstance, "resource_instance_id = var.v#")},
		{name: "policies/beside-a-known-one", once: withPolicy, repeated: unknownSource(unknownService, "depends_on = [ibm_iam_authorization_policy.p#]")},
		{name: "policies/conditional", once: instanceAndKey, repeated: unknownSource(unknownService+"\n  count = var.v# == null ? 0 : 1", "")},
		{name: "policies/without-the-role", once: instanceAndKey, repeated: strings.Replace(unknownSource(unknownService, ""), "Reader", "Viewer", 1)},
		{name: "policies/none", once: instanceAndKey, repeated: `resource "ibm_cos_bucket" "b#" { kms_key_crn = ibm_kms_key.key.crn }` + "\n"},
		{name: "policies/each-with-a-pause", once: instanceAndKey, repeated: skippedPause + unknownSource(unknownInstance, "resource_instance_id = var.v#\n  depends_on = [ibm_iam_authorization_policy.p#]")},
		{name: "policies/for-another-cluster", once: instanceAndKey, repeated: twoClusters + policy("p#", forOldCluster, guid)},
	}
}

func (s shape) write(b *testing.B, size int) string {
	var text strings.Builder
	text.WriteString(s.once)
	for i := range size {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(s.repeated))
	}
	dir := b.TempDir()
	write(b, dir, "main.tf", text.String())
	if s.module != "" {
		write(b, dir, "module/main.tf", s.module)
	}
	return dir
}

// BenchmarkGrowth reports how many times the CPU time ten times the input takes.
func BenchmarkGrowth(b *testing.B) {
	binary := build(b)
	for _, s := range shapes() {
		b.Run(s.name, func(b *testing.B) {
			command := append([]string{binary, "--offline"}, s.flags...)
			cpu := measure(b, job{"500", s.write(b, 500), 1, command}, job{"5000", s.write(b, 5000), 1, command})
			b.ReportMetric(float64(cpu[1])/float64(cpu[0]), "times-the-CPU")
		})
	}
}
