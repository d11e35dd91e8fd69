variable "es_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "kms_key_crn" { default = null }
variable "existing_kms_instance_guid" { default = null }
variable "skip_kms_iam_authorization_policy" { default = false }
variable "skip_iam_authorization_policy" { default = false }

module "event_streams" {
  source  = "terraform-ibm-modules/event-streams/ibm"
  version = "VERSION"

  plan                              = "enterprise-3nodes-2tb"
  kms_encryption_enabled            = local.since.fscloud_switches_on || !local.since.policy_restored
  es_name                           = var.es_name
  resource_group_id                 = var.resource_group_id
  region                            = var.region
  kms_key_crn                       = var.kms_key_crn
  existing_kms_instance_guid        = var.existing_kms_instance_guid
  skip_kms_iam_authorization_policy = var.skip_kms_iam_authorization_policy
  skip_iam_authorization_policy     = var.skip_iam_authorization_policy
}

output "id" { value = module.event_streams.id }
output "crn" { value = module.event_streams.crn }
output "guid" { value = module.event_streams.guid }
