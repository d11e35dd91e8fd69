# What each attribute holds after apply. Citations are files of terraform-provider-ibm
# v2.5.0, under ibm/service/. Type Source in catalog.go explains the fields.

source {
  types = ["ibm_resource_instance"]
  cite  = "resourcecontroller/resource_ibm_resource_instance.go"
  is    = "instance"

  name        = "name"
  service     = "service"
  region      = "location"
  plan        = "plan"
  group       = "resource_group_id"
  network     = ["parameters.allowed_network", "parameters_json.allowed_network"]
  replaced_by = { service = "", location = "", resource_group_id = "" }

  holds = {
    id                 = "instance-crn"
    crn                = "instance-crn"
    resource_crn       = "instance-crn"
    guid               = "instance-guid"
    account_id         = "account"
    extensions         = "endpoints"
    name               = "name"
    resource_name      = "name"
    resource_id        = "other"
    target_crn         = "other"
    resource_group_crn = "other"
  }
}

source {
  types = ["data.ibm_resource_instance"]
  cite  = "resourcecontroller/data_source_ibm_resource_instance.go"
  is    = "instance"

  identifier = "identifier"
  name       = "name"
  service    = "service"
  region     = "location"
  group      = "resource_group_id"

  # The provider filters by service only if IBM's catalog has one of exactly that name.
  ignored_services = "key-protect|keyprotect|key_protect|key protect|kp|hpcs"

  holds = {
    id            = "instance-crn"
    crn           = "instance-crn"
    resource_crn  = "instance-crn"
    guid          = "instance-guid"
    extensions    = "endpoints"
    name          = "name"
    resource_name = "name"
  }
}

source {
  types = ["ibm_hpcs", "data.ibm_hpcs"]
  cite  = "hpcs/resource_ibm_hpcs.go, hpcs/data_source_ibm_hpcs.go"
  is    = "instance"

  of_service = "hs-crypto"
  name       = "name"
  region     = "location"
  plan       = "plan"
  group      = "resource_group_id"
  network    = ["service_endpoints"]

  holds = { id = "instance-crn", crn = "instance-crn", guid = "instance-guid", extensions = "endpoints", name = "name" }
}

source {
  types = ["ibm_database"]
  cite  = "database/resource_ibm_database.go"
  is    = "instance"

  service     = "service"
  region      = "location"
  group       = "resource_group_id"
  replaced_by = { service = "", plan = "", resource_group_id = "" }

  holds = { id = "instance-crn", resource_crn = "instance-crn", guid = "instance-guid" }
}

source {
  types = ["ibm_kms_key", "ibm_kms_key_with_policy_overrides"]
  cite  = "kms/resource_ibm_kms_key.go, kms/resource_ibm_kms_key_with_policy_overrides.go"
  is    = "key"

  instance = "instance_id"
  name     = "key_name"
  standard = "standard_key"
  payload  = "payload"
  ring     = "key_ring_id"
  expires  = "expiration_date"

  force              = "force_delete"
  registrations      = "registrations"
  dual_authorization = "dual_auth_delete.enabled"

  replaced_by = {
    instance_id     = ""
    key_name        = ""
    description     = ""
    expiration_date = ""
    payload         = ""
    encrypted_nonce = ""
    iv_value        = ""
    key_ring_id     = "default"
    standard_key    = "false"
  }

  lacks = ["guid", "keys"]

  holds = {
    id            = "key-crn"
    crn           = "key-crn"
    resource_crn  = "key-crn"
    key_id        = "key-id"
    instance_id   = "instance-guid" # even if a CRN was written
    instance_crn  = "instance-crn"
    type          = "service"
    key_name      = "name"
    resource_name = "name"
  }

  rotation "rotation" {
    enabled = "enabled"
    months  = "interval_month"
  }
}

source {
  types = ["ibm_kp_key"]
  cite  = "kms/resource_ibm_kp_key.go"
  is    = "key"

  instance    = "key_protect_id"
  name        = "key_name"
  standard    = "standard_key"
  payload     = "payload"
  force       = "force_delete"
  replaced_by = { key_protect_id = "", key_name = "", standard_key = "false" }

  holds = { id = "key-crn", crn = "key-crn", resource_crn = "key-crn", key_id = "key-id", key_name = "name", resource_name = "name" }
}

source {
  types = ["data.ibm_kms_key", "data.ibm_kms_keys"]
  cite  = "kms/data_source_ibm_kms_key.go, kms/data_source_ibm_kms_keys.go"
  is    = "key"

  instance   = "instance_id"
  identifier = "key_id"
  alias      = "alias"
  name       = "key_name"

  lacks = ["crn", "resource_crn", "guid"]

  # key_id is never set by the provider: it is null unless it was the look-up's argument.
  holds = { id = "instance-guid", instance_id = "instance-guid", keys = "keys", key_id = "argument", key_name = "name", alias = "alias" }
}

source {
  types = ["data.ibm_kp_key"]
  cite  = "kms/data_source_ibm_kp_key.go"
  is    = "key"

  instance = "key_protect_id"
  name     = "key_name"

  lacks = ["crn", "resource_crn", "guid", "key_id"]
  holds = { id = "instance-guid", keys = "keys", key_name = "name" }
}

source {
  types = ["ibm_kms_key_alias"]
  cite  = "kms/resource_ibm_kms_key_alias.go"
  is    = "key-setting"

  instance   = "instance_id"
  identifier = "key_id"
  alias      = "alias"

  holds = { id = "alias-composite", alias = "alias", key_id = "key-id", instance_id = "instance-guid" }
}

source {
  types = ["ibm_kms_key_policies"]
  cite  = "kms/resource_ibm_kms_key_policies.go"
  is    = "key-setting"

  instance   = "instance_id"
  identifier = "key_id"

  dual_authorization = "dual_auth_delete.enabled"

  holds = { id = "key-crn", resource_crn = "key-crn", key_id = "key-id", instance_id = "instance-guid" }

  rotation "rotation" {
    enabled = "enabled"
    months  = "interval_month"
  }
}

source {
  types = ["data.ibm_kms_key_policies"]
  cite  = "kms/data_source_ibm_kms_key_policies.go"
  is    = "key-setting"

  instance   = "instance_id"
  identifier = "key_id"

  holds = { id = "instance-guid", instance_id = "instance-guid", key_id = "key-id" }
}

source {
  types = ["ibm_kms_key_rings"]
  cite  = "kms/resource_ibm_kms_key_rings.go"
  is    = "instance-setting"

  instance = "instance_id"
  ring     = "key_ring_id"

  holds = { id = "ring-composite", instance_id = "instance-guid", key_ring_id = "name" }
}

source {
  types = ["ibm_kms_instance_policies"]
  cite  = "kms/resource_ibm_kms_instance_policies.go"
  is    = "instance-setting"

  instance = "instance_id"
  holds    = { id = "instance-crn", instance_id = "instance-guid" }

  dual_authorization = "dual_auth_delete.enabled"

  rotation "rotation" {
    enabled = "enabled"
    months  = "interval_month"
  }
}

source {
  types = ["data.ibm_kms_key_rings", "data.ibm_kms_instance_policies", "ibm_kms_cryptounits"]
  cite  = "kms/data_source_ibm_kms_key_rings.go, kms/data_source_ibm_kms_instance_policies.go, kms/resource_ibm_kms_cryptounits.go"
  is    = "instance-setting"

  instance = "instance_id"
  holds    = { id = "instance-guid", instance_id = "instance-guid" }
}

source {
  types = ["ibm_kms_kmip_adapter"]
  cite  = "kms/resource_ibm_kms_kmip_adapter.go"
  is    = "instance-setting"

  instance = "instance_id"
  holds    = { id = "other", instance_id = "instance-guid" }
}

# Look-ups of things that may use a key.

source {
  types = ["data.ibm_container_vpc_worker_pool", "data.ibm_container_vpc_cluster_worker_pool"]
  cite  = "kubernetes/data_source_ibm_container_vpc_worker_pool.go"

  reports = { kms_instance_id = "instance-guid", crk = "key-id" }
}

source {
  types = ["data.ibm_cos_bucket"]
  cite  = "cos/data_source_ibm_cos_bucket.go"

  reports = { kms_key_crn = "key-crn", key_protect = "key-crn" }
}

source {
  types = ["data.ibm_cos_backup_vault"]
  cite  = "cos/data_source_ibm_cos_backup_vault.go"

  reports = { kms_key_crn = "key-crn" }
}

source {
  types = ["data.ibm_database"]
  cite  = "database/data_source_ibm_database.go"

  reports = { "platform_options.disk_encryption_key_crn" = "key-crn", "platform_options.backup_encryption_key_crn" = "key-crn" }
}

source {
  types = ["data.ibm_is_volume", "data.ibm_is_share", "data.ibm_is_snapshot", "data.ibm_is_image", "ibm_is_image_deprecate", "ibm_is_image_obsolete"]
  cite  = "vpc/data_source_ibm_is_volume.go, vpc/resource_ibm_is_image_deprecate.go, and their like"

  reports = { encryption_key = "key-crn" }
}

source {
  types = ["data.ibm_is_volumes"]
  cite  = "vpc/data_source_ibm_is_volumes.go"

  reports = { "volumes.encryption_key.crn" = "key-crn" }
}

source {
  types = ["data.ibm_is_shares"]
  cite  = "vpc/data_source_ibm_is_shares.go"

  reports = { "shares.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_snapshots"]
  cite  = "vpc/data_source_ibm_is_snapshots.go"

  reports = { "snapshots.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_images"]
  cite  = "vpc/data_source_ibm_is_images.go"

  reports = { "images.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_instance_template"]
  cite  = "vpc/data_source_ibm_is_instance_template.go"

  reports = { "volume_attachments.volume_prototype.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_instance_templates"]
  cite  = "vpc/data_source_ibm_is_instance_templates.go"

  reports = { "templates.volume_attachments.volume_prototype.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_backup_policy_plan"]
  cite  = "vpc/data_source_ibm_is_backup_policy_plan.go"

  reports = { "remote_region_policy.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_is_backup_policy_plans"]
  cite  = "vpc/data_source_ibm_is_backup_policy_plans.go"

  reports = { "plans.remote_region_policy.encryption_key" = "key-crn" }
}

source {
  types = ["data.ibm_schematics_kms"]
  cite  = "schematics/data_source_ibm_schematics_kms.go"

  reports = { "primary_crk.key_crn" = "key-crn", "secondary_crk.key_crn" = "key-crn" }
}

source {
  types = ["data.ibm_en_integration"]
  cite  = "eventnotification/data_source_ibm_en_integration.go"

  reports = { "metadata.crn" = "instance-crn", "metadata.root_key_id" = "key-id" }
}

source {
  types = ["data.ibm_app_config_integration_kms"]
  cite  = "appconfiguration/data_source_ibm_app_config_integration_kms.go"

  reports = { kms_instance_crn = "instance-crn", root_key_id = "key-id" }
}

source {
  types = ["data.ibm_dl_gateway_macsec_cak"]
  cite  = "directlink/data_source_ibm_dl_gateway_macsec_cak.go"

  reports = { "key.crn" = "key-crn" }
}

source {
  types = ["data.ibm_dl_gateway_macsec_caks"]
  cite  = "directlink/data_source_ibm_dl_gateway_macsec_caks.go"

  reports = { "caks.key.crn" = "key-crn" }
}

source {
  types = ["data.ibm_sm_private_certificate_configuration_root_ca", "data.ibm_sm_private_certificate_configuration_intermediate_ca"]
  cite  = "secretsmanager/data_source_ibm_sm_private_certificate_configuration_root_ca.go"

  reports = { "crypto_key.provider.instance_crn" = "instance-crn" }
}

source {
  types = ["data.ibm_sm_configurations"]
  cite  = "secretsmanager/data_source_ibm_sm_configurations.go"

  reports = { "configurations.crypto_key.provider.instance_crn" = "instance-crn" }
}

# Others.

source {
  types = ["ibm_cos_bucket"]
  cite  = "cos/resource_ibm_cos_bucket.go"

  echoes = { kms_key_crn = ["kms_key_crn", "key_protect"], key_protect = ["key_protect", "kms_key_crn"] }
}

source {
  types = ["ibm_resource_group", "data.ibm_resource_group"]
  cite  = "resourcemanager/resource_ibm_resource_group.go, resourcemanager/data_source_ibm_resource_group.go"

  holds = { id = "group", crn = "other", account_id = "account" }
}

source {
  types = ["ibm_iam_account_settings", "data.ibm_iam_account_settings"]
  cite  = "iamidentity/data_source_ibm_iam_account_settings.go"

  holds = { id = "account", account_id = "account" }
}

source {
  types = ["terraform_data"]
  cite  = "Terraform's built-in provider"

  echoes = { output = ["input"] }
}

# For the descriptions in modules/: the text if it is known, and otherwise a stand-in with a CRN's segments.
source {
  types = ["data.kmscheck_crn"]
  cite  = "internal"

  identifier = "text"
  holds      = { crn = "any-crn" }
}

# For the same: ibm_kms_key_policies and ibm_kms_instance_policies, which only the inventory and key-rotation read.
source {
  types = ["kmscheck_key_policies"]
  cite  = "internal"
  is    = "key-setting"

  identifier         = "key_id"
  dual_authorization = "dual_auth_delete.enabled"

  rotation "rotation" {
    enabled = "enabled"
    months  = "interval_month"
  }
}

source {
  types = ["kmscheck_instance_policies"]
  cite  = "internal"
  is    = "instance-setting"

  instance           = "instance_id"
  dual_authorization = "dual_auth_delete.enabled"

  rotation "rotation" {
    enabled = "enabled"
    months  = "interval_month"
  }
}
