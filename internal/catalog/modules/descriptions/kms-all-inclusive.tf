variable "region" { default = null }
variable "key_protect_instance_name" { default = null }
variable "key_protect_plan" { default = "tiered-pricing" }
variable "key_protect_allowed_network" { default = "public-and-private" }
variable "existing_kms_instance_crn" { default = null }
variable "key_ring_endpoint_type" { default = "public" }
variable "key_endpoint_type" { default = "public" }
variable "rotation_enabled" { default = true }
variable "rotation_interval_month" { default = 1 }
variable "dual_auth_delete_enabled" { default = false }

variable "create_key_protect_instance" {
  type    = bool
  default = true
}

variable "keys" {
  type = list(object({
    key_ring_name     = optional(string)
    existing_key_ring = optional(bool, false)
    keys = optional(list(object({
      key_name                 = optional(string)
      standard_key             = optional(bool, false)
      rotation_interval_month  = optional(number, 1)
      dual_auth_delete_enabled = optional(bool, false)
      force_delete             = optional(bool, false)
      kmip                     = optional(list(object({ name = optional(string) })), [])
    })), [])
  }))
  default = []
}

# From 4.5 to 4.14.
variable "existing_kms_instance_guid" { default = null }

# Before 4.5. The maps go from a ring's name to the names of its keys.
variable "existing_key_protect_instance_guid" { default = null }
variable "key_protect_endpoint_type" { default = null }
variable "key_map" { default = {} }
variable "existing_key_map" { default = {} }
variable "force_delete" { default = true }

module "key_protect" {
  source  = "terraform-ibm-modules/key-protect/ibm"
  version = local.since.restricts_network ? "> 2.5.0" : "<= 2.5.0"
  count   = var.create_key_protect_instance ? 1 : 0

  key_protect_name  = var.key_protect_instance_name
  region            = var.region
  plan              = var.key_protect_plan
  allowed_network   = var.key_protect_allowed_network
  service_endpoints = !local.since.restricts_network || var.key_protect_endpoint_type == "private-only" ? var.key_protect_endpoint_type : null

  # Each key has a rotation policy of its own, so that of the instance is for keys made outside the module.
  rotation_enabled         = var.rotation_enabled
  rotation_interval_month  = var.rotation_interval_month
  dual_auth_delete_enabled = var.dual_auth_delete_enabled
}

# Only the instance's segments are read, so the CRN of one of its keys works too.
resource "kmscheck_input" "existing_kms_instance" {
  count        = var.create_key_protect_instance || module.existing_crn.resource_type == "key" ? 0 : 1
  instance_crn = var.existing_kms_instance_crn
}

module "existing_crn" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_kms_instance_crn
}

data "ibm_resource_instance" "existing_kms_instance" {
  count      = var.create_key_protect_instance ? 0 : 1
  identifier = local.given_guid
}

locals {
  given_guid = (
    module.existing_crn.service_instance != null ? module.existing_crn.service_instance :
    var.existing_key_protect_instance_guid != null ? var.existing_key_protect_instance_guid :
    var.existing_kms_instance_guid
  )

  # Version 1 takes no identifier: it finds the instance by name.
  guid = (
    var.create_key_protect_instance ? module.key_protect[0].key_protect_guid :
    local.given_guid != null ? local.given_guid :
    data.ibm_resource_instance.existing_kms_instance[0].guid
  )

  new_rings = flatten([
    [for ring in var.keys : ring.key_ring_name if !ring.existing_key_ring],
    [for ring, names in var.key_map : ring],
  ])

  keys = flatten([
    [for ring in var.keys : [
      for key in ring.keys :
      { ring = ring.key_ring_name, ring_exists = ring.existing_key_ring, name = key.key_name, standard = key.standard_key, given = key }
    ]],
    [for ring, names in var.key_map : [
      for name in names : { ring = ring, ring_exists = false, name = name, standard = false, given = { force_delete = var.force_delete } }
    ]],
    [for ring, names in var.existing_key_map : [
      for name in names : { ring = ring, ring_exists = true, name = name, standard = false, given = { force_delete = true } }
    ]],
  ])
}

module "kms_key_rings" {
  source   = "terraform-ibm-modules/kms-key-ring/ibm"
  for_each = { for ring in local.new_rings : ring => ring }

  instance_id   = local.guid
  key_ring_id   = each.value
  endpoint_type = var.key_ring_endpoint_type
}

module "kms_keys" {
  source     = "terraform-ibm-modules/kms-key/ibm"
  for_each   = { for key in local.keys : "${key.ring}.${key.name}" => key if !key.ring_exists }
  depends_on = [module.kms_key_rings]

  kms_instance_id = local.guid
  kms_key_ring_id = each.value.ring
  key_name        = each.value.name
  standard_key    = each.value.standard
  endpoint_type   = var.key_endpoint_type

  force_delete             = each.value.given.force_delete
  rotation_interval_month  = lookup(each.value.given, "rotation_interval_month", 1)
  dual_auth_delete_enabled = lookup(each.value.given, "dual_auth_delete_enabled", false)
  kmip                     = lookup(each.value.given, "kmip", [])
}

module "existing_key_ring_keys" {
  source   = "terraform-ibm-modules/kms-key/ibm"
  for_each = { for key in local.keys : "existing-key-ring.${key.name}" => key if key.ring_exists }

  kms_instance_id = local.guid
  kms_key_ring_id = each.value.ring
  key_name        = each.value.name
  standard_key    = each.value.standard
  endpoint_type   = var.key_endpoint_type

  force_delete             = each.value.given.force_delete
  rotation_interval_month  = lookup(each.value.given, "rotation_interval_month", 1)
  dual_auth_delete_enabled = lookup(each.value.given, "dual_auth_delete_enabled", false)
  kmip                     = lookup(each.value.given, "kmip", [])
}

output "kms_guid" { value = local.guid }
output "keys" { value = merge(module.kms_keys, module.existing_key_ring_keys) }
output "key_rings" { value = module.kms_key_rings }
output "key_protect_crn" { value = var.create_key_protect_instance ? module.key_protect[0].key_protect_crn : null }
output "key_protect_id" { value = var.create_key_protect_instance ? module.key_protect[0].key_protect_id : null }
output "kms_account_id" { value = var.create_key_protect_instance ? module.key_protect[0].key_protect_account_id : module.existing_crn.account_id }

locals {
  public_endpoint  = var.create_key_protect_instance ? module.key_protect[0].kp_public_endpoint : data.ibm_resource_instance.existing_kms_instance[0].extensions["endpoints.public"]
  private_endpoint = var.create_key_protect_instance ? module.key_protect[0].kp_private_endpoint : data.ibm_resource_instance.existing_kms_instance[0].extensions["endpoints.private"]
}

output "kms_public_endpoint" { value = local.public_endpoint }
output "kms_private_endpoint" { value = local.private_endpoint }

# The names in older versions.
output "key_protect_guid" { value = local.guid }
output "existing_key_ring_keys" { value = module.existing_key_ring_keys }
output "kp_public_endpoint" { value = local.public_endpoint }
output "kp_private_endpoint" { value = local.private_endpoint }
