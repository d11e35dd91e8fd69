variable "region" { default = null }

variable "key_management" {
  type = object({
    name              = optional(string)
    use_data          = optional(bool, false)
    use_hs_crypto     = optional(bool, false)
    service_endpoints = optional(string)
    keys = optional(list(object({
      name             = optional(string)
      root_key         = optional(bool, true)
      existing_key_crn = optional(string)
      payload          = optional(string)
      force_delete     = optional(bool, true)
      policies = optional(object({
        rotation         = optional(object({ interval_month = optional(number) }))
        dual_auth_delete = optional(object({ enabled = optional(bool) }))
      }), {})
    })), [])
  })
  default = {}
}

# These choose keys by name.
variable "cos" {
  type = list(object({
    name                     = optional(string)
    use_data                 = optional(bool, false)
    skip_kms_s2s_auth_policy = optional(bool, false)
    buckets = optional(list(object({
      name                  = optional(string, "bucket")
      kms_key               = optional(string)
      region_location       = optional(string)
      cross_region_location = optional(string)
      single_site_location  = optional(string)
    })), [])
  }))
  default = []
}

variable "vsi" {
  type = list(object({
    boot_volume_encryption_key_name = optional(string)
    block_storage_volumes           = optional(list(object({ encryption_key = optional(string) })), [])
  }))
  default = []
}

variable "clusters" {
  type = list(object({
    boot_volume_crk_name = optional(string)
    kms_config           = optional(object({ crk_name = optional(string) }), {})
  }))
  default = []
}

variable "skip_all_s2s_auth_policies" {
  type    = bool
  default = false
}

variable "skip_kms_block_storage_s2s_auth_policy" {
  type    = bool
  default = false
}

variable "skip_kms_kube_s2s_auth_policy" {
  type    = bool
  default = false
}

# The input of older versions.
variable "add_kms_block_storage_s2s" {
  type    = bool
  default = true
}

locals {
  kms    = var.key_management
  exists = local.kms.use_hs_crypto || local.kms.use_data

  guid = local.exists ? data.ibm_resource_instance.kms[0].guid : local.kms.name == null ? null : ibm_resource_instance.kms[0].guid
  crn  = local.exists ? data.ibm_resource_instance.kms[0].crn : local.kms.name == null ? null : ibm_resource_instance.kms[0].crn

  new_keys      = { for key in local.kms.keys : key.name => key if key.existing_key_crn == null }
  existing_keys = { for key in local.kms.keys : key.name => { name = key.name, crn = key.existing_key_crn } if key.existing_key_crn != null }
}

resource "ibm_resource_instance" "kms" {
  count      = !local.exists && local.kms.name != null ? 1 : 0
  name       = local.kms.name
  service    = "kms"
  plan       = "tiered-pricing"
  location   = var.region
  parameters = { allowed_network = local.kms.service_endpoints == "private" ? "private-only" : "public-and-private" }
}

data "ibm_resource_instance" "kms" {
  count   = local.exists ? 1 : 0
  name    = local.kms.name
  service = local.kms.use_hs_crypto ? "hs-crypto" : null
}

resource "ibm_kms_key" "key" {
  for_each     = local.new_keys
  instance_id  = local.guid
  key_name     = each.key
  standard_key = !each.value.root_key
  payload      = each.value.payload
  force_delete = each.value.force_delete
}

resource "kmscheck_key_policies" "key" {
  for_each = local.new_keys
  key_id   = ibm_kms_key.key[each.key].key_id

  dynamic "rotation" {
    for_each = each.value.policies.rotation[*]
    content { interval_month = rotation.value.interval_month }
  }
  dynamic "dual_auth_delete" {
    for_each = each.value.policies.dual_auth_delete[*]
    content { enabled = dual_auth_delete.value.enabled }
  }
}

resource "kmscheck_keyed_only" "this" {}

locals {
  zone     = var.region == null ? null : "${var.region}-1"
  key_crns = merge({ for name, key in ibm_kms_key.key : name => key.crn }, { for name, key in local.existing_keys : name => key.crn })

  buckets = {
    for bucket in flatten([for index, instance in var.cos : [for given in instance.buckets : { instance = index, given = given }]]) :
    bucket.given.name => bucket if bucket.given.kms_key != null
  }
  disk_keys    = toset(compact(flatten([for server in var.vsi : [server.boot_volume_encryption_key_name, server.block_storage_volumes[*].encryption_key]])))
  cluster_keys = toset(compact(flatten([for cluster in var.clusters : [cluster.boot_volume_crk_name, cluster.kms_config.crk_name]])))
}

resource "ibm_resource_instance" "cos" {
  for_each = { for index, instance in var.cos : index => instance if !instance.use_data }
  service  = "cloud-object-storage"
  location = "global"
}

data "ibm_resource_instance" "cos" {
  for_each = { for index, instance in var.cos : index => instance if instance.use_data }
  name     = each.value.name
  service  = "cloud-object-storage"
}

locals {
  cos = merge(ibm_resource_instance.cos, data.ibm_resource_instance.cos)

  # Each source gets a policy for each key that it uses or, in older versions, one for the whole instance.
  sources = merge(
    {
      for index, instance in var.cos : "cos-${index}" => {
        service = "cloud-object-storage", cos = index, keys = toset(compact(instance.buckets[*].kms_key))
      } if !instance.skip_kms_s2s_auth_policy
    },
    var.skip_kms_block_storage_s2s_auth_policy || !var.add_kms_block_storage_s2s ? {} : {
      block-storage = { service = "server-protect", cos = null, keys = local.disk_keys }
    },
    var.skip_kms_kube_s2s_auth_policy || !local.since.cluster_policy || length(var.clusters) == 0 ? {} : {
      clusters = { service = "containers-kubernetes", cos = null, keys = local.cluster_keys }
    },
  )
  policies = flatten([
    for name, source in local.sources : [
      for key in local.since.key_scoped_policies ? source.keys : toset([""]) :
      { name = "${name}-${key}", service = source.service, cos = source.cos, key = key }
    ] if local.kms.name != null && !var.skip_all_s2s_auth_policies
  ])
}

# The policies are for the instance in key_management, even where an existing key is in another.
module "policy" {
  source   = "kmscheck::policy"
  for_each = { for policy in local.policies : policy.name => policy if local.since.awaits_policies }

  source_service  = each.value.service
  source_instance = each.value.cos == null ? null : local.cos[each.value.cos].guid
  crn             = lookup(local.key_crns, each.value.key, null)
  service         = local.kms.use_hs_crypto ? "hs-crypto" : "kms"
  instance_guid   = local.guid
  scope_to_key    = local.since.key_scoped_policies
}

module "unawaited_policy" {
  source   = "kmscheck::policy"
  for_each = local.since.awaits_policies ? {} : { for policy in local.policies : policy.name => policy }

  source_service  = each.value.service
  source_instance = each.value.cos == null ? null : local.cos[each.value.cos].guid
  service         = local.kms.use_hs_crypto ? "hs-crypto" : "kms"
  instance_guid   = local.guid
  scope_to_key    = false
}

resource "ibm_cos_bucket" "buckets" {
  for_each   = local.buckets
  depends_on = [module.policy]

  resource_instance_id  = local.cos[each.value.instance].id
  region_location       = each.value.given.cross_region_location == null && each.value.given.single_site_location == null ? coalesce(each.value.given.region_location, var.region) : null
  cross_region_location = each.value.given.cross_region_location
  single_site_location  = each.value.given.single_site_location
  key_protect           = local.key_crns[each.value.given.kms_key]
}

# One volume stands for all the disks that use a key.
resource "ibm_is_volume" "disks" {
  for_each       = local.disk_keys
  zone           = local.zone
  encryption_key = local.key_crns[each.key]
}

# One cluster stands for all that use a key. It takes the IDs from the key's CRN.
resource "ibm_container_vpc_cluster" "clusters" {
  for_each   = local.cluster_keys
  depends_on = [module.policy]

  zones {
    name = local.zone
  }

  kms_config {
    instance_id = module.cluster_key[each.key].service_instance
    crk_id      = module.cluster_key[each.key].resource
  }
}

module "cluster_key" {
  source   = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  for_each = local.cluster_keys
  crn      = local.key_crns[each.key]
}

resource "kmscheck_encryption" "cluster_key" {
  for_each = local.cluster_keys
  key_crn  = local.key_crns[each.key]
}

output "key_management_guid" { value = local.guid }
output "key_management_crn" { value = local.crn }

output "key_map" {
  value = merge(
    { for name, key in ibm_kms_key.key : name => { name = name, crn = key.crn, id = key.id, key_id = key.key_id } },
    local.existing_keys,
  )
}
