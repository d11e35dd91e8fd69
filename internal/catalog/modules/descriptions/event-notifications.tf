variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "plan" { default = "standard" }
variable "existing_kms_instance_crn" { default = null }
variable "root_key_id" { default = null }
variable "kms_endpoint_url" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_en_kms_auth_policy" {
  type    = bool
  default = false
}

# The name in older versions.
variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

resource "ibm_resource_instance" "en_instance" {
  name              = var.name
  resource_group_id = var.resource_group_id
  service           = "event-notifications"
  plan              = var.plan
  location          = var.region
}

module "kms_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_kms_instance_crn
}

locals {
  authorize = var.kms_encryption_enabled && !var.skip_en_kms_auth_policy && !var.skip_iam_authorization_policy
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize && local.since.awaits_policy ? 1 : 0

  source_service  = "event-notifications"
  source_instance = ibm_resource_instance.en_instance.guid
  account         = ibm_resource_instance.en_instance.account_id
  crn             = var.existing_kms_instance_crn
  instance_guid   = module.kms_crn_parser.service_instance
  key_id          = var.root_key_id
  scope_to_key    = local.since.key_scoped_policy
}

module "unawaited_kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize && !local.since.awaits_policy ? 1 : 0

  source_service  = "event-notifications"
  source_instance = ibm_resource_instance.en_instance.guid
  crn             = var.existing_kms_instance_crn
  instance_guid   = module.kms_crn_parser.service_instance
  scope_to_key    = false
}

resource "ibm_en_integration" "en_kms_integration" {
  count      = var.kms_encryption_enabled ? 1 : 0
  depends_on = [module.kms_policy]

  instance_guid = ibm_resource_instance.en_instance.guid
  type          = module.kms_crn_parser.service_name

  metadata {
    crn         = var.existing_kms_instance_crn
    root_key_id = var.root_key_id
    endpoint    = var.kms_endpoint_url
  }
}

output "crn" { value = ibm_resource_instance.en_instance.crn }
output "guid" { value = ibm_resource_instance.en_instance.guid }
