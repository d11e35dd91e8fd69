variable "appid_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "kms_key_crn" { default = null }
variable "existing_kms_instance_guid" { default = null }
variable "skip_iam_authorization_policy" { default = false }

module "appid" {
  source  = "terraform-ibm-modules/appid/ibm"
  version = "VERSION"

  kms_encryption_enabled        = true
  appid_name                    = var.appid_name
  resource_group_id             = var.resource_group_id
  region                        = var.region
  kms_key_crn                   = var.kms_key_crn
  existing_kms_instance_guid    = var.existing_kms_instance_guid
  skip_iam_authorization_policy = var.skip_iam_authorization_policy
}

output "id" { value = module.appid.id }
output "tenant_id" { value = module.appid.tenant_id }
