# What each argument needs. Citations are files of terraform-provider-ibm v2.5.0, under
# ibm/service/, and pages of the ibm-cloud-docs repositories. Type Consumer in catalog.go
# explains the fields.

# Clusters

consumer {
  types = ["ibm_container_vpc_cluster", "ibm_container_cluster"]
  cite  = "kubernetes/resource_ibm_container_vpc_cluster.go, kubernetes/resource_ibm_container_cluster.go; openshift/encryption-setup.md"
  in    = ["kms_config"]

  instance "instance_id" {
    needs    = "instance-guid"
    required = true
    effect   = "apply fails with Ef7d5, after the cluster has been built"
  }
  key "crk_id" {
    needs    = "key-id"
    required = true
    effect   = "apply fails with E94ef, after the cluster has been built"
  }

  encrypts         = true
  sent_last        = "kms_config is sent once the cluster has been built"
  account          = "account_id"
  private_endpoint = "private_endpoint"
  region           = { "zones.name" = "zone", datacenter = "datacenter" }
  far_key          = "warning"

  stores "Kubernetes secrets" {}

  authorization "containers-kubernetes" {
    delegator = "notice"
    effect    = "apply fails with E09c0, after the cluster has been built"
  }
}

consumer {
  types = ["ibm_container_vpc_cluster", "ibm_container_vpc_worker_pool"]
  cite  = "kubernetes/resource_ibm_container_vpc_worker_pool.go; openshift/encryption-vpc-worker-disks.md"

  instance "kms_instance_id" {
    needs  = "instance-guid"
    effect = "the workers' boot volumes cannot be encrypted, and the provider ignores a later correction"
  }
  key "crk" {
    needs  = "key-id"
    effect = "the workers' boot volumes cannot be encrypted, and the provider ignores a later correction"
  }

  encrypts = true
  account  = "kms_account_id"
  region   = { "zones.name" = "zone" }
  far_key  = "warning"

  stores "workers' boot volumes" {}

  authorization "containers-kubernetes" { delegator = "notice" }
  authorization "server-protect" {}
}

# Object storage

consumer {
  types = ["ibm_cos_bucket"]
  cite  = "cos/resource_ibm_cos_bucket.go; cloud-object-storage/kp.md, hpcs.md, services.md"

  key "kms_key_crn" {
    needs  = "key-crn"
    also   = ["key_protect"]
    effect = "apply fails: Object Storage answers 400, key CRN not found"
  }

  encrypts = true
  region   = { region_location = "region", cross_region_location = "geography" }

  stores "objects" {
    unless = { single_site_location = "*", satellite_location_id = "*" }
  }

  authorization "cloud-object-storage" {
    instance = "resource_instance_id"
    effect   = "apply fails: Object Storage answers 401 ServiceNotAuthorized, or 400, key CRN not found"
  }

  refuses "a single-site bucket cannot be encrypted with a key of your own" {
    when   = { single_site_location = "*" }
    advice = "use region_location or cross_region_location, or leave out the key"
  }
  refuses "a cross-region bucket in us needs its key in us-south" {
    when          = { cross_region_location = "us" }
    kms           = "kms"
    unless_region = ["us-south"]
    advice        = "use a Key Protect instance in us-south"
  }
  refuses "a cross-region bucket in eu needs its key in eu-de" {
    when          = { cross_region_location = "eu" }
    kms           = "kms"
    unless_region = ["eu-de"]
    advice        = "use a Key Protect instance in eu-de"
  }
  refuses "a cross-region bucket in ap needs its key in jp-tok" {
    when          = { cross_region_location = "ap" }
    kms           = "kms"
    unless_region = ["jp-tok"]
    advice        = "use a Key Protect instance in jp-tok"
  }
  refuses "a cross-region bucket needs its key in us-south, eu-de or jp-tok" {
    when          = { cross_region_location = "*" }
    kms           = "kms"
    unless_region = ["us-south", "eu-de", "jp-tok"]
    advice        = "use a Key Protect instance in us-south for us, eu-de for eu, or jp-tok for ap"
  }
  # terraform-ibm-cos, issue 1120: so it was in September 2026.
  refuses "a cross-region bucket takes no key from Key Protect Dedicated" {
    when      = { cross_region_location = "*" }
    kms       = "kms"
    when_plan = ["dedicated"]
    advice    = "use a Key Protect instance on the cross-region-resiliency plan, or a regional bucket"
  }
  refuses "a bucket in jp-osa takes no Hyper Protect key" {
    when   = { region_location = "jp-osa" }
    kms    = "hs-crypto"
    advice = "use a Key Protect key, or a bucket in another region"
  }
  refuses "a cross-region bucket takes a Hyper Protect key only in the us geography" {
    when   = { cross_region_location = "eu|ap" }
    kms    = "hs-crypto"
    advice = "use a Key Protect instance in eu-de for eu, or jp-tok for ap"
  }
  refuses "a cross-region bucket probably needs an instance on the cross-region-resiliency plan" {
    when        = { cross_region_location = "*" }
    kms         = "kms"
    unless_plan = ["cross-region-resiliency"]
    inferred    = true
    advice      = "set plan = \"cross-region-resiliency\" on the Key Protect instance"
  }
}

consumer {
  types = ["ibm_cos_backup_vault"]
  cite  = "cos/resource_ibm_cos_backup_vault.go"

  key "kms_key_crn" { needs = "key-crn" }

  encrypts = true
  region   = { region = "region" }

  stores "backups" {}

  authorization "cloud-object-storage" { instance = "service_instance_id" }

  # terraform-ibm-cos, issue 1120: so it was in September 2026.
  refuses "a backup vault takes no key from Key Protect Dedicated" {
    kms       = "kms"
    when_plan = ["dedicated"]
    advice    = "use a Key Protect instance on another plan"
  }
}

# Databases

consumer {
  types = ["ibm_database"]
  cite  = "database/resource_ibm_database.go, database/resource_ibm_database_gen2.go; cloud-databases/reference-key-protect.md"

  # Documented as a CRN, but IBM's own acceptance test passes a GUID.
  instance "key_protect_instance" {
    needs     = "instance-crn"
    tolerates = ["instance-guid"]
    unused_if = { plan = "*-gen2|*-gen2-*" }
    none      = "none"
  }
  # IBM's Code Engine samples create databases with "none" for no key.
  key "key_protect_key" {
    needs = "key-crn"
    none  = "none"
  }

  encrypts = true
  region   = { location = "region" }

  stores "data" {}

  authorization "own service" { instance = "self" }
}

consumer {
  types = ["ibm_database"]
  cite  = "database/resource_ibm_database.go, database/resource_ibm_database_gen2.go; cloud-databases/reference-key-protect.md, reference-hpcs.md"

  key "backup_encryption_key_crn" { needs = "key-crn" }

  encrypts = true

  stores "backups" {
    unless = { plan = "*-gen2|*-gen2-*" }
  }

  authorization "own service" {
    instance  = "self"
    delegator = "warning"
  }

  refuses "a Gen2 database takes no backup key" {
    when   = { plan = "*-gen2|*-gen2-*" }
    effect = "terraform plan fails"
    advice = "leave out backup_encryption_key_crn"
  }
  refuses "backup keys are offered only in us-south, us-east and eu-de" {
    kms           = "kms"
    unless_region = ["us-south", "us-east", "eu-de"]
    inferred      = true
    advice        = "take the backup key from a Key Protect instance in us-south or eu-de"
  }
  refuses "Hyper Protect backup keys are offered only in eu-es and br-sao" {
    kms           = "hs-crypto"
    unless_region = ["eu-es", "br-sao"]
    inferred      = true
    advice        = "take the backup key from a Key Protect instance in us-south or eu-de"
  }
}

consumer {
  types = ["ibm_db2"]
  cite  = "db2/resource_ibm_db2_instance.go; Db2onCloud/key_protect_2.md"

  instance "disk_encryption_instance_crn" {
    needs = "instance-crn"
    none  = "none"
  }
  key "disk_encryption_key_crn" {
    needs = "key-crn"
    none  = "none"
  }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    unless = { plan = "free|lite" }
  }

  authorization "dashdb-for-transactions" {}
}

# VPC

consumer {
  types = ["ibm_is_volume", "ibm_is_instance_volume_attachment", "ibm_is_image"]
  cite  = "vpc/resource_ibm_is_volume.go, vpc/resource_ibm_is_instance_volume_attachment.go, vpc/resource_ibm_is_image.go; vpc/block_storage_vpc_s2s_auth.md"

  key "encryption_key" {
    needs  = "key-crn"
    effect = "apply fails: VPC rejects the key (for a volume, with volume_crn_invalid)"
  }

  encrypts = true
  region   = { zone = "zone", provider = "provider" }

  stores "data" {
    unless        = { volume = "*" }
    inherits_from = ["source_snapshot", "source_snapshot_crn", "snapshot", "snapshot_crn", "source_volume"]
  }

  authorization "server-protect" {}
}

consumer {
  types = ["ibm_is_instance", "ibm_is_instance_template"]
  cite  = "vpc/resource_ibm_is_instance.go, vpc/resource_ibm_is_instance_template.go; vpc/block_storage_vpc_s2s_auth.md"
  in    = ["boot_volume"]

  key "encryption" { needs = "key-crn" }

  encrypts = true
  region   = { zone = "zone", provider = "provider" }

  stores "boot volume" {
    unless            = { "boot_volume.volume_id" = "*" }
    inherits_from     = ["boot_volume.snapshot", "boot_volume.snapshot_crn", "boot_volume.source_snapshot", "instance_template"]
    inherits_from_own = ["image"]
  }

  authorization "server-protect" {}

  ignores "the key is not sent when the instance boots from an existing volume" {
    when     = { "boot_volume.volume_id" = "*" }
    inferred = true
    advice   = "give the key to the volume itself"
  }
}

consumer {
  types = ["ibm_is_instance"]
  cite  = "vpc/resource_ibm_is_instance.go; vpc/block_storage_vpc_s2s_auth.md"
  in    = ["volume_prototypes"]

  key "volume_encryption_key" { needs = "key-crn" }

  encrypts = true
  region   = { zone = "zone", provider = "provider" }

  stores "data volumes" {
    per_block     = true
    inherits_from = ["./volume_source_snapshot"]
  }

  authorization "server-protect" {}
}

consumer {
  types = ["ibm_is_instance_template"]
  cite  = "vpc/resource_ibm_is_instance_template.go; vpc/block_storage_vpc_s2s_auth.md"
  in    = ["volume_attachments.volume_prototype"]

  key "encryption_key" { needs = "key-crn" }

  encrypts = true
  region   = { zone = "zone", provider = "provider" }

  stores "data volumes" {
    per_block     = true
    inherits_from = ["./source_snapshot", "./source_snapshot_crn"]
  }

  authorization "server-protect" {}
}

consumer {
  types = ["ibm_is_share"]
  cite  = "vpc/resource_ibm_is_share.go; vpc/file_storage_vpc_s2s_auth.md"

  key "encryption_key" { needs = "key-crn" }

  encrypts = true
  region   = { zone = "zone", provider = "provider" }

  stores "files" {
    unless        = { "origin_share.crn" = "*", "origin_share.id" = "*" }
    inherits_from = ["source_share", "source_share_crn", "source_snapshot.id", "source_snapshot.crn"]
  }

  authorization "is" { resource_type = "share" }
}

consumer {
  types = ["ibm_is_snapshot"]
  cite  = "vpc/resource_ibm_is_snapshot.go; vpc/block_storage_vpc_s2s_auth.md"

  key "encryption_key" { needs = "key-crn" }

  encrypts = true
  region   = { provider = "provider" }

  authorization "server-protect" {}

  ignores "the key is not sent for a snapshot of a volume, which takes the volume's key" {
    when     = { source_volume = "*" }
    inferred = true
    advice   = "give the key to the volume itself"
  }
}

consumer {
  types = ["ibm_is_backup_policy_plan"]
  cite  = "vpc/resource_ibm_is_backup_policy_plan.go"
  in    = ["remote_region_policy"]

  key "encryption_key" { needs = "key-crn" }

  encrypts = true
  region   = { "./region" = "region" }
}

# Integrations

consumer {
  types = ["ibm_en_integration"]
  cite  = "eventnotification/resource_ibm_en_integration.go; terraform-ibm-event-notifications, main.tf"
  in    = ["metadata"]

  # An old release of IBM's module passed a key's CRN.
  instance "crn" {
    needs  = "instance-crn"
    doubts = ["key-crn"]
  }
  key "root_key_id" { needs = "key-id" }

  encrypts = true
  endpoint = "endpoint"

  stores "data" {
    instance_of = "event-notifications"
    only_if     = { plan = "standard" }
  }

  authorization "event-notifications" { instance = "instance_guid" }

  refuses "Event Notifications no longer supports new integrations with Hyper Protect" {
    kms      = "hs-crypto"
    inferred = true
    advice   = "for a new integration, use a Key Protect key"
  }
}

consumer {
  types = ["ibm_app_config_integration_kms"]
  cite  = "appconfiguration/resource_ibm_app_config_integration_kms.go; terraform-ibm-app-configuration, main.tf"

  instance "kms_instance_crn" {
    needs    = "instance-crn"
    required = true
  }
  key "root_key_id" {
    needs    = "key-id"
    required = true
  }

  encrypts = true
  endpoint = "kms_endpoint"

  stores "data" {
    instance_of = "apprapp"
    only_if     = { plan = "enterprise" }
  }

  authorization "apprapp" { instance = "guid" }
}

consumer {
  types = ["ibm_sm_private_certificate_configuration_root_ca", "ibm_sm_private_certificate_configuration_intermediate_ca"]
  cite  = "secretsmanager/resource_ibm_sm_private_certificate_configuration_root_ca.go"
  in    = ["crypto_key.provider"]

  instance "instance_crn" { needs = "instance-crn" }
}

# These keys hold secret material, so they are standard keys.
consumer {
  types = ["ibm_dl_gateway_macsec_cak", "ibm_dl_gateway_macsec_config"]
  cite  = "directlink/resource_ibm_dl_gateway_macsec_cak.go, directlink/resource_ibm_dl_gateway_macsec_config.go"
  in    = ["key", "caks.key"]

  key "crn" {
    needs    = "key-crn"
    required = true
  }
}

consumer {
  types = ["ibm_dl_gateway", "ibm_dl_gateway_action"]
  cite  = "directlink/resource_ibm_dl_gateway.go, directlink/resource_ibm_dl_gateway_action.go"

  key "authentication_key" { needs = "anything" }

  ignores "since version 1.80.0, the provider does not send authentication_key" {
    since  = "1.80.0"
    effect = "the key is dropped without an error, and the gateway does not use it"
    advice = "set the BGP authentication key outside Terraform"
  }
}

consumer {
  types = ["ibm_dl_gateway"]
  cite  = "directlink/resource_ibm_dl_gateway.go"
  in    = ["macsec_config"]

  key "primary_cak" { needs = "anything" }

  ignores "since version 1.80.0, the provider does not send primary_cak" {
    since  = "1.80.0"
    effect = "the key is dropped without an error, and the gateway does not use it"
    advice = "give the key to an ibm_dl_gateway_macsec_config"
  }
}

consumer {
  types = ["ibm_dl_gateway"]
  cite  = "directlink/resource_ibm_dl_gateway.go"
  in    = ["macsec_config"]

  key "fallback_cak" { needs = "anything" }

  ignores "since version 1.80.0, the provider does not send fallback_cak" {
    since  = "1.80.0"
    effect = "the key is dropped without an error, and the gateway does not use it"
    advice = "give the key to an ibm_dl_gateway_macsec_config"
  }
}

consumer {
  types = ["ibm_container_addons"]
  cite  = "openshift/openshift_storage_parameters.md"
  in    = ["addons.parameters_json"]

  instance "hpcsInstanceId" {
    needs     = "instance-guid"
    none      = "false"
    unused_if = { "./hpcsEncryption" = "false" }
    effect    = "OpenShift Data Foundation cannot reach the instance, and so cannot encrypt with it"
  }
}

consumer {
  types = ["ibm_satellite_storage_configuration"]
  cite  = "website/docs/r/satellite_storage_configuration.html.markdown; the form is that of the add-on's parameter"
  in    = ["user_config_parameters"]

  instance "kms-instance-id" {
    needs     = "instance-guid"
    unused_if = { "./kms-encryption" = "false" }
    effect    = "OpenShift Data Foundation cannot reach the instance, and so cannot encrypt with it"
  }

  endpoint = "kms-base-url"
}

consumer {
  types = [
    "ibm_hpcs_vault", "ibm_hpcs_managed_key", "ibm_hpcs_keystore", "ibm_hpcs_key_template",
    "data.ibm_hpcs_vault", "data.ibm_hpcs_managed_key", "data.ibm_hpcs_keystore", "data.ibm_hpcs_key_template",
  ]
  cite = "hpcs/resource_ibm_hpcs_vault.go, hpcs/data_source_ibm_hpcs_vault.go"

  instance "instance_id" {
    needs    = "instance-guid"
    required = true
  }
}

consumer {
  types = ["ibm_hpcs_keystore"]
  cite  = "hpcs/resource_ibm_hpcs_keystore.go"

  instance "ibm_instance_id" { needs = "instance-guid" }
  ring "ibm_key_ring" { needs = "ring-name" }

  endpoint = "ibm_api_endpoint"
}

# Access policies for people and programs. IAM names a target in them as it does in an authorization.

consumer {
  types = ["ibm_iam_access_group_policy", "ibm_iam_service_policy", "ibm_iam_user_policy", "ibm_iam_trusted_profile_policy"]
  cite  = "iampolicy/resource_ibm_iam_access_group_policy.go; key-protect/manage-access.md"
  in    = ["resources"]

  instance "resource_instance_id" {
    needs   = "instance-guid"
    none    = "*"
    only_if = { "./service" = "kms|hs-crypto" }
    effect  = "the policy is rejected, or grants nothing"
  }
  key "resource" {
    needs   = "key-id"
    none    = "*"
    only_if = { "./service" = "kms|hs-crypto", "./resource_type" = "key" }
    effect  = "the policy is rejected, or grants nothing"
  }

  form_only = true
}

consumer {
  types = ["ibm_iam_access_group_policy", "ibm_iam_service_policy", "ibm_iam_user_policy", "ibm_iam_trusted_profile_policy"]
  cite  = "iampolicy/resource_ibm_iam_access_group_policy.go; key-protect/manage-access.md"
  in    = ["resources.attributes"]

  ring "keyRing" {
    needs   = "ring-name"
    only_if = { "resources.service" = "kms|hs-crypto" }
    effect  = "the policy is rejected, or grants nothing"
  }

  form_only = true
}

# An operator may make any other text right.
consumer {
  types = ["ibm_iam_access_group_policy", "ibm_iam_service_policy", "ibm_iam_user_policy", "ibm_iam_trusted_profile_policy"]
  cite  = "iampolicy/resource_ibm_iam_access_group_policy.go; key-protect/manage-access.md"
  in    = ["resource_attributes"]

  instance "value" {
    needs     = "instance-guid"
    tolerates = ["alias", "other"]
    only_if   = { "./name" = "serviceinstance", "resource_attributes.value" = "kms|hs-crypto" }
    effect    = "the policy is rejected, or grants nothing"
  }
  key "value" {
    needs     = "key-id"
    tolerates = ["alias", "other"]
    only_if   = { "./name" = "resource", "resource_attributes.value" = "kms|hs-crypto" }
    effect    = "the policy is rejected, or grants nothing"
  }

  form_only = true
}

# Service parameters. The provider forwards them unread, so their names come from
# IBM's examples and modules, and mean different things to different services.

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "examples/ibm-event-streams/README.md; EventStreams/managing_encryption.md"
  services = "messagehub"
  in       = ["parameters", "parameters_json"]

  key "kms_key_crn" { needs = "key-crn" }

  encrypts = true
  region   = { location = "region" }

  stores "messages" {
    only_if = { plan = "enterprise*" }
  }

  authorization "own service" { instance = "self" }

  ignores "only an enterprise plan of Event Streams takes a key" {
    unless = { plan = "enterprise*" }
    advice = "use an enterprise plan, or leave out the key"
  }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "terraform-ibm-event-streams, commit dd5de04"
  services = "messagehub"
  in       = ["parameters", "parameters_json"]

  key "key_protect_key" { needs = "anything" }

  ignores "Event Streams does not read a parameter called key_protect_key" {
    advice = "call the parameter kms_key_crn"
  }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "terraform-ibm-secrets-manager, main.tf; secrets-manager/framework/data-security.md"
  services = "secrets-manager"
  in       = ["parameters", "parameters_json"]

  # IBM's module passes a GUID. Whether a CRN works is not documented.
  instance "kms_instance" {
    needs     = "instance-guid"
    tolerates = ["instance-crn"]
  }
  key "kms_key" { needs = "key-crn" }

  encrypts = true
  region   = { location = "region" }

  stores "secrets" {}

  authorization "own service" { instance = "self" }
}

consumer {
  types    = ["ibm_resource_instance", "ibm_cloudant"]
  cite     = "Cloudant/tutorials/create_dedicated_hardware_plan.md, offerings/bluemix2.md"
  services = "cloudantnosqldb"
  in       = ["parameters", "parameters_json"]

  instance "kms_instance_crn" { needs = "instance-crn" }
  key "kms_key_crn" { needs = "key-crn" }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    only_if = { plan = "dedicated-hardware" }
  }

  authorization "cloudantnosqldb" {}

  ignores "only the dedicated-hardware plan of Cloudant takes a key" {
    unless = { plan = "dedicated-hardware" }
    advice = "give the key to a dedicated-hardware instance and create this one on it, or leave out the key"
  }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "terraform-ibm-appid, main.tf"
  services = "appid"
  in       = ["parameters", "parameters_json"]

  key "tek_id" { needs = "key-crn" }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    only_if = { plan = "graduated-tier" }
  }

  authorization "own service" { instance = "self" }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "terraform-ibm-appid, main.tf"
  services = "appid"
  in       = ["parameters.kms_info", "parameters_json.kms_info"]

  instance "id" { needs = "instance-guid" }

  endpoint = "url"
}

# In JSON, kms_key is documented as an object, so parameters_json is left unchecked.
consumer {
  types    = ["ibm_resource_instance"]
  cite     = "ContinuousDelivery/cd_create.md, cd_data_security.md"
  services = "continuous-delivery"
  in       = ["parameters"]

  instance "kms_instance" {
    needs  = "instance-guid"
    doubts = ["instance-crn"]
  }
  key "kms_key" { needs = "key-id" }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    only_if = { plan = "professional" }
  }

  ignores "only the professional plan of Continuous Delivery takes a key" {
    unless = { plan = "professional" }
    advice = "use the professional plan, or leave out the key"
  }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "website/docs/r/resource_instance.html.markdown"
  services = "hyperp-dbaas-mongodb"
  in       = ["parameters", "parameters_json"]

  instance "kms_instance" { needs = "instance-crn" }
  key "kms_key" { needs = "key-id" }

  encrypts = true
  region   = { location = "region" }

  stores "data" {}
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "inferred from what database/resource_ibm_database_gen2.go sends"
  services = "databases-for-*|messages-for-rabbitmq"
  in       = ["parameters_json.dataservices.encryption"]

  key "disk" {
    needs   = "key-crn"
    only_if = { plan = "*-gen2|*-gen2-*" }
  }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    only_if = { plan = "*-gen2|*-gen2-*" }
  }

  authorization "own service" { instance = "self" }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "inferred from what database/resource_ibm_database.go sends; cloud-databases/howto-manage-backups.md"
  services = "databases-for-*|messages-for-rabbitmq"
  in       = ["parameters", "parameters_json"]

  instance "disk_encryption_instance_crn" {
    needs     = "instance-crn"
    tolerates = ["instance-guid"]
    none      = "none"
  }
  key "disk_encryption_key_crn" {
    needs = "key-crn"
    also  = ["key_protect_key"]
    none  = "none"
  }

  encrypts = true
  region   = { location = "region" }

  stores "data" {
    unless = { plan = "*-gen2|*-gen2-*" }
  }

  authorization "own service" { instance = "self" }
}

consumer {
  types    = ["ibm_resource_instance"]
  cite     = "inferred from what database/resource_ibm_database.go sends"
  services = "databases-for-*|messages-for-rabbitmq"
  in       = ["parameters", "parameters_json"]

  key "backup_encryption_key_crn" { needs = "key-crn" }

  encrypts = true

  stores "backups" {
    unless = { plan = "*-gen2|*-gen2-*" }
  }

  authorization "own service" {
    instance  = "self"
    delegator = "warning"
  }
}

# A KMS value under any other name in these maps is listed as unchecked, or is a finding if it is
# a key and the service gets no other.
open_map {
  types = ["ibm_resource_instance", "ibm_cloudant", "ibm_db2"]
  in    = ["parameters", "parameters_json"]
}

# The KMS resources themselves. Since provider v1.33.0, ibm_kms_* cut the GUID out of any CRN.

consumer {
  types = ["ibm_kms_key", "ibm_kms_key_with_policy_overrides"]
  cite  = "kms/resource_ibm_kms_key.go"

  instance "instance_id" {
    needs     = "instance-guid"
    tolerates = ["instance-crn", "key-crn", "alias-composite", "ring-composite"]
    required  = true
  }
  ring "key_ring_id" { needs = "ring-name" }
}

consumer {
  types = ["ibm_kms_key_alias"]
  cite  = "kms/resource_ibm_kms_key_alias.go"

  instance "instance_id" {
    needs     = "instance-guid"
    tolerates = ["instance-crn", "key-crn", "alias-composite", "ring-composite"]
    required  = true
  }
  key "key_id" {
    needs     = "key-id"
    also      = ["existing_alias"]
    tolerates = ["alias"]
  }
}

consumer {
  types = ["ibm_kms_key_policies", "data.ibm_kms_key", "data.ibm_kms_keys", "data.ibm_kms_key_policies"]
  cite  = "kms/resource_ibm_kms_key_policies.go, kms/data_source_ibm_kms_key.go"

  instance "instance_id" {
    needs     = "instance-guid"
    tolerates = ["instance-crn", "key-crn", "alias-composite", "ring-composite"]
    required  = true
  }
  key "key_id" {
    needs     = "key-id"
    tolerates = ["alias"]
  }
}

consumer {
  types = [
    "ibm_kms_key_rings", "ibm_kms_instance_policies", "ibm_kms_kmip_adapter", "ibm_kms_kmip_client_cert",
    "data.ibm_kms_key_rings", "data.ibm_kms_instance_policies", "data.ibm_kms_kmip_adapter", "data.ibm_kms_kmip_adapters",
    "data.ibm_kms_kmip_client_cert", "data.ibm_kms_kmip_client_certs", "data.ibm_kms_kmip_object", "data.ibm_kms_kmip_objects",
  ]
  cite = "kms/resource_ibm_kms_key_rings.go, kms/resource_ibm_kms_instance_policies.go, kms/resource_ibm_kms_kmip_adapter.go"

  instance "instance_id" {
    needs     = "instance-guid"
    tolerates = ["instance-crn", "key-crn", "alias-composite", "ring-composite"]
    required  = true
  }
}

consumer {
  types = ["ibm_kms_kmip_adapter"]
  cite  = "kms/resource_ibm_kms_kmip_adapter.go"
  in    = ["profile_data"]

  key "crk_id" { needs = "key-id" }

  encrypts = true
}

consumer {
  types = ["ibm_kp_key", "data.ibm_kp_key"]
  cite  = "kms/resource_ibm_kp_key.go, kms/data_source_ibm_kp_key.go"

  instance "key_protect_id" {
    needs    = "instance-guid"
    required = true
    effect   = "Key Protect answers 400: unlike ibm_kms_key, ibm_kp_key sends the value unchanged"
  }

  provider_endpoint = true
}

consumer {
  types = ["ibm_kms_cryptounits"]
  cite  = "kms/resource_ibm_kms_cryptounits.go"

  instance "instance_id" {
    needs       = "instance-guid"
    unused_with = "url"
    effect      = "apply fails: the value becomes part of a host name"
  }
}

# For the descriptions in modules/: an input that needs a form, but has no consumer there.

consumer {
  types = ["kmscheck_input"]
  cite  = "internal"

  instance "instance_crn" { needs = "instance-crn" }
}

consumer {
  types = ["kmscheck_input"]
  cite  = "internal"

  instance "instance_guid" { needs = "instance-guid" }
  key "key_crn" { needs = "key-crn" }
}

# For the same: a key that wraps data, through a resource that the catalog does not know.

consumer {
  types = ["kmscheck_encryption"]
  cite  = "internal"

  key "key_crn" { needs = "key-crn" }

  encrypts = true
}
