variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "plan" { default = "standard" }
variable "kms_key_crn" { default = null }
variable "backup_encryption_key_crn" { default = null }

variable "use_default_backup_encryption_key" {
  type    = bool
  default = false
}

variable "use_same_kms_key_for_backups" {
  type    = bool
  default = true
}

# Before there is a switch for encryption, the policy is skipped unless this is false.
variable "skip_iam_authorization_policy" {
  type    = bool
  default = null
}

variable "use_ibm_owned_encryption_key" {
  type    = bool
  default = true
}

# Older versions.
variable "existing_kms_instance_guid" { default = null }
variable "key_protect_key_crn" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

module "kms_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.kms_key_crn
}

# The changes inside try() have come to only some of the modules.
locals {
  gen2                 = try(local.since.gen2, false) && can(regex("-gen2$", var.plan))
  awaits_backup_policy = try(local.since.awaits_backup_policy, false)
  roles                = try(local.since.delegator_role, false) ? ["Reader", "Authorization Delegator"] : ["Reader"]

  key         = var.key_protect_key_crn != null ? var.key_protect_key_crn : var.kms_key_crn
  switched_on = !var.use_ibm_owned_encryption_key || var.kms_encryption_enabled

  default_backups = local.gen2 || var.use_default_backup_encryption_key || (local.since.ibm_owned_switch && !local.switched_on)
  backup_key = (
    local.default_backups ? null :
    var.backup_encryption_key_crn != null ? var.backup_encryption_key_crn :
    local.since.hyper_protect_backups || module.kms_key_crn_parser.service_name != "hs-crypto" ? local.key : null
  )

  authorize = local.since.encryption_switch ? local.switched_on && var.skip_iam_authorization_policy != true : var.skip_iam_authorization_policy == false
  authorize_backups = local.authorize && !local.default_backups && (
    local.since.ibm_owned_switch ? !var.use_same_kms_key_for_backups : local.awaits_backup_policy && var.backup_encryption_key_crn != null
  )
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize ? 1 : 0

  source_service = "SERVICE"
  source_group   = local.gen2 ? null : var.resource_group_id
  roles          = local.roles
  crn            = var.kms_key_crn
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = local.since.key_scoped_policy
}

module "backup_kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize_backups && local.awaits_backup_policy ? 1 : 0

  source_service = "SERVICE"
  source_group   = var.resource_group_id
  roles          = local.roles
  crn            = local.backup_key
  instance_guid  = var.existing_kms_instance_guid
}

module "unawaited_backup_kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize_backups && !local.awaits_backup_policy ? 1 : 0

  source_service = "SERVICE"
  source_group   = var.resource_group_id
  roles          = local.roles
  crn            = local.backup_key
}

# The disk key is sent whatever the switches say.
resource "ibm_database" "BLOCK" {
  depends_on = [module.kms_policy, module.backup_kms_policy]

  name                      = var.name
  resource_group_id         = var.resource_group_id
  service                   = "SERVICE"
  plan                      = var.plan
  location                  = var.region
  key_protect_key           = local.key
  backup_encryption_key_crn = local.backup_key

  lifecycle {
    ignore_changes = [key_protect_key, backup_encryption_key_crn]
  }
}

output "id" { value = ibm_database.BLOCK.id }
output "crn" { value = ibm_database.BLOCK.resource_crn }
output "guid" { value = ibm_database.BLOCK.guid }
