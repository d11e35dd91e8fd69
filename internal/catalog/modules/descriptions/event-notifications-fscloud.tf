variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "existing_kms_instance_crn" { default = null }
variable "root_key_id" { default = null }
variable "kms_endpoint_url" { default = null }
variable "skip_en_kms_auth_policy" { default = false }
variable "skip_iam_authorization_policy" { default = false }

module "event_notification" {
  source  = "terraform-ibm-modules/event-notifications/ibm"
  version = "VERSION"

  kms_encryption_enabled        = true
  name                          = var.name
  resource_group_id             = var.resource_group_id
  region                        = var.region
  existing_kms_instance_crn     = var.existing_kms_instance_crn
  root_key_id                   = var.root_key_id
  kms_endpoint_url              = var.kms_endpoint_url
  skip_en_kms_auth_policy       = var.skip_en_kms_auth_policy
  skip_iam_authorization_policy = var.skip_iam_authorization_policy
}

output "crn" { value = module.event_notification.crn }
output "guid" { value = module.event_notification.guid }
