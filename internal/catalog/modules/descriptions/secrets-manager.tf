variable "secrets_manager_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }
variable "sm_service_plan" { default = "standard" }
variable "existing_sm_instance_crn" { default = null }
variable "kms_key_crn" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_kms_iam_authorization_policy" {
  type    = bool
  default = false
}

variable "is_hpcs_key" {
  type    = bool
  default = false
}

# This is about the KMS in 1.0, and about other services in later versions.
variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

# Older versions.
variable "existing_kms_instance_guid" { default = null }

locals {
  create    = var.existing_sm_instance_crn == null
  skip      = local.since.own_skip_for_kms ? var.skip_kms_iam_authorization_policy : var.skip_iam_authorization_policy
  authorize = local.create && var.kms_encryption_enabled && !local.skip

  crn = local.create ? ibm_resource_instance.secrets_manager_instance[0].crn : var.existing_sm_instance_crn
}

module "kms_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.kms_key_crn
}

module "existing_crn" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_sm_instance_crn
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize ? 1 : 0

  source_service = "secrets-manager"
  source_group   = var.resource_group_id
  crn            = var.kms_key_crn
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = local.since.key_scoped_policy
}

module "hpcs_viewer_policy" {
  source = "kmscheck::policy"
  count  = local.authorize && var.is_hpcs_key ? 1 : 0

  source_service = "secrets-manager"
  source_group   = var.resource_group_id
  roles          = ["Viewer"]
  crn            = var.kms_key_crn
  instance_guid  = module.kms_key_crn_parser.service_instance
  scope_to_key   = false
}

# The key is sent whatever the switch says.
resource "ibm_resource_instance" "secrets_manager_instance" {
  count      = local.create ? 1 : 0
  depends_on = [module.kms_policy, module.hpcs_viewer_policy]

  name              = var.secrets_manager_name
  resource_group_id = var.resource_group_id
  service           = "secrets-manager"
  plan              = var.sm_service_plan
  location          = var.region
  parameters = {
    kms_instance = var.existing_kms_instance_guid
    kms_key      = var.kms_key_crn
  }
}

output "secrets_manager_id" { value = local.crn }
output "secrets_manager_crn" { value = local.crn }
output "secrets_manager_guid" { value = local.create ? ibm_resource_instance.secrets_manager_instance[0].guid : module.existing_crn.service_instance }
