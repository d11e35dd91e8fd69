variable "resource_group_id" { default = null }
variable "boot_volume_encryption_key" { default = null }

variable "use_boot_volume_key_as_default" {
  type    = bool
  default = false
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "block_storage_volumes" {
  type = list(object({
    name           = optional(string)
    encryption_key = optional(string)
    snapshot_crn   = optional(string)
    snapshot_id    = optional(string)
  }))
  default = []
}

# Both are required. These defaults keep one server to check when a call leaves them out.
variable "subnets" { default = [{ name = "subnet", zone = null }] }
variable "vsi_per_subnet" { default = 1 }

# Older versions.
variable "existing_kms_instance_guid" { default = null }

locals {
  authorize = local.since.makes_policy && (var.kms_encryption_enabled || !local.since.policy_needs_switch) && !var.skip_iam_authorization_policy

  volumes_take_boot_key = local.since.volumes_have_own_keys ? var.use_boot_volume_key_as_default : var.kms_encryption_enabled
  volumes_take_own_key  = var.kms_encryption_enabled || !local.since.volumes_have_own_keys

  servers = flatten([
    for subnet in var.subnets : [for n in range(var.vsi_per_subnet) : { name = "${subnet.name}-${n}", zone = subnet.zone }]
  ])
  volumes = flatten([
    for server in local.servers : [
      for volume in var.block_storage_volumes : { name = "${server.name}-${volume.name}", zone = server.zone, given = volume }
    ]
  ])
}

# Neither the servers nor the volumes wait for it.
module "block_storage_policy" {
  source = "kmscheck::policy"
  count  = local.authorize ? 1 : 0

  source_service = "server-protect"
  source_group   = local.since.group_scoped_policy && !local.since.group_scope_removed ? var.resource_group_id : null
  crn            = var.boot_volume_encryption_key
  service        = local.since.key_protect_policy ? null : "hs-crypto"
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = local.since.key_scoped_policy
}

resource "ibm_is_instance" "vsi" {
  for_each = { for server in local.servers : server.name => server }

  zone           = each.value.zone
  resource_group = var.resource_group_id

  boot_volume {
    encryption = var.boot_volume_encryption_key
  }
}

resource "ibm_is_volume" "volume" {
  for_each = { for volume in local.volumes : volume.name => volume }

  zone           = each.value.zone
  resource_group = var.resource_group_id
  encryption_key = (
    each.value.given.snapshot_crn != null || each.value.given.snapshot_id != null ? null :
    local.volumes_take_boot_key ? var.boot_volume_encryption_key :
    local.volumes_take_own_key ? each.value.given.encryption_key : null
  )
}
