# The words by which a name says that it takes a key or a KMS instance. Type Names in names.go explains the fields.
# A name only ever lists a place as unchecked: it makes no finding.

markers = [
  "kms", "hpcs", "kp", "crk", "byok", "kyok", "keyprotect", "key_protect", "hs_crypto", "hyper_protect_crypto", "key_management",
  "encryption_key", "encryption_keys", "encryption_crn", "encryption_instance", "root_key", "rootkey", "key_crn", "key_crns", "customer_managed_key",
]

identifiers = ["id", "ids", "guid", "guids", "crn", "crns", "instance", "key", "keys", "crk", "rootkey"]

wholes = ["kms", "hpcs", "kms_config", "kms_info", "keyprotect", "key_protect", "key_management"]

others = [
  "ssh", "api", "apikey", "access", "hmac", "public_key", "private_key", "resource_key", "service_key", "secret_key", "standard_key",
  "account_id", "group_id", "ring_id", "policy_id", "secret_id", "secret_crn", "subnet_id", "vpc_id", "zone_id", "plan_id",
]

look_alikes = {
  # It protects a credential. See backuprecovery/resource_ibm_backup_recovery_source_registration.go.
  ibm_backup_recovery_source_registration = ["encryption_key"]

  "data.ibm_backup_recovery_source_registrations" = ["encryption_key"]

  # These take any service's instance, and nothing is encrypted through them.
  ibm_resource_tag        = ["resource_id"]
  "data.ibm_resource_tag" = ["resource_id"]
  ibm_resource_key        = ["resource_instance_id"]
  "data.ibm_resource_key" = ["resource_instance_id"]
}
