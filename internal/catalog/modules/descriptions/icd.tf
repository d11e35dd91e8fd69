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

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

# No version has both switches, so one that the caller leaves out decides nothing.
variable "use_ibm_owned_encryption_key" {
  type    = bool
  default = null
}

variable "kms_encryption_enabled" {
  type    = bool
  default = null
}

# Older versions.
variable "existing_kms_instance_guid" { default = null }
variable "key_protect_key_crn" { default = null }

locals {
  gen2 = KNOWS_GEN2 && can(regex("-gen2$", var.plan))
  key  = var.key_protect_key_crn != null ? var.key_protect_key_crn : var.kms_key_crn

  own_backup_key = !local.gen2 && var.use_ibm_owned_encryption_key != true && !var.use_default_backup_encryption_key
  backup_key     = var.backup_encryption_key_crn != null ? var.backup_encryption_key_crn : local.key

  encrypt   = var.use_ibm_owned_encryption_key != true && var.kms_encryption_enabled != false
  authorize = local.encrypt && !var.skip_iam_authorization_policy && var.kms_key_crn != null
}

module "kms_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.kms_key_crn
}

module "backup_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = local.backup_key
}

resource "ibm_iam_authorization_policy" "kms_policy" {
  count                    = local.authorize && var.existing_kms_instance_guid == null ? 1 : 0
  source_service_name      = "SERVICE"
  source_resource_group_id = local.gen2 ? null : var.resource_group_id
  roles                    = ["Reader", "Authorization Delegator"]

  resource_attributes {
    name  = "serviceName"
    value = module.kms_key_crn_parser.service_name
  }
  resource_attributes {
    name  = "accountId"
    value = module.kms_key_crn_parser.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = module.kms_key_crn_parser.service_instance
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = module.kms_key_crn_parser.resource
  }
}

# Versions that take the instance's GUID are described with the widest scope that any of them grants.
resource "ibm_iam_authorization_policy" "kms_instance_policy" {
  kmscheck_approximate = true

  count                       = local.authorize && var.existing_kms_instance_guid != null ? 1 : 0
  source_service_name         = "SERVICE"
  source_resource_group_id    = local.gen2 ? null : var.resource_group_id
  target_service_name         = module.kms_key_crn_parser.service_name
  target_resource_instance_id = var.existing_kms_instance_guid
  roles                       = ["Reader", "Authorization Delegator"]
}

resource "ibm_iam_authorization_policy" "backup_kms_policy" {
  count                    = local.authorize && local.own_backup_key && !var.use_same_kms_key_for_backups ? 1 : 0
  source_service_name      = "SERVICE"
  source_resource_group_id = var.resource_group_id
  roles                    = ["Reader", "Authorization Delegator"]

  resource_attributes {
    name  = "serviceName"
    value = module.backup_key_crn_parser.service_name
  }
  resource_attributes {
    name  = "accountId"
    value = module.backup_key_crn_parser.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = module.backup_key_crn_parser.service_instance
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = module.backup_key_crn_parser.resource
  }
}

# The disk key is sent whatever the switches say.
resource "ibm_database" "BLOCK" {
  depends_on = [
    ibm_iam_authorization_policy.kms_policy,
    ibm_iam_authorization_policy.kms_instance_policy,
    ibm_iam_authorization_policy.backup_kms_policy,
  ]

  name                      = var.name
  resource_group_id         = var.resource_group_id
  service                   = "SERVICE"
  plan                      = var.plan
  location                  = var.region
  key_protect_key           = local.key
  backup_encryption_key_crn = local.own_backup_key ? local.backup_key : null
}

output "id" { value = ibm_database.BLOCK.id }
output "crn" { value = ibm_database.BLOCK.resource_crn }
output "guid" { value = ibm_database.BLOCK.guid }
