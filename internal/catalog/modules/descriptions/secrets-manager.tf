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
  default = null
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

# Before 1.26.
variable "existing_kms_instance_guid" { default = null }

locals {
  create = var.existing_sm_instance_crn == null

  # skip_iam_authorization_policy is about the KMS in 1.0, and about other services from 1.25.
  old_skip  = var.existing_kms_instance_guid != null && var.skip_iam_authorization_policy
  skip      = var.skip_kms_iam_authorization_policy != null ? var.skip_kms_iam_authorization_policy : local.old_skip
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

resource "ibm_iam_authorization_policy" "kms_policy" {
  count                    = local.authorize && var.existing_kms_instance_guid == null ? 1 : 0
  source_service_name      = "secrets-manager"
  source_resource_group_id = var.resource_group_id
  roles                    = ["Reader"]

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
  source_service_name         = "secrets-manager"
  source_resource_group_id    = var.resource_group_id
  target_service_name         = module.kms_key_crn_parser.service_name
  target_resource_instance_id = var.existing_kms_instance_guid
  roles                       = ["Reader"]
}

# The key is sent whatever the switch says.
resource "ibm_resource_instance" "secrets_manager_instance" {
  count      = local.create ? 1 : 0
  depends_on = [ibm_iam_authorization_policy.kms_policy, ibm_iam_authorization_policy.kms_instance_policy]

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
