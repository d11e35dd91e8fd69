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
    })), [])
  })
  default = {}
}

# These choose a key by its name.
variable "cos" {
  type    = list(object({ buckets = optional(list(object({ kms_key = optional(string) })), []) }))
  default = []
}

variable "vsi" {
  type    = list(object({ boot_volume_encryption_key_name = optional(string) }))
  default = []
}

variable "clusters" {
  type    = list(object({ kms_config = optional(object({ crk_name = optional(string) }), {}) }))
  default = []
}

locals {
  kms    = var.key_management
  exists = local.kms.use_hs_crypto || local.kms.use_data

  guid = local.exists ? data.ibm_resource_instance.kms[0].guid : local.kms.name == null ? null : ibm_resource_instance.kms[0].guid
  crn  = local.exists ? data.ibm_resource_instance.kms[0].crn : local.kms.name == null ? null : ibm_resource_instance.kms[0].crn

  new_keys      = { for key in local.kms.keys : key.name => key if key.existing_key_crn == null }
  existing_keys = { for key in local.kms.keys : key.name => { name = key.name, crn = key.existing_key_crn } if key.existing_key_crn != null }

  chosen = flatten([
    [for instance in var.cos : instance.buckets[*].kms_key],
    var.vsi[*].boot_volume_encryption_key_name,
    [for cluster in var.clusters : cluster.kms_config.crk_name],
  ])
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
}

# The buckets, servers, clusters and their policies are left out: each takes what it needs from the key's CRN.
resource "kmscheck_input" "existing_key" {
  for_each = { for name, key in local.existing_keys : name => key if contains(local.chosen, name) }
  key_crn  = each.value.crn
}

output "key_management_guid" { value = local.guid }
output "key_management_crn" { value = local.crn }

output "key_map" {
  value = merge(
    { for name, key in ibm_kms_key.key : name => { name = name, crn = key.crn, id = key.id, key_id = key.key_id } },
    local.existing_keys,
  )
}
