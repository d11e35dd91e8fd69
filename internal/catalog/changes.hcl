# What the provider does when the key of an existing resource changes. Citations are files of
# terraform-provider-ibm v2.5.0, under ibm/service/. Type Change in change.go explains the fields.
#
# In the provider's schema, ForceNew replaces, Computed keeps the value of an argument that is
# left out, and ApplyOnce ignores.

# Clusters

change {
  types     = ["ibm_container_vpc_cluster", "ibm_container_cluster"]
  cite      = "kubernetes/resource_ibm_container_vpc_cluster.go:758, kubernetes/resource_ibm_container_cluster.go:1020; openshift/encryption.md"
  arguments = ["kms_config"]
  provider  = "updates"
  removal   = "forwards"
}

change {
  types     = ["ibm_container_vpc_cluster"]
  cite      = "kubernetes/resource_ibm_container_vpc_cluster.go:341; openshift/encryption-vpc-worker-disks.md"
  arguments = ["crk", "kms_instance_id"]
  provider  = "ignores"
  advice    = "create a new worker pool with the key and move the workload there"

  replaced_by         = { name = "", vpc_id = "", resource_group_id = "", service_subnet = "", pod_subnet = "", network_plugin = "" }
  registers_elsewhere = "is"
}

change {
  types     = ["ibm_container_vpc_worker_pool"]
  cite      = "kubernetes/resource_ibm_container_vpc_worker_pool.go:185; openshift/encryption-vpc-worker-disks.md"
  arguments = ["crk", "kms_instance_id"]
  provider  = "ignores"
  advice    = "create a new worker pool with the key and move the workload there"

  replaced_by         = { cluster = "", worker_pool_name = "", flavor = "", vpc_id = "", resource_group_id = "", secondary_storage = "", host_pool_id = "" }
  registers_elsewhere = "is"
}

# Object storage

change {
  types     = ["ibm_cos_bucket"]
  cite      = "cos/resource_ibm_cos_bucket.go:101, 453"
  arguments = ["kms_key_crn", "key_protect"]
  provider  = "replaces"
  removal   = "keeps"
  deletes   = "the bucket, which the provider by default empties first"
  advice    = "create a second bucket with the key that you want, and copy the objects"

  registered_as = ["bucket_name"]
}

change {
  types     = ["ibm_cos_backup_vault"]
  cite      = "cos/resource_ibm_cos_backup_vault.go:62"
  arguments = ["kms_key_crn"]
  provider  = "replaces"
  deletes   = "the vault that holds the backups"
  advice    = "create a second vault with the key that you want, and keep this one until its backups have expired"

  registered_as = ["backup_vault_crn"]
}

# Databases

change {
  types     = ["ibm_database"]
  cite      = "database/resource_ibm_database.go:327"
  arguments = ["key_protect_key", "key_protect_instance", "backup_encryption_key_crn"]
  provider  = "replaces"
  deletes   = "the database and its data"
  advice    = "restore a backup into a second database with the key that you want"

  registered_as = ["guid"]
}

change {
  types     = ["ibm_db2"]
  cite      = "db2/resource_ibm_db2_instance.go:65, 1505"
  arguments = ["disk_encryption_key_crn", "disk_encryption_instance_crn"]
  provider  = "ignores"
  advice    = "create a second instance with the key, and move the data"

  replaced_by   = { service = "", location = "", resource_group_id = "" }
  registered_as = ["guid"]
}

# VPC

change {
  types     = ["ibm_is_volume"]
  cite      = "vpc/resource_ibm_is_volume.go:121"
  arguments = ["encryption_key"]
  provider  = "replaces"
  deletes   = "the volume and its data"
  advice    = "create a second volume with the key that you want, and copy the data or restore a snapshot"
}

change {
  types     = ["ibm_is_instance_volume_attachment"]
  cite      = "vpc/resource_ibm_is_instance_volume_attachment.go:98, 158"
  arguments = ["encryption_key"]
  provider  = "replaces"
  removal   = "keeps"
  inherits  = true
  deletes   = "the attachment, and by default its volume with the data"
  advice    = "attach a second volume with the key that you want, and copy the data"

  registered_as = ["volume"]
}

change {
  types     = ["ibm_is_image"]
  cite      = "vpc/resource_ibm_is_image.go:139"
  arguments = ["encryption_key"]
  provider  = "replaces"
  deletes   = "the image"
  advice    = "create a second image with the key that you want"
}

change {
  types     = ["ibm_is_share"]
  cite      = "vpc/resource_ibm_is_share.go:105"
  arguments = ["encryption_key"]
  provider  = "replaces"
  removal   = "keeps"
  inherits  = true
  deletes   = "the share and its files"
  advice    = "create a second share with the key that you want, and copy the files"
}

change {
  types     = ["ibm_is_instance"]
  cite      = "vpc/resource_ibm_is_instance.go:1761"
  arguments = ["boot_volume"]
  provider  = "ignores"
  removal   = "keeps"
  inherits  = true
  advice    = "create a second server with the key, from a snapshot of the boot volume"

  replaced_by   = { vpc = "", zone = "", image = "", user_data = "", instance_template = "", placement_group = "", resource_group = "" }
  registered_as = ["boot_volume.volume_id"]
}

change {
  types     = ["ibm_is_instance"]
  cite      = "vpc/resource_ibm_is_instance.go:897, 9103, 9470"
  arguments = ["volume_prototypes"]
  provider  = "ignores"
  removal   = "keeps"
  inherits  = true
  advice    = "add a second volume with the key, and copy the data"

  replaced_by   = { vpc = "", zone = "", image = "", user_data = "", instance_template = "", placement_group = "", resource_group = "" }
  unrecorded    = true
  matched_by    = "name"
  registered_as = ["volume_prototypes.volume_id"]
}

change {
  types     = ["ibm_is_instance_template"]
  cite      = "vpc/resource_ibm_is_instance_template.go:1247"
  arguments = ["boot_volume"]
  provider  = "ignores"
  removal   = "keeps"
  advice    = "create a second template with the key"

  replaced_by = { vpc = "", zone = "", profile = "", image = "", user_data = "", placement_group = "", resource_group = "" }
}

# A template holds no data.
change {
  types     = ["ibm_is_instance_template"]
  cite      = "vpc/resource_ibm_is_instance_template.go:470"
  arguments = ["volume_attachments"]
  provider  = "replaces"
}

change {
  types     = ["ibm_is_snapshot"]
  cite      = "vpc/resource_ibm_is_snapshot.go:345, 1011"
  arguments = ["encryption_key"]
  provider  = "ignores"
  removal   = "keeps"
  inherits  = true
  advice    = "make a second copy of the snapshot with the key"

  replaced_by = { source_snapshot_crn = "", source_volume = "", resource_group = "" }
}

change {
  types     = ["ibm_is_backup_policy_plan"]
  cite      = "vpc/resource_ibm_is_backup_policy_plan.go:146, 553"
  arguments = ["remote_region_policy"]
  provider  = "updates"
  removal   = "keeps"
  inherits  = true

  matched_by = "region"
}

# Integrations

change {
  types     = ["ibm_en_integration"]
  cite      = "eventnotification/resource_ibm_en_integration.go:186"
  arguments = ["metadata"]
  provider  = "updates"

  registered_as = ["instance_guid"]
}

change {
  types     = ["ibm_app_config_integration_kms"]
  cite      = "appconfiguration/resource_ibm_app_config_integration_kms.go:107"
  arguments = ["root_key_id", "kms_instance_crn"]
  provider  = "refuses"
  advice    = "create a second instance of App Configuration with the key"

  registered_as = ["guid"]
}

change {
  types     = ["ibm_resource_instance", "ibm_cloudant"]
  cite      = "resourcecontroller/resource_ibm_resource_instance.go:725"
  arguments = ["parameters", "parameters_json"]
  provider  = "forwards"

  registered_as = ["guid"]
}

change {
  types     = ["ibm_kms_kmip_adapter"]
  cite      = "kms/resource_ibm_kms_kmip_adapter.go:51"
  arguments = ["profile_data"]
  provider  = "replaces"
  deletes   = "the adapter and every KMIP object in it"
  advice    = "create a second adapter with the key that you want, and have its clients encrypt their data anew"

  registered_as = ["adapter_id"]
}
