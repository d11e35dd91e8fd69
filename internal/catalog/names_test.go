package catalog

import (
	"strings"
	"testing"
)

func TestNamesThatSayKMS(t *testing.T) {
	for want, names := range map[bool]string{
		true: `kms_key_crn kms_id hpcs_instance_guid boot_volume_encryption_key existing_kms_instance_crn crk crk_id root_key_id key_crn
			kms_config kms_config.instance_id key_protect_key kmsKeyCrn kms-instance-id hpcsInstanceId disk_encryption_instance_crn kp_key_id`,
		false: `ssh_key_id ssh_key_crn key key_id keys api_key kms_api_key kms_region kms_key_name kms_account_id kms_key_ring_id
			kms_config.resource_group_id kms_encryption_enabled resource_key_crn backpack_id`,
	} {
		for name := range strings.FieldsSeq(names) {
			if got := NameOf(strings.Split(name, ".")...).SaysKMS(); got != want {
				t.Errorf("%s says KMS: %t, want %t", name, got, want)
			}
		}
	}
}
