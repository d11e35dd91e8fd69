variable "secrets_manager_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }
variable "existing_sm_instance_crn" { default = null }
variable "kms_key_crn" { default = null }
variable "existing_kms_instance_guid" { default = null }
variable "skip_kms_iam_authorization_policy" { default = false }
variable "is_hpcs_key" { default = false }

module "secrets_manager" {
  source  = "terraform-ibm-modules/secrets-manager/ibm"
  version = "VERSION"

  kms_encryption_enabled            = true
  secrets_manager_name              = var.secrets_manager_name
  resource_group_id                 = var.resource_group_id
  region                            = var.region
  existing_sm_instance_crn          = var.existing_sm_instance_crn
  kms_key_crn                       = var.kms_key_crn
  existing_kms_instance_guid        = var.existing_kms_instance_guid
  skip_kms_iam_authorization_policy = var.skip_kms_iam_authorization_policy
  is_hpcs_key                       = var.is_hpcs_key
}

output "secrets_manager_id" { value = module.secrets_manager.secrets_manager_id }
output "secrets_manager_crn" { value = module.secrets_manager.secrets_manager_crn }
output "secrets_manager_guid" { value = module.secrets_manager.secrets_manager_guid }
