//go:build linux

package benchmark

import (
	"fmt"
	"testing"
)

const (
	rootCount = 200
	// keyOwner makes a key and a policy, and gives the key to the roots that read its state.
	keyOwner = instanceAndKey + `output "key" { value = ibm_kms_key.key.crn }
`
	bucketWithKey = `variable "name" { default = "plain" }
resource "ibm_cos_bucket" "this" {
  bucket_name = var.name
  kms_key_crn = %s
}
`
	stateReader = `data "terraform_remote_state" "keys" {
  backend = "local"
  config  = { path = "../root%d/terraform.tfstate" }
}
`
)

// writeRoots makes roots that differ only in where their bucket's key comes from.
// If writerOf is set, each but the first reads another's state, and all have three environments.
func writeRoots(b *testing.B, writerOf func(reader int) int) string {
	dir := b.TempDir()
	for i := range rootCount {
		text := keyOwner + policy("storage", forStorage, "ibm_resource_instance.kms.guid")
		if writerOf == nil || i == 0 {
			text += fmt.Sprintf(bucketWithKey, "ibm_kms_key.key.crn")
		} else {
			text += fmt.Sprintf(stateReader, writerOf(i)) + fmt.Sprintf(bucketWithKey, "data.terraform_remote_state.keys.outputs.key")
		}
		write(b, dir, fmt.Sprintf("root%d/main.tf", i), text)
		for _, environment := range []string{"dev", "stage", "prod"} {
			if writerOf != nil {
				write(b, dir, fmt.Sprintf("root%d/%s.tfvars", i, environment), fmt.Sprintf("name = %q\n", environment))
			}
		}
	}
	return dir
}

// BenchmarkLinkedRoots compares 200 linked roots, of three environments each, with 200 plain ones.
func BenchmarkLinkedRoots(b *testing.B) {
	command := []string{build(b), "--offline"}
	for name, writerOf := range map[string]func(int) int{"one-writer": func(int) int { return 0 }, "chain": func(i int) int { return i - 1 }} {
		b.Run(name, func(b *testing.B) {
			cpu := measure(b, job{"plain", writeRoots(b, nil), 1, command}, job{"linked", writeRoots(b, writerOf), 1, command})
			b.ReportMetric(float64(cpu[1])/float64(cpu[0]), "times-the-CPU")
		})
	}
}
